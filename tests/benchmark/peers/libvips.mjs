// Resizes a document's one uploaded image. libvips shrinks a JPEG while it decodes it.
import sharp from "sharp";

export function makeRenderer() {
  return ({ width, height, scene: { src, fit }, output: { quality } }) => {
    const upload = Buffer.from(src.slice(src.indexOf(",") + 1), "base64");
    return sharp(upload).resize({ width, height, fit }).jpeg({ quality }).toBuffer();
  };
}
