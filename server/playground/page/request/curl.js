// @ts-check
import { shellQuoted } from '../../../page_scripts/shell.js';

/**
 * A shell command that renders the job. It names the token's variable and never holds the token,
 * so it is safe to pass on.
 * @param {import('./client.js').Job} job
 * @param {{url: string, output: string, needsToken: boolean}} options
 * @returns {string}
 */
export function curlCommand({ text, files }, { url, output, needsToken }) {
  // A shell expands nothing in a quoted here-document, and only this line can end it.
  let end = 'JSON';
  while (text.includes(end)) end += '_';
  // curl's own quotes keep a comma or a semicolon in a file's name, and "-" is not a file to it.
  const parts = files.map(({ name, fileName }) => {
    const path = /^\w[\w.-]*$/.test(fileName)
      ? fileName
      : `"./${fileName.replace(/["\\]/g, '\\$&')}"`;
    return `-F ${shellQuoted(`${name}=@${path}`)}`;
  });
  const words = [
    'curl --fail-with-body',
    ...(files.length > 0 ? ['-F document=@-', ...parts] : ['--data-binary @-']),
    ...(needsToken ? ['-H "Authorization: Bearer $OFFSTAGE_TOKEN"'] : []),
    // Otherwise curl takes the brackets of an IPv6 address for a range.
    ...(url.includes('[') ? ['--globoff'] : []),
    shellQuoted(url),
    `-o ${output}`,
  ];
  return `${words.join(' ')} <<'${end}'\n${text.trimEnd()}\n${end}\n`;
}
