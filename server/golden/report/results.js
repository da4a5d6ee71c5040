// @ts-check
// The shape of the embedded report.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {Point & Size} Box
 * @typedef {Box & {pixels: number, ids: string[]}} Region
 * @typedef {{kind: string, name: string, before: Box | null, after: Box | null}} Change
 * @typedef {{match: boolean, differentPixels: number, expected: Size, actual: Size, ssim?: number,
 *   regions: Region[], regionCount: number, changes?: Change[], changeCount?: number,
 *   causes: {detail: string}[]}} Diff
 * @typedef {'expected' | 'actual' | 'diff'} Side
 * @typedef {Partial<Record<Side, string>>} Pictures
 * @typedef {{diff: Diff | null, stats: Record<string, number> | null, pictures?: Pictures}} Frame
 * @typedef {{message: string, details: string[], kind: string, frame: number | null}} Problem
 * @typedef {'failed' | 'broken' | 'updated' | 'passed'} Status
 * @typedef {{name: string, status: Status, seconds: number, problems: Problem[], notes: string[],
 *   frames: Frame[], files: Record<string, string>, accept: number | null}} Test
 * @typedef {Record<Status, number> & {release: string, seconds: number, unusedGoldens: string[],
 *   problems: string[], commands: string[][], tests: Test[]}} Results
 */

/** In the order of the page. @type {Status[]} */
export const STATUSES = ['failed', 'broken', 'updated', 'passed'];

/** @param {Test} test */
export const hasFailed = (test) => test.status === 'failed' || test.status === 'broken';
