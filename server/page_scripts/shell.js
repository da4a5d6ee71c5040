// @ts-check

/**
 * Makes any text one word of a POSIX shell command.
 * @param {string} word
 */
export const shellQuoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
