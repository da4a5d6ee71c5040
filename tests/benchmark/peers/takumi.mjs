// Draws a card with Takumi, which is faster at that than Skia. It keeps decoded images itself.
import { readFileSync } from "node:fs";
import { Renderer } from "@takumi-rs/core";

const FONTS = ["Regular", "Bold"].map((face) => `/usr/share/fonts/truetype/noto/NotoSans-${face}.ttf`);

/** CSS for a gradient between two corners, or two sides, of its box. */
function cssGradient({ from, to, stops }) {
  const radians = Math.atan2(to[0] - from[0], from[1] - to[1]);
  const colors = stops.map(([offset, color]) => `${color} ${100 * offset}%`);
  return `linear-gradient(${radians}rad, ${colors.join(", ")})`;
}

function toTakumi(node) {
  const style = { position: "absolute", left: node.x ?? 0, top: node.y ?? 0 };
  if (node.width) style.width = node.width;
  if (node.height) style.height = node.height;
  if (node.radius) style.borderRadius = node.radius;
  switch (node.type) {
    case "image":
      style.objectFit = node.fit;
      return { type: "image", src: node.src, style };
    case "text":
      style.color = node.fill;
      style.fontFamily = "Noto Sans";
      style.fontSize = node.size;
      style.fontWeight = node.weight ?? 400;
      style.lineHeight = `${node.lineHeight}px`;
      return { type: "text", text: node.text, style };
    case "rect":
      if (node.fill.stops) style.backgroundImage = cssGradient(node.fill);
      else style.backgroundColor = node.fill;
      if (node.shadow) {
        const { x, y, blur, color } = node.shadow;
        style.boxShadow = `${x}px ${y}px ${blur}px ${color}`;
      }
      return { type: "container", style };
    default:
      throw new Error(`cannot draw a ${node.type}`);
  }
}

export async function makeRenderer(readAsset) {
  const renderer = new Renderer();
  for (const path of FONTS) await renderer.registerFont(readFileSync(path));
  const images = ["photo.jpg", "portrait.jpg"].map((src) => ({ src, data: readAsset(src) }));
  return ({ width, height, scene }) => {
    const children = scene.children[0].children.map(toTakumi);
    const root = { type: "container", style: { width, height }, children };
    return renderer.render(root, { width, height, images });
  };
}
