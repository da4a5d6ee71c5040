import type { Document } from "./types.js";

/** A string with `{{name}}` in it. */
export type Placeholder = `${string}{{${string}}}${string}`;

/** `T`, where a placeholder may stand for any value but an object or a `type`. */
export type Templated<T> = T extends readonly unknown[]
  ? { [K in keyof T]: Templated<T[K]> } | Placeholder
  : T extends object
    ? { [K in keyof T]: K extends "type" | "params" ? T[K] : Templated<T[K]> }
    : T | Placeholder;

export type Template = Templated<Document>;

export type ParamValue = string | number | boolean | readonly (ParamValue | ParamValues)[];

/** The values of a template's params. One that is undefined is left out. */
export interface ParamValues {
  readonly [name: string]: ParamValue | undefined;
}
