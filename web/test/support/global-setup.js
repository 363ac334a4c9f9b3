import { buildCommand, siteDir, startServer } from "./site.js";

export default async function serveSite() {
  siteDir();
  const server = await startServer(buildCommand());
  process.env.FLAKELAB_URL = server.url;
  return server.stop;
}
