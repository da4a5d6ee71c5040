import { setTimeout as sleep } from "node:timers/promises";
import type { ErrorCode, Problem } from "./types.js";

export interface ConnectionOptions {
  /** Default: http://127.0.0.1:8080. */
  url?: string;
  token?: string;
  /** How many more times a request is sent after a 503. Default: 3. */
  retries?: number;
  /** A 503 that asks for a longer wait is thrown at once. Default: 10. */
  maxWaitSeconds?: number;
  /** For each try. Default: 120. */
  timeoutSeconds?: number;
}

export interface RequestOptions {
  /** Ends the request, and any wait to try it again. */
  signal?: AbortSignal;
}

interface Request extends RequestOptions {
  query?: Record<string, string | undefined>;
  headers?: Record<string, string | undefined>;
  body?: Blob | FormData;
}

export interface Answer {
  headers: Headers;
  bytes: Uint8Array;
}

export function parsed<T>(answer: Answer): T {
  return JSON.parse(new TextDecoder().decode(answer.bytes)) as T;
}

/** An answer with an error's status. */
export class OffstageError extends Error {
  override readonly name = "OffstageError";
  readonly status: number;
  /** Undefined if something else answered, such as a proxy. */
  readonly code: ErrorCode | undefined;
  readonly detail: string;
  /** A JSON Pointer into the document, or empty. */
  readonly pointer: string;
  /** With `fetch_failed`: what the origin answered. */
  readonly originStatus: number | undefined;

  constructor(status: number, problem: Partial<Problem>) {
    const { code, detail = "", pointer = "" } = problem;
    super(`${code ?? `HTTP ${status}`}${pointer && ` at ${pointer}`}: ${detail}`);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.pointer = pointer;
    this.originStatus = problem.originStatus;
  }
}

function problemOf(answer: Answer): Partial<Problem> {
  try {
    const problem = parsed<Problem>(answer);
    if (typeof problem.code === "string" && typeof problem.pointer === "string") return problem;
  } catch {
    // A proxy's page is not JSON.
  }
  return { detail: new TextDecoder().decode(answer.bytes.subarray(0, 200)) };
}

// Retry-After holds seconds or a date. Undefined if it has neither.
function askedSeconds(headers: Headers): number | undefined {
  const text = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(text)) return Number(text);
  const date = text.endsWith("GMT") ? Date.parse(text) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, (date - Date.now()) / 1000);
}

function defined(values: Record<string, string | undefined> = {}): [string, string][] {
  return Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined);
}

export class Connection {
  readonly #options: ConnectionOptions;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  async send(method: string, path: string, request: Request): Promise<Answer> {
    const { retries = 3, maxWaitSeconds = 10 } = this.#options;
    for (let tried = 0; ; tried++) {
      const [status, answer] = await this.#sendOnce(method, path, request);
      if (status < 300) return answer;
      const wait = askedSeconds(answer.headers) ?? Math.min(2 ** tried / 2, maxWaitSeconds);
      if (status !== 503 || tried >= retries || wait > maxWaitSeconds) {
        throw new OffstageError(status, problemOf(answer));
      }
      // Callers that were refused together should not return together.
      const seconds = Math.min(wait * (1 + Math.random() / 2), maxWaitSeconds);
      await sleep(seconds * 1000, undefined, { signal: request.signal });
    }
  }

  async #sendOnce(method: string, path: string, request: Request): Promise<[number, Answer]> {
    const { url = "http://127.0.0.1:8080", token, timeoutSeconds = 120 } = this.#options;
    const { body, signal } = request;
    const target = new URL(url.replace(/\/+$/, "") + path);
    target.search = new URLSearchParams(defined(request.query)).toString();
    const authorization = token ? `Bearer ${token}` : undefined;
    const headers = defined({ ...request.headers, authorization });

    // Node.js 18 has no AbortSignal.any.
    signal?.throwIfAborted();
    const stop = new AbortController();
    const abort = () => stop.abort(signal?.reason);
    const late = () => stop.abort(Object.assign(new Error("No answer in time"), { name: "TimeoutError" }));
    const timer = setTimeout(late, Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
    signal?.addEventListener("abort", abort);
    try {
      // A redirect would turn a POST into a GET, and lose its params.
      const response = await fetch(target, { method, headers, body, redirect: "manual", signal: stop.signal });
      const bytes = new Uint8Array(await response.arrayBuffer());
      return [response.status, { headers: response.headers, bytes }];
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
