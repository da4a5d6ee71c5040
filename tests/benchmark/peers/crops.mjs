// usage: crops.mjs [PICTURE CROP]...
// Each crop is ours, at the picture's scale. Prints a JSON list with its top left corner in the
// picture, and those of sharp's crops of the same size.
import sharp from "sharp";

const greys = (image) => image.greyscale().removeAlpha().raw().toBuffer({ resolveWithObject: true });

// By matching pixels, so that every crop is judged by what it shows.
function cornerOf(crop, whole) {
  let best = { error: Infinity };
  for (let top = 0; top + crop.info.height <= whole.info.height; top++) {
    for (let left = 0; left + crop.info.width <= whole.info.width; left++) {
      let error = 0;
      for (let y = 0; y < crop.info.height && error < best.error; y += 7) {
        for (let x = 0; x < crop.info.width; x += 7) {
          const there = whole.data[(top + y) * whole.info.width + left + x];
          error += Math.abs(crop.data[y * crop.info.width + x] - there);
        }
      }
      if (error < best.error) best = { error, corner: [left, top] };
    }
  }
  return best.corner;
}

const paths = process.argv.slice(2);
const corners = [];
while (paths.length > 0) {
  const [picture, ours] = paths.splice(0, 2);
  const [whole, crop] = await Promise.all([greys(sharp(picture)), greys(sharp(ours))]);
  const found = { offstage: cornerOf(crop, whole) };
  for (const position of ["attention", "entropy", "centre"]) {
    const theirs = sharp(picture).resize(crop.info.width, crop.info.height, { position });
    found[position] = cornerOf(await greys(sharp(await theirs.png({ compressionLevel: 0 }).toBuffer())), whole);
  }
  corners.push(found);
}
console.log(JSON.stringify(corners));
