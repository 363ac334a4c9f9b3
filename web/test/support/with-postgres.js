// Runs a command beside a throwaway PostgreSQL, whose URL it finds in FLAKELAB_TEST_POSTGRES.
// Where PostgreSQL is not installed the command runs without, and its tests skip.
import { execFileSync, spawnSync } from "node:child_process";
import { chownSync } from "node:fs";
import { dirname, join } from "node:path";
import { findPostgres } from "./programs.js";
import { freePort, scratchDir } from "./site.js";

const [command, ...args] = process.argv.slice(2);
const run = () => spawnSync(command, args, { stdio: "inherit" }).status ?? 1;

async function runBeside(bin) {
  const dir = scratchDir();
  const options = { cwd: dir, stdio: ["ignore", "ignore", "inherit"] };
  if (process.getuid?.() === 0) {
    // PostgreSQL refuses to run as root.
    [options.uid, options.gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
    chownSync(dir, options.uid, options.gid);
  }
  const tool = (name, ...flags) => execFileSync(join(bin, name), ["-D", "data", ...flags], options);
  const port = await freePort();
  tool("initdb", "--username=flakelab", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C");
  tool("pg_ctl", "--wait", "--log=log", "-o", `-h 127.0.0.1 -p ${port} -k '' -F`, "start");
  // Ctrl-C ends the command; this process stays to stop the server.
  process.on("SIGINT", () => {});
  try {
    process.env.FLAKELAB_TEST_POSTGRES = `postgres://flakelab@127.0.0.1:${port}/postgres?sslmode=disable`;
    return run();
  } finally {
    tool("pg_ctl", "--mode=immediate", "stop");
  }
}

const initdb = findPostgres();
process.exitCode = initdb && !process.env.FLAKELAB_TEST_POSTGRES ? await runBeside(dirname(initdb)) : run();
