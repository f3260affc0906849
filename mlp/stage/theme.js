// Colours come from CSS variables, so the stage follows Streamlit's theme.

const CLASSES = 10;

/** The theme's colours and type, read from CSS once for each reply. */
export class Theme {
  /** @type {Map<string, string>} */ inks = new Map();
  /** @type {Map<number, Uint32Array>} */ scales = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */ words = new Map(); // labels as pictures: see paint.js

  /** @param {HTMLElement} probe an element that may be coloured freely */
  constructor(probe) {
    this.probe = probe;
    const { fontSize, fontFamily, height } = getComputedStyle(probe);
    this.em = parseFloat(fontSize);
    this.small = parseFloat(height); // the size of notes and labels
    this.family = fontFamily;
  }

  /** @param {string} name */
  ink(name) {
    if (!this.inks.has(name)) {
      this.probe.style.color = `var(--${name})`;
      this.inks.set(name, getComputedStyle(this.probe).color);
    }
    return this.inks.get(name) ?? "";
  }

  /** A pixel for each class and depth, at [class × 64 + depth]. @param {number} strength */
  scale(strength) {
    let pixels = this.scales.get(strength);
    if (!pixels) {
      const bytes = new Uint8ClampedArray(CLASSES * 64 * 4);
      for (let number = 0; number < CLASSES; number++) {
        const rgb = (this.ink(`class${number}`).match(/\d+/g) ?? []).map(Number);
        for (let depth = 0; depth < 64; depth++) {
          bytes.set([...rgb.slice(0, 3), (255 * strength * depth) / 63], (number * 64 + depth) * 4);
        }
      }
      this.scales.set(strength, (pixels = new Uint32Array(bytes.buffer)));
    }
    return pixels;
  }
}
