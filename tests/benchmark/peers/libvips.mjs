// Resizes a document's one uploaded image. libvips shrinks a JPEG while it decodes it.
import sharp from "sharp";

// `ownQuality` replaces the document's, unless it is 0.
export function makeRenderer(_readAsset, ownQuality) {
  return ({ width, height, scene: { src, fit }, output: { format, quality } }) => {
    const upload = Buffer.from(src.slice(src.indexOf(",") + 1), "base64");
    const resized = sharp(upload).resize({ width, height, fit });
    return resized.toFormat(format, { quality: ownQuality || quality }).toBuffer();
  };
}
