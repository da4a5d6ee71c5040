import { createHmac } from "node:crypto";
import { jsonOf, pathOf } from "./encoding.js";
import type { ParamValues } from "./template.js";

export interface SigningOptions {
  /** Where browsers reach the server. Without it, the URL starts at `/v1`. */
  url?: string;
  key: string;
  /** When the URL is no longer served: a date, or Unix seconds. */
  expires?: Date | number;
}

// encodeURIComponent alone leaves five characters that the signed form encodes.
function encode(text: string): string {
  const escape = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, escape);
}

/** The URL of a template's picture. A URL cannot hold an empty list, so that gives the default. */
export function signUrl(template: string, params: ParamValues, options: SigningOptions): string {
  const { url = "", key, expires } = options;
  if (!key) throw new RangeError("The signing key is empty");
  if ("sig" in params || "exp" in params) throw new RangeError("sig and exp are not params");
  const seconds = expires instanceof Date ? expires.getTime() / 1000 : expires;
  const values: ParamValues = seconds === undefined ? params : { ...params, exp: Math.floor(seconds) };
  const pairs = Object.keys(values)
    .sort()
    .flatMap((name) =>
      [values[name] ?? []]
        .flat()
        .map((item) => `${encode(name)}=${encode(typeof item === "string" ? item : jsonOf(item))}`),
    );
  const path = `${pathOf("templates", template)}/render`;
  const sig = createHmac("sha256", key).update(`${path}?${pairs.join("&")}`).digest("hex");
  return `${url.replace(/\/+$/, "")}${path}?${[...pairs, `sig=${sig}`].join("&")}`;
}
