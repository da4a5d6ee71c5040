import { type Answer, Connection, type ConnectionOptions, parsed, type RequestOptions } from "./connection.js";
import { blobOf, type Bytes, formOf, jsonBlobOf, pathOf } from "./encoding.js";
import { type Store, storeOf } from "./store.js";
import type { ParamValues, Template } from "./template.js";
import type { Document, Inspection, RenderWarning, Stats } from "./types.js";

export type { Bytes };

export interface RenderOptions extends RequestOptions {
  /** Uploads, by the name that a `src` or an `asset` param has. */
  files?: Readonly<Record<string, Bytes>>;
  /** A browser's Accept header, which chooses from an array in `output.format`. */
  accept?: string;
}

export interface Frame {
  bytes: Uint8Array;
  width: number;
  height: number;
  stats: Stats;
}

/** The size and stats of an animation are its first frame's. */
export interface Picture extends Frame {
  mediaType: string;
  /** `renderFrames` and `renderTemplateFrames` list them. */
  warningCount: number;
}

export interface Rendering {
  mediaType: string;
  /** A file for each frame, or for each of `output.widths`. */
  frames: (Frame & { time: number })[];
  warnings: RenderWarning[];
}

interface Result extends Omit<Rendering, "frames"> {
  width: number;
  height: number;
  frames: { time: number; image: string; stats: Stats; width?: number; height?: number }[];
}

function pictureOf({ bytes, headers }: Answer): Picture {
  const [width = 0, height = 0] = (headers.get("offstage-size") ?? "").split("x").map(Number);
  return {
    bytes,
    width,
    height,
    stats: JSON.parse(headers.get("offstage-stats") ?? "") as Stats,
    mediaType: headers.get("content-type") ?? "",
    warningCount: Number(headers.get("offstage-warnings")),
  };
}

function renderingOf(answer: Answer): Rendering {
  const { mediaType, width, height, frames, warnings } = parsed<Result>(answer);
  const decoded = frames.map(({ image, ...frame }) => ({ width, height, ...frame, bytes: Buffer.from(image, "base64") }));
  return { mediaType, frames: decoded, warnings };
}

export class Offstage {
  readonly assets: Store<Bytes, Uint8Array>;
  readonly templates: Store<Template>;
  readonly #connection: Connection;

  constructor(options: ConnectionOptions = {}) {
    this.#connection = new Connection(options);
    this.assets = storeOf(this.#connection, "assets", blobOf, (answer) => answer.bytes);
    this.templates = storeOf(this.#connection, "templates", jsonBlobOf, parsed<Template>);
  }

  async render(document: Document, options: RenderOptions = {}): Promise<Picture> {
    return pictureOf(await this.#post("/v1/render", "image", "document", document, options));
  }

  async renderFrames(document: Document, options: RenderOptions = {}): Promise<Rendering> {
    return renderingOf(await this.#post("/v1/render", "json", "document", document, options));
  }

  async renderTemplate(name: string, params: ParamValues = {}, options: RenderOptions = {}): Promise<Picture> {
    const path = `${pathOf("templates", name)}/render`;
    return pictureOf(await this.#post(path, "image", "params", params, options));
  }

  async renderTemplateFrames(name: string, params: ParamValues = {}, options: RenderOptions = {}): Promise<Rendering> {
    const path = `${pathOf("templates", name)}/render`;
    return renderingOf(await this.#post(path, "json", "params", params, options));
  }

  /** Of a file's bytes, or of a `src` as a document would name it. `colors` adds `color` and `blurhash`. */
  async inspect(image: Bytes | string, options: RequestOptions & { colors?: boolean } = {}): Promise<Inspection> {
    const [src, body] = typeof image === "string" ? [image, undefined] : [undefined, blobOf(image)];
    const query = { src, colors: options.colors ? "true" : undefined };
    return parsed(await this.#connection.send("POST", "/v1/inspect", { query, body, signal: options.signal }));
  }

  #post(path: string, response: string, part: string, value: unknown, options: RenderOptions): Promise<Answer> {
    const { files = {}, accept, signal } = options;
    const body = Object.keys(files).length > 0 ? formOf(part, value, files) : jsonBlobOf(value);
    return this.#connection.send("POST", path, { query: { response }, headers: { accept }, body, signal });
  }
}
