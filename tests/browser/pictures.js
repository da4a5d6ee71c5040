// Makes and compares pictures. Each is {width, height, data}, in straight RGBA.
import { PNG } from 'pngjs';
import { runOrFail } from '../harness/offstage.mjs';

export const dataUri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

// A PNG file. `colorAt(x, y)` gives a pixel's red, green and blue, and its alpha unless that is 255.
export function pngOf(width, height, colorAt) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const [red, green, blue, alpha = 255] = colorAt(i % width, Math.floor(i / width));
    png.data.set([red, green, blue, alpha], 4 * i);
  }
  return PNG.sync.write(png);
}

// What offstage draws, with its assets in `folder`. The picture's `stderr` holds the warnings.
export function rendered(folder, document) {
  const { stderr } = runOrFail('render', folder.write('document.json', document), '-o', folder.path('document.png'));
  return Object.assign(PNG.sync.read(folder.read('document.png')), { stderr });
}

// A channel of the pixel that starts at `data[pixel]`.
export const premultiplied = (data, pixel, channel) =>
  channel === 3 ? data[pixel + 3] : (data[pixel + channel] * data[pixel + 3]) / 255;

// In levels of 255, over the premultiplied channels of `area`: the largest difference, the pixel
// that has it, and the mean.
export function difference(a, b, area = { x: 0, y: 0, width: a.width, height: a.height }) {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`the pictures are ${a.width}x${a.height} and ${b.width}x${b.height}`);
  }
  const found = { largest: 0, at: [area.x, area.y], mean: 0 };
  for (let y = area.y; y < area.y + area.height; ++y) {
    for (let x = area.x; x < area.x + area.width; ++x) {
      const pixel = 4 * (y * a.width + x);
      for (let channel = 0; channel < 4; ++channel) {
        const apart = Math.abs(premultiplied(a.data, pixel, channel) - premultiplied(b.data, pixel, channel));
        if (apart > found.largest) Object.assign(found, { largest: apart, at: [x, y] });
        found.mean += apart / (4 * area.width * area.height);
      }
    }
  }
  return found;
}
