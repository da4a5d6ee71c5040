#!/usr/bin/env node
// @ts-check
import { createHmac } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";

const server = process.env.OFFSTAGE_URL ?? "http://127.0.0.1:8080";

/**
 * Returns a JPEG that fits in a square of `size` pixels.
 * @param {Blob} photo
 */
async function thumbnail(photo, size = 400) {
  const body = new FormData();
  body.set("photo", photo);
  const url = `${server}/v1/templates/thumbnail/render?size=${size}`;
  const response = await fetch(url, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

/**
 * encodeURIComponent alone leaves five characters that the signed form encodes.
 * @param {string} text
 */
function encode(text) {
  const escape = (/** @type {string} */ c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, escape);
}

/**
 * Add `exp`, in Unix seconds, to `params` for a URL that expires.
 * @param {string} template
 * @param {Record<string, string | string[]>} params
 * @param {string} key
 */
function signedUrl(template, params, key) {
  const pairs = Object.keys(params)
    .sort()
    .flatMap((name) => [params[name]].flat().map((value) => `${name}=${encode(value)}`));
  const text = `/v1/templates/${template}/render?${pairs.join("&")}`;
  return `${server}${text}&sig=${createHmac("sha256", key).update(text).digest("hex")}`;
}

const [command, first, ...rest] = process.argv.slice(2);
const key = process.env.OFFSTAGE_SIGNING_KEY?.trim();
if (command === "thumbnail" && rest.length === 1) {
  await writeFile(rest[0], await thumbnail(new Blob([await readFile(first)])));
} else if (command === "card-url" && first !== undefined && key) {
  console.log(signedUrl("card", { title: first, tag: rest }, key));
} else {
  console.error("usage: client.mjs thumbnail PHOTO OUT");
  console.error("       OFFSTAGE_SIGNING_KEY=KEY client.mjs card-url TITLE [TAG]...");
  process.exitCode = 1;
}
