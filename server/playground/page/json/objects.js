// @ts-check
// Reads text that should be a whole JSON object.

/**
 * @param {string} text
 * @returns {Record<string, any> | undefined} Undefined unless the text is a whole JSON object.
 */
export function parseObject(text) {
  try {
    const parsed = JSON.parse(text.replace(/^\uFEFF/, ''));
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
