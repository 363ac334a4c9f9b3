// Bundled for the browser by client.js.
export { Snowflake } from "@sapphire/snowflake";
export { nanoid } from "nanoid";
export { ulid } from "ulid";
export { v7 } from "uuid";
