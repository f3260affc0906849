// The little pictures of points.

/** @import { Theme } from "./theme.js" */

// A shape for each class, as [corners, turn, inner radius]; no corners is a circle.
const SHAPES = [
  [4, 0.125, 1], [0, 0, 1], [3, 0.75, 1], [4, 0, 1], [3, 0.25, 1],
  [10, 0.75, 0.5], [8, 0, 0.45], [3, 0, 1], [8, 0.125, 0.45], [3, 0.5, 1],
];

/** @type {Map<string, HTMLCanvasElement>} */
const stampCache = new Map();

/** One point's picture, drawn once: copying it 500 times is far quicker than drawing 500 shapes.
 * @param {Theme} theme @param {Pick<PointsMark, "look" | "classes" | "values" | "ink">} mark
 * @param {number} kind its class or its shade, 0 to 16
 * @param {number} radius @param {number} ratio device pixels a CSS pixel */
export function stampOf(theme, { look, classes, values, ink }, kind, radius, ratio) {
  const colour = theme.ink(classes ? `class${kind}` : values ? (kind < 8 ? "negative" : "positive") : ink);
  const [paper, outline] = [theme.ink("paper"), theme.ink("ink")];
  const name = [look, Boolean(classes), Boolean(values), kind, colour, paper, radius, ratio].join();
  let stamp = stampCache.get(name);
  if (stamp) return stamp;
  stampCache.set(name, (stamp = document.createElement("canvas")));
  stamp.width = stamp.height = 2 * Math.ceil((1.3 * radius + 2) * ratio);
  const context = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  context.setTransform(ratio, 0, 0, ratio, stamp.width / 2, stamp.width / 2);
  const [corners, turn, inner] = SHAPES[classes ? kind : 1];
  if (!corners) context.arc(0, 0, radius, 0, 2 * Math.PI);
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (corner / corners + turn);
    const reach = 1.25 * radius * (corner % 2 ? inner : 1);
    context.lineTo(reach * Math.cos(angle), reach * Math.sin(angle));
  }
  context.closePath();
  context.fillStyle = paper;
  if (look !== "ring") context.fill();
  context.fillStyle = colour;
  context.globalAlpha = values ? (Math.abs(kind - 8) / 8) * (look === "node" ? 0.6 : 1) : 1;
  if (look === "solid" || look === "dot" || values) context.fill();
  if (look === "dot") return stamp;
  context.globalAlpha = 1;
  context.lineWidth = look === "solid" ? Math.min(1.5, radius / 5) : Math.min(2.5, radius / 2.4);
  context.strokeStyle = values ? outline : look === "solid" ? paper : colour;
  context.stroke();
  return stamp;
}
