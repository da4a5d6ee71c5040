export type Bytes = Uint8Array | ArrayBuffer | Blob;

export function blobOf(bytes: Bytes): Blob {
  if (bytes instanceof ArrayBuffer) return new Blob([new Uint8Array(bytes)]);
  return bytes instanceof Blob ? bytes : new Blob([bytes]);
}

/** JSON.stringify alone writes NaN as null, which the server reads as a field's default. */
export function jsonOf(value: unknown): string {
  return JSON.stringify(value, (key, item: unknown) => {
    if (typeof item === "number" && !Number.isFinite(item)) {
      throw new RangeError(`JSON cannot hold ${item}${key ? `, at "${key}"` : ""}`);
    }
    return item;
  });
}

export function jsonBlobOf(value: unknown): Blob {
  return new Blob([jsonOf(value)], { type: "application/json" });
}

/** `value` as JSON in the part `part`, and then the files. */
export function formOf(part: string, value: unknown, files: Readonly<Record<string, Bytes>>): FormData {
  const form = new FormData();
  form.append(part, jsonOf(value));
  for (const [name, bytes] of Object.entries(files)) form.append(name, blobOf(bytes), "upload");
  return form;
}

/** The server cannot check the name for us: fetch would first resolve a `..` to another route. */
export function pathOf(kind: "assets" | "templates", name: string): string {
  if (!name.split("/").every((segment) => /^[\w@-][\w.@-]*$/.test(segment))) {
    throw new RangeError(
      `${JSON.stringify(name)} is not a name: its segments are of A-Za-z0-9._@-, and none starts with a dot`,
    );
  }
  return `/v1/${kind}/${name}`;
}
