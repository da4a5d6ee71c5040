// @ts-check
// The middle of a region may hold no change, as when only a border moved. This finds a pixel that does.

/** The colours are those of renderer/compare/diff_picture.cpp. @param {number} red @param {number} green */
const isChanged = (red, green) => red - green === 255 || green - red === 100 || red - green === 60;

/**
 * The changed pixel that is nearest to the middle of `box`.
 * @param {string} diffPicture
 * @param {import('./results.js').Box} box
 * @returns {Promise<import('./results.js').Point | undefined>}
 */
export async function changedPixelIn(diffPicture, { x, y, width, height }) {
  const image = Object.assign(new Image(), { src: diffPicture });
  await image.decode();
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  context.drawImage(image, -x, -y);
  const { data } = context.getImageData(0, 0, width, height);
  let best;
  let least = Infinity;
  for (let at = 0; at < width * height; ++at) {
    if (!isChanged(data[4 * at], data[4 * at + 1])) continue;
    const [across, down] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
    const distance = (across - width / 2) ** 2 + (down - height / 2) ** 2;
    if (distance < least) [least, best] = [distance, { x: x + across, y: y + down }];
  }
  return best;
}
