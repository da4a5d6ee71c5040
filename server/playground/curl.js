// @ts-check

/**
 * A shell command that renders the text. It names the token's variable and never holds the token,
 * so it is safe to pass on.
 * @param {URL} url
 * @param {string} text
 * @param {string} mediaType
 * @param {boolean} needsToken
 * @returns {string}
 */
export function curlCommand(url, text, mediaType, needsToken) {
  // A shell expands nothing in a quoted here-document, and only this line can end it.
  let end = 'JSON';
  while (text.includes(end)) end += '_';
  const words = [
    'curl --fail-with-body --data-binary @-',
    ...(needsToken ? ['-H "Authorization: Bearer $OFFSTAGE_TOKEN"'] : []),
    `'${url.href.replaceAll("'", '%27')}'`,
    `-o picture.${mediaType.replace('image/', '')}`,
  ];
  return `${words.join(' ')} <<'${end}'\n${text.trimEnd()}\n${end}\n`;
}
