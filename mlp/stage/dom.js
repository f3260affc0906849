// Small steps on elements. Each writes only what has changed, because they run on every frame.

/** The few words that no scene brings, in the visitor's language. @type {Record<string, string>} */
export const words = {};

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Element} [parent] */
export function make(tag, className, parent) {
  const element = document.createElement(tag);
  element.className = className;
  parent?.append(element);
  return element;
}

/** Text is always set as text, never as markup. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  if (element.firstChild) element.firstChild.nodeValue = text;
  else element.textContent = text;
}

/** An empty value removes the attribute. @param {Element} element @param {Record<string, string>} attributes */
export function setAttributes(element, attributes) {
  for (const name in attributes) {
    const value = name === "aria-label" ? plainly(attributes[name]) : attributes[name];
    if ((element.getAttribute(name) ?? "") === value) continue;
    if (value) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
}

/** Typeset letters as one would say them, as in mlp/notation.py. @param {string} text */
export function plainly(text) {
  return text.replace(/[\u{1d400}-\u{1d7ff}ℎ₀-ₜᵢⱼ\xa0]+/gu, (letters) => letters.normalize("NFKC"));
}

/** @param {string} ink */
export function inkStyle(ink) {
  return ink && `--own: var(--${ink})`;
}

/** A number short enough to have been typed or dragged keeps every digit, as in mlp/pictures/rounding.py.
 * @param {number} value @param {number} digits */
export function formatted(value, digits) {
  const short = Number(value.toPrecision(10));
  let text = Math.abs(value) < 1e6 ? value.toFixed(digits) : value.toExponential(1);
  if (Number(text) !== short && Math.abs(short - value) <= 1e-15 * Math.abs(value)) text = String(short);
  return text.replace(/^-(?=[0.]*$)/, "").replaceAll("-", "−");
}
