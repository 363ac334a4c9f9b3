import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { findPostgres, findProgram } from "./programs.js";
import { repository, scratchDir, siteDir, startServer } from "./site.js";

export function buildNotes() {
  const command = join(scratchDir(), "notes");
  execFileSync("go", ["build", "-o", command, "."], { cwd: join(repository, "web/examples/notes") });
  return command;
}

/** An empty schema in the tests' PostgreSQL. */
function newSchema() {
  const url = new URL(process.env.FLAKELAB_TEST_POSTGRES);
  const psql = findProgram(findPostgres()?.replace(/initdb$/, "psql"), "psql");
  const server = url.href;
  const run = (sql) => execFileSync(psql, [server, "-qc", sql], { stdio: "pipe" });
  const schema = `notes_${randomUUID().replaceAll("-", "")}`;
  run(`CREATE SCHEMA ${schema}`);
  url.searchParams.set("search_path", schema);
  return { url: url.href, drop: () => run(`DROP SCHEMA ${schema} CASCADE`) };
}

/** The example's server on an empty database. It can be stopped, and started again at the same address. */
export async function startNotes(command, database) {
  const schema = database === "PostgreSQL" ? newSchema() : undefined;
  const env = { ...process.env, DATABASE_URL: schema?.url ?? "" };
  const file = join(scratchDir(), "notes.db");
  const start = (address, sqlite) =>
    startServer(command, ["-addr", address, "-client", join(siteDir(), "client"), "-sqlite", sqlite], { env });

  let server = await start("127.0.0.1:0", file);
  const { url } = server;
  return {
    url,
    stop: () => server.stop(),
    async start(sqlite = file) {
      server = await start(new URL(url).host, sqlite);
    },
    /** What the server holds, asked for as a device of its own. */
    async notes() {
      const headers = { Authorization: `Bearer ${"0".repeat(64)}`, Connection: "close" };
      await fetch(`${url}api/device`, { method: "PUT", headers });
      return (await fetch(`${url}api/notes`, { headers })).json();
    },
    async dispose() {
      await server.stop();
      schema?.drop();
    },
  };
}
