// A legend's samples, and their places in centred rows above a plot.

import { stampOf } from "./stamps.js";
/** @import { Painter } from "./paint.js" */
/** @import { Theme } from "./theme.js" */

export const SWATCH_EM = 1.6;
export const LEGEND_ROW_EM = 1.25;
const AFTER_SWATCH_EM = 0.3;
const BETWEEN_EM = 0.9;

/** @type {CanvasRenderingContext2D | null} */ let ruler = null;

/** @param {Swatch[]} legend @param {Theme} theme @param {number} width */
export function legendRows(legend, theme, width) {
  if (!legend.length) return [];
  ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `${theme.small}px ${theme.family}`;
  /** @type {{swatch: Swatch, width: number}[][]} */ const rows = [];
  let used = 0;
  for (const swatch of legend) {
    const own = (widthOf(swatch) + AFTER_SWATCH_EM + BETWEEN_EM) * theme.em + ruler.measureText(swatch.words).width;
    if (!rows.length || used + own - BETWEEN_EM * theme.em > width) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push({ swatch, width: own });
    used += own;
  }
  return rows;
}

/** @param {Painter} painter @param {Swatch[]} legend @param {number} width of the canvas */
export function paintLegend(painter, legend, width) {
  const { em } = painter.theme;
  const rows = legendRows(legend, painter.theme, width);
  rows.forEach((row, number) => {
    const needed = row.reduce((sum, entry) => sum + entry.width, -BETWEEN_EM * em);
    const y = painter.box.top - ((rows.length - number - 0.5) * LEGEND_ROW_EM + 0.25) * em;
    let x = Math.max(0, Math.min(painter.x(0.5) - needed / 2, width - needed));
    for (const { swatch, width: own } of row) {
      paintSwatch(painter, swatch, x + (widthOf(swatch) * em) / 2, y);
      painter.text(swatch.words, x + (widthOf(swatch) + AFTER_SWATCH_EM) * em, y, { align: "left" });
      x += own;
    }
  });
}

/** @param {Swatch} swatch */
function widthOf({ look }) {
  return ["point", "hollow", "ring"].includes(look) ? 0.8 : SWATCH_EM;
}

/** @param {Painter} painter @param {Swatch} swatch @param {number} x its middle @param {number} y */
export function paintSwatch(painter, { look, ink }, x, y) {
  const { context, theme } = painter;
  const [half, tall] = [(SWATCH_EM * theme.em) / 2, 0.8 * theme.em];
  if (look === "point" || look === "hollow" || look === "ring") {
    const number = Number(ink.match(/^class(\d)$/)?.[1] ?? NaN);
    const classes = Number.isNaN(number) ? null : { shape: [], data: new Int8Array() };
    const mark = { look: look === "point" ? "solid" : look, classes, values: null, ink };
    const { ratio } = painter;
    const stamp = stampOf(theme, mark, number || 0, 0.3 * theme.em, ratio);
    const side = stamp.width / ratio;
    context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
  } else if (look === "scale") {
    const scale = context.createLinearGradient(x - half, 0, x + half, 0);
    ["negative", "paper", "positive"].forEach((name, stop) => scale.addColorStop(stop / 2, theme.ink(name)));
    context.fillStyle = scale;
    context.fillRect(x - half, y - tall / 2, 2 * half, tall);
  } else if (look === "fill") {
    context.fillStyle = theme.ink(ink);
    context.globalAlpha = 0.3;
    context.fillRect(x - half, y - tall / 2, 2 * half, tall);
    context.globalAlpha = 1;
  } else {
    context.beginPath();
    context.moveTo(x - half, y);
    context.lineTo(x + half, y);
    painter.stroke(look, ink);
  }
}
