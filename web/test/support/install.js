// Installs the programs that the tests need and this machine lacks.
import { execFileSync } from "node:child_process";
import { findChromium, findFirefox, findPostgres, findProgram } from "./programs.js";

const needs = [
  {
    name: "Chromium",
    find: findChromium,
    debian: "chromium fonts-liberation fonts-dejavu-core",
    playwright: "chromium",
  },
  { name: "Firefox", find: findFirefox, debian: "firefox-esr", optional: true },
  { name: "WebKit", find: () => findProgram("WebKitWebDriver"), debian: "webkit2gtk-driver", optional: true },
  {
    name: "A screen for WebKit",
    find: () => findProgram("xvfb-run") && findProgram("xauth"),
    debian: "xvfb xauth",
    optional: true,
  },
  { name: "PostgreSQL", find: findPostgres, debian: "postgresql", optional: true },
  { name: "Java", find: () => findProgram("javac"), debian: "default-jdk-headless", optional: true },
  { name: "Python", find: () => findProgram("python3"), debian: "python3", optional: true },
];

function succeeds(command, ...args) {
  try {
    execFileSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
    return true;
  } catch {
    return false;
  }
}

const missing = () => needs.filter(({ find }) => !find());

if (missing().length > 0 && findProgram("apt-get")) {
  // Only Chromium is worth stopping to ask for a password.
  const sudo = process.getuid?.() === 0 ? [] : findChromium() ? ["sudo", "--non-interactive"] : ["sudo"];
  const apt = (...args) => succeeds(...sudo, "apt-get", "-qq", ...args);
  const mayInstall = sudo.length === 0 || succeeds(...sudo, "true");
  if (mayInstall) apt("update");
  for (const { debian } of mayInstall ? missing() : [])
    apt("install", "-y", "--no-install-recommends", ...debian.split(" "));
}
for (const { playwright } of missing()) {
  if (playwright) succeeds("npx", "playwright", "install", playwright);
}
for (const { name, debian, optional } of missing()) {
  // CI skips nothing.
  const isNeeded = !optional || Boolean(process.env.CI);
  console.error(`${name} is missing${isNeeded ? "" : ", so its tests will be skipped"}. On Debian it is ${debian}.`);
  if (isNeeded) process.exitCode = 1;
}
