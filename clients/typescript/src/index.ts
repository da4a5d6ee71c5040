export * from "./client.js";
export { OffstageError, type ConnectionOptions, type RequestOptions } from "./connection.js";
export { signUrl, type SigningOptions } from "./signing.js";
export type { Conditions, Store } from "./store.js";
export type * from "./template.js";
export type * from "./types.js";
