export { Client, type Source, WorldClient } from "./client.js";
export { Mirror, type Update } from "./mirror.js";
export { Problem } from "./problem.js";
export { type Listener, Stream } from "./stream.js";
export type * from "./types.js";
