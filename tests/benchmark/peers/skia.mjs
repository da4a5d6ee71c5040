// Draws a document with Skia. libvips encodes the picture, as it is faster at that than Skia.
import { createCanvas, loadImage, Path2D } from "@napi-rs/canvas";
import sharp from "sharp";

const IMAGES = ["photo.jpg", "portrait.jpg", "dot0.png", "dot1.png", "dot2.png", "dot3.png"];
// From the middle of a line of Noto Sans down to its baseline, in ems.
const BASELINE = 0.388;

/** Has a method for each `type`. A call into Skia is costly, so it makes as few as it can. */
class Painter {
  #context;
  #images;
  #settings = {};
  #origins = [[0, 0]];

  constructor(context, images) {
    this.#context = context;
    this.#images = images;
  }

  /** Only nodes without children are turned, so groups need no matrix. */
  draw(node, [left, top] = this.#origins.at(-1)) {
    const place = [left + (node.x ?? 0), top + (node.y ?? 0)];
    if (node.layer) this.#set("filter", `blur(${node.layer.blur / 2}px)`);
    if (node.rotation === undefined) {
      if (node.type) this[node.type](node, ...place);
    } else {
      const radians = (node.rotation * Math.PI) / 180;
      const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
      this.#context.setTransform(cos, sin, -sin, cos, ...place);
      this[node.type](node, 0, 0);
      this.#context.resetTransform();
    }
    if (node.layer) this.#set("filter", "none");
    node.children?.forEach((child) => this.draw(child, place));
  }

  rect(node, x, y) {
    const { width, height, radius, fill, shadow } = node;
    this.#setFill(fill, x, y);
    if (shadow) throw new Error("cannot draw a shadow");
    if (!radius) return this.#context.fillRect(x, y, width, height);
    this.#context.beginPath();
    this.#context.roundRect(x, y, width, height, radius);
    this.#context.fill();
  }

  ellipse(node, x, y) {
    const [across, down] = [node.width / 2, node.height / 2];
    const path = new Path2D();
    path.ellipse(x + across, y + down, across, down, 0, 0, 2 * Math.PI);
    this.#paint(path, node);
  }

  line(node, x, y) {
    const numbers = node.points.map((value, index) => value + (index % 2 ? y : x));
    this.#paint(new Path2D(`M${numbers.join(" ")}`), node);
  }

  path(node) {
    this.#paint(new Path2D(node.d), node);
  }

  image(node, x, y) {
    const { image, size } = this.#images.get(node.src);
    const { width = size[0], height = size[1] } = node;
    const context = this.#context;
    if (node.fit !== "cover") return context.drawImage(image, x, y, width, height);
    const scale = Math.max(width / size[0], height / size[1]);
    const [wide, high] = size.map((side) => side * scale);
    context.save();
    context.beginPath();
    context.roundRect(x, y, width, height, node.radius);
    context.clip();
    context.drawImage(image, x + (width - wide) / 2, y + (height - high) / 2, wide, high);
    context.restore();
  }

  text({ text, size, weight = 400, lineHeight, width, fill }, x, y) {
    this.#set("font", `${weight} ${size}px "Noto Sans"`);
    this.#setFill(fill);
    const baseline = Math.round(y + lineHeight / 2 + BASELINE * size);
    const lines = width ? this.#breakLines(text, width) : [text];
    lines.forEach((line, row) => this.#context.fillText(line, x, baseline + row * lineHeight));
  }

  pushTransform(_, x, y) {
    this.#origins.push([x, y]);
  }

  popTransform() {
    this.#origins.pop();
  }

  pushClip({ width, height }, x, y) {
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(x, y, width, height);
    this.#context.clip();
  }

  popClip() {
    this.#context.restore();
    this.#settings = {};
  }

  #set(name, value) {
    if (this.#settings[name] !== value) this.#context[name] = this.#settings[name] = value;
  }

  #setFill(fill, x, y) {
    if (!fill.stops) return this.#set("fillStyle", fill);
    const { from, to, stops } = fill;
    const gradient = this.#context.createLinearGradient(x + from[0], y + from[1], x + to[0], y + to[1]);
    stops.forEach((stop) => gradient.addColorStop(...stop));
    this.#set("fillStyle", gradient);
  }

  #paint(path, { fill, stroke, strokeWidth, join = "miter" }) {
    if (fill) {
      this.#setFill(fill, 0, 0);
      this.#context.fill(path);
    }
    if (stroke) {
      this.#set("strokeStyle", stroke);
      this.#set("lineWidth", strokeWidth);
      this.#set("lineJoin", join);
      this.#context.stroke(path);
    }
  }

  #breakLines(text, width) {
    const [first, ...words] = text.split(" ");
    const lines = [first];
    for (const word of words) {
      const line = lines.pop();
      const fits = this.#context.measureText(`${line} ${word}`).width <= width;
      lines.push(...(fits ? [`${line} ${word}`] : [line, word]));
    }
    return lines;
  }
}

export async function makeRenderer(readAsset, compressionLevel) {
  const images = new Map();
  for (const name of IMAGES) {
    const image = await loadImage(readAsset(name));
    images.set(name, { image, size: [image.width, image.height] });
  }
  return ({ width, height, background, scene, draw = [scene], output }) => {
    const canvas = createCanvas(width, height);
    const context = canvas.getContext("2d");
    const painter = new Painter(context, images);
    if (background) painter.draw({ type: "rect", width, height, fill: background });
    draw.forEach((node) => painter.draw(node));
    // data() is the quicker, but its colours are multiplied by alpha.
    const pixels = background || output ? canvas.data() : context.getImageData(0, 0, width, height).data;
    const picture = sharp(pixels, { raw: { width, height, channels: 4 } });
    if (output?.format === "jpeg") return picture.jpeg({ quality: output.quality }).toBuffer();
    return picture.png({ compressionLevel }).toBuffer();
  };
}
