// The stage shows frame k of a film made in Python. It knows nothing of networks or of any page.

import { make, setAttributes } from "./dom.js";
import { Fitter } from "./fit.js";
import { Slots } from "./panels.js";
import { Player } from "./player.js";
import { Theme } from "./theme.js";
import { unpackReply } from "./unpack.js";

export class Stage {
  /** @type {Record<string, string>} */ words = {};
  /** @type {Uint8Array | null} */ bytes = null;
  /** @type {Set<{paint(): void}>} */ unpainted = new Set();
  lit = "";
  scheduled = 0;
  needsFit = true;
  unpacking = Promise.resolve();

  /** @param {HTMLElement} parent @param {(message: object) => void} post */
  constructor(parent, post) {
    this.root = make("div", "stage", parent);
    this.probe = make("span", "probe", this.root);
    this.theme = new Theme(this.probe);
    this.panels = new Slots(this, make("div", "scene", this.root));
    this.player = new Player(post, () => this.repaint());
    this.fit = new Fitter(this.root, () => this.refit());
    new ResizeObserver(() => {
      if (!this.probe.offsetWidth) return;
      this.theme = new Theme(this.probe); // the probe is as large as the type, which has changed
      this.refit();
    }).observe(this.probe);
    /** @param {Event} event */
    const lightTarget = ({ target }) => {
      if (target instanceof HTMLCanvasElement || !(target instanceof Element)) return;
      this.light(target.closest("[data-key]")?.getAttribute("data-key") ?? "");
    };
    this.root.addEventListener("pointerover", lightTarget);
    this.root.addEventListener("focusin", lightTarget);
    this.root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.light(""));
  }

  /** Streamlit calls again with the same bytes when only the theme has changed. @param {Uint8Array} bytes */
  update(bytes) {
    const fresh = bytes !== this.bytes;
    this.bytes = bytes;
    this.unpacking = this.unpacking // one at a time, so that replies keep their order
      .then(async () => {
        const reply = fresh && (await unpackReply(bytes));
        if (!reply) this.theme = new Theme(this.probe);
        else {
          this.words = reply.header.words;
          this.player.receive(reply);
        }
        this.refit();
      })
      .catch(reportError);
  }

  /** @param {number} term @param {Box & {on: Element}} [where] */
  define(term, where) {}

  /** @param {string} key */
  light(key) {
    this.lit = key;
    for (const element of this.root.querySelectorAll("[data-key]")) {
      element.toggleAttribute("data-lit", element.getAttribute("data-key") === key);
    }
    this.repaint();
  }

  refit() {
    this.needsFit = true;
    this.repaint();
  }

  repaint() {
    this.scheduled ||= requestAnimationFrame((now) => {
      const { player } = this;
      player.advance(now);
      this.scheduled = 0;
      const shown = player.choose();
      if (!shown || !this.root.isConnected) return;
      this.panels.show([shown.scene], shown.frame);
      // Drawing text makes the browser lay out the page, so that waits until every element is set.
      for (const plot of this.unpainted) plot.paint();
      this.unpainted.clear();
      if (this.needsFit && (!player.held || player.playing)) { // nothing moves under the hand
        this.needsFit = false;
        this.fit.fit(this.theme.em);
      }
      setAttributes(this.root, {
        "aria-busy": String(player.edits.length > 0),
        "data-frame": shown.scene === player.reply?.still ? "still" : String(shown.frame),
      });
      if (player.playing) this.repaint();
    });
  }
}

/** @type {WeakMap<HTMLElement, Stage>} */
const stages = new WeakMap();

/** Run once a browser tab. Each stage's own short script waits for this name: see mlp/ui/stage.py.
 * @param {{data: Uint8Array}} component whose data is the style sheet */
export default function install({ data: css }) {
  if (customElements.get("mlp-stage")) return;
  const styles = new TextDecoder().decode(css);
  class Installed extends HTMLElement {
    /** @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: (name: string, value: object) => void}} component */
    static mount({ data, parentElement, setStateValue }) {
      const post = (/** @type {object} */ message) => setStateValue("message", message);
      let stage = stages.get(parentElement);
      if (!stage) {
        make("style", "", parentElement).textContent = styles;
        stages.set(parentElement, (stage = new Stage(parentElement, post)));
      }
      stage.player.post = post;
      stage.update(data);
    }
  }
  customElements.define("mlp-stage", Installed);
}
