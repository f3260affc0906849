// Find the glossary's terms and symbols in a text, and mark them. The page shows their meanings.

import { inkStyle, make, setAttributes } from "./dom.js";

const SCRIPTS = "[₀-ₜᵢⱼ⁰-ⁿ¹²³ˡˣᶻᵀ′]*";
const MOST_REMEMBERED = 5000;

class Glossary {
  /** @type {Term[]} */ terms = [];
  /** @type {Map<string, number>} */ byForm = new Map();
  /** @type {Map<string, Piece[]>} */ known = new Map();
  pattern = /$^/gu;

  /** @param {Term[]} terms */
  learn(terms) {
    this.terms = terms;
    this.known.clear();
    const key = (/** @type {string} */ form) => (form === form.toUpperCase() ? form : form.toLowerCase()); // AND is not "and"
    this.byForm = new Map(terms.flatMap(({ forms }, index) => forms.map((form) => [key(form), index])));
    const forms = [...this.byForm.keys()].sort((a, b) => b.length - a.length);
    const any = forms.map((form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
    // Chinese has no spaces, so only Latin letters make something part of a longer word.
    const edge = "(?:(?<!\\p{Script=Latin})|(?!\\p{Script=Latin}))";
    this.pattern = new RegExp(`${edge}(${any})(?:(?=[₀-ₜᵢⱼⁱⁿˡˣᶻᵀ])|${edge})${SCRIPTS}`, "giu");
  }

  /** The text in pieces, each with its term's number or −1. A word is marked only where it first stands.
   * @param {string} text @param {Set<number>} [seen] the words of a longer passage so far @returns {Piece[]} */
  pieces(text, seen) {
    if (!/\p{L}/u.test(text)) return [[text, -1]]; // most texts that change under a drag are numbers
    const known = !seen && this.known.get(text);
    if (known) return known;
    /** @type {Piece[]} */ const pieces = [];
    const said = seen ?? new Set();
    let end = 0;
    for (const { 0: whole, 1: form, index } of text.matchAll(this.pattern)) {
      const term = this.byForm.get(form) ?? this.byForm.get(form.toLowerCase()) ?? -1;
      if (term < 0 || (said.has(term) && !this.terms[term].isSymbol)) continue;
      said.add(term);
      pieces.push([text.slice(end, index), -1], [whole, term]);
      end = index + whole.length;
    }
    pieces.push([text.slice(end), -1]);
    if (this.known.size > MOST_REMEMBERED) this.known.clear();
    if (!seen) this.known.set(text, pieces);
    return pieces;
  }

  /** @param {Element} element @param {number} term */
  mark(element, term) {
    const { isSymbol, ink } = this.terms[term];
    setAttributes(element, { "data-term": String(term), "data-symbol": isSymbol ? "true" : "", "data-inked": ink, style: inkStyle(ink) });
    return element;
  }

  /** @param {Piece[]} pieces */
  nodes(pieces) {
    return pieces.map(([text, term]) => (term < 0 ? new Text(text) : this.mark(Object.assign(make("span", ""), { textContent: text }), term)));
  }

  /** Mark all that is in some prose or a formula. @param {Element} root */
  markWithin(root) {
    for (const letter of root.querySelectorAll("mi, mo")) {
      const whole = letter.parentElement?.firstElementChild === letter && letter.closest("msub, mover");
      const written = whole && whole.textContent?.replace("~", "\u0303").replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
      const ofWhole = this.byForm.get(written || "");
      const term = ofWhole ?? this.byForm.get(letter.textContent ?? "");
      if (term !== undefined) this.mark(whole && ofWhole !== undefined ? whole : letter, term);
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    /** @type {Text[]} */ const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    const seen = new Set();
    for (const text of texts.filter((one) => !one.parentElement?.closest("math"))) {
      const pieces = this.pieces(text.data, seen);
      if (pieces.length > 1) text.replaceWith(...this.nodes(pieces));
    }
  }
}

export const glossary = new Glossary();

/** @type {WeakMap<Element, {text: string, pieces: Piece[], terms: Term[]}>} */
const written = new WeakMap();

/** Set a text with its terms marked. Under a drag, only the pieces that change are touched.
 * @param {Element} element @param {string} text */
export function setWords(element, text) {
  const before = written.get(element);
  const { terms } = glossary;
  if (before?.text === text && before.terms === terms) return;
  const pieces = glossary.pieces(text);
  written.set(element, { text, pieces, terms });
  const isAlike = before?.terms === terms && before.pieces.length === pieces.length && pieces.every(([, term], i) => term === before.pieces[i][1]);
  if (!isAlike) return element.replaceChildren(...glossary.nodes(pieces));
  pieces.forEach(([piece], i) => {
    const node = element.childNodes[i];
    if (piece !== before.pieces[i][0]) (node.firstChild ?? node).nodeValue = piece;
  });
}
