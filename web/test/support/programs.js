import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** The first of these programs that exists, by full path or on PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const places = (name) => (/[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name)));
  return names.filter(Boolean).flatMap(places).find(existsSync);
}

export function findChromium() {
  return findProgram(
    process.env.CHROMIUM,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  );
}

export function chromiumOptions() {
  return { executablePath: findChromium(), args: ["--disable-quic"] };
}

export function findFirefox() {
  return findProgram(process.env.FIREFOX, "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox");
}

/** The path of initdb, which Debian keeps off PATH. */
export function findPostgres() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian) : [];
  return findProgram(...versions.map((version) => join(debian, version, "bin/initdb")), "initdb");
}
