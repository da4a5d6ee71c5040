// usage: psnr.mjs [FIRST SECOND]...
// Prints a JSON list with the PSNR of each pair of images, or 0 if their sizes differ.
import sharp from "sharp";

// Renderers differ in how they smooth edges. Shrinking hides that, but not a missing shape.
const SHRINK = 4;
const IDENTICAL = 99;

async function read(path) {
  const { width, height } = await sharp(path).metadata();
  const small = sharp(path).resize(Math.round(width / SHRINK), Math.round(height / SHRINK));
  const channels = await small.flatten({ background: "gray" }).raw().toBuffer();
  return { size: `${width}x${height}`, channels };
}

function psnr(first, second) {
  if (first.size !== second.size) return 0;
  let squares = 0;
  first.channels.forEach((value, index) => (squares += (value - second.channels[index]) ** 2));
  return Math.min(20 * Math.log10(255 / Math.sqrt(squares / first.channels.length)), IDENTICAL);
}

const images = await Promise.all(process.argv.slice(2).map(read));
const scores = [];
while (images.length > 0) scores.push(psnr(...images.splice(0, 2)));
console.log(JSON.stringify(scores));
