// usage: photos.mjs convert FROM TO OPTIONS | match ORIGINAL OURS FORMAT
// `convert` saves a picture with sharp's options, given as JSON. `match` prints the highest quality
// at which sharp's file is no closer to the original than ours, and the SSIM of both.
import sharp from "sharp";

const WINDOW = 8;
const [LUMINANCE_FLOOR, CONTRAST_FLOOR] = [(0.01 * 255) ** 2, (0.03 * 255) ** 2];

/** @typedef {{data: Buffer, info: {width: number, height: number}}} Pixels */

/** @param {string | Buffer} file @returns {Promise<Pixels>} */
const pixelsOf = (file) => sharp(file).removeAlpha().raw().toBuffer({ resolveWithObject: true });

/** Of one channel of one window. @param {Pixels} first @param {Pixels} second @param {number} start */
function windowSsim(first, second, start) {
  let [a, b, squares, products] = [0, 0, 0, 0];
  for (let i = 0; i < WINDOW ** 2; ++i) {
    const at = start + 3 * (Math.floor(i / WINDOW) * first.info.width + (i % WINDOW));
    const [x, y] = [first.data[at], second.data[at]];
    a += x / WINDOW ** 2;
    b += y / WINDOW ** 2;
    squares += (x * x + y * y) / WINDOW ** 2;
    products += (x * y) / WINDOW ** 2;
  }
  const luminance = (2 * a * b + LUMINANCE_FLOOR) / (a * a + b * b + LUMINANCE_FLOOR);
  return (luminance * (2 * (products - a * b) + CONTRAST_FLOOR)) /
    (squares - a * a - b * b + CONTRAST_FLOOR);
}

/** The mean over red, green and blue. @param {Pixels} first @param {Pixels} second */
function ssim(first, second) {
  const { width, height } = first.info;
  let [sum, count] = [0, 0];
  for (let y = 0; y + WINDOW <= height; y += WINDOW / 2) {
    for (let x = 0; x + WINDOW <= width; x += WINDOW / 2) {
      for (let channel = 0; channel < 3; ++channel, ++count) {
        sum += windowSsim(first, second, 3 * (y * width + x) + channel);
      }
    }
  }
  return sum / count;
}

/** @param {string} original @param {string} file @param {"webp" | "avif"} format */
async function match(original, file, format) {
  const exact = await pixelsOf(original);
  const ours = ssim(exact, await pixelsOf(file));
  let best = { quality: 1, peer: 0 };
  for (let tooHigh = 101; best.quality + 1 < tooHigh; ) {
    const quality = (best.quality + tooHigh) >> 1;
    const theirs = await sharp(original).toFormat(format, { quality }).toBuffer();
    const peer = ssim(exact, await pixelsOf(theirs));
    if (peer <= ours) best = { quality, peer };
    else tooHigh = quality;
  }
  return { ...best, ours };
}

const [command, from, to, setting] = process.argv.slice(2);
if (command === "convert") {
  const { format, ...options } = JSON.parse(setting);
  await sharp(from).toFormat(format, options).toFile(to);
} else {
  console.log(JSON.stringify(await match(from, to, setting === "avif" ? "avif" : "webp")));
}
