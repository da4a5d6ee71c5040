import { type Answer, type Connection, parsed, type RequestOptions } from "./connection.js";
import { pathOf } from "./encoding.js";
import type { Stored, StoreEntry } from "./types.js";

/** One that does not hold is a `precondition_failed` error. */
export interface Conditions extends RequestOptions {
  /** The ETag that the stored file must still have. */
  ifMatch?: string;
  /** `*` if the name must be new. */
  ifNoneMatch?: string;
}

/** The stored assets, or the stored templates. */
export interface Store<Written, Read = Written> {
  put(name: string, content: Written, options?: Conditions): Promise<Stored & { etag: string }>;
  get(name: string, options?: RequestOptions): Promise<{ content: Read; etag: string }>;
  delete(name: string, options?: Conditions): Promise<void>;
  /** In order of name. */
  list(prefix?: string, options?: RequestOptions): Promise<StoreEntry[]>;
}

export function storeOf<Written, Read>(
  connection: Connection,
  kind: "assets" | "templates",
  write: (content: Written) => Blob,
  read: (answer: Answer) => Read,
): Store<Written, Read> {
  const send = (method: string, name: string, options: Conditions = {}, body?: Blob) => {
    const headers = { "if-match": options.ifMatch, "if-none-match": options.ifNoneMatch };
    return connection.send(method, pathOf(kind, name), { headers, body, signal: options.signal });
  };
  const etagOf = (answer: Answer) => answer.headers.get("etag") ?? "";
  return {
    async put(name, content, options) {
      const answer = await send("PUT", name, options, write(content));
      return { ...parsed<Stored>(answer), etag: etagOf(answer) };
    },
    async get(name, options) {
      const answer = await send("GET", name, options);
      return { content: read(answer), etag: etagOf(answer) };
    },
    async delete(name, options) {
      await send("DELETE", name, options);
    },
    async list(prefix, { signal } = {}) {
      const answer = await connection.send("GET", `/v1/${kind}`, { query: { prefix }, signal });
      return parsed<Record<typeof kind, StoreEntry[]>>(answer)[kind];
    },
  };
}
