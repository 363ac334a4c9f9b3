// Installs the programs that the tests need and this machine lacks.
import { execFileSync } from "node:child_process";
import { findChromium, findFirefox, findPostgres, findProgram } from "./programs.js";

const needs = [
  { name: "Chromium", find: findChromium, debian: "chromium", playwright: "chromium" },
  { name: "Firefox", find: findFirefox, debian: "firefox-esr", optional: true },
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
  const isRoot = process.getuid?.() === 0;
  const apt = (...args) => (isRoot ? succeeds("apt-get", ...args) : succeeds("sudo", "apt-get", ...args));
  apt("update", "-qq");
  for (const { debian } of missing()) apt("install", "-y", "-qq", "--no-install-recommends", debian);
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
