// Say so when the server is away, or a message to it has had no answer.

const PATIENCE_MS = 2000;

export class ConnectionSign {
  words = "";
  askedAt = Infinity; // the first message that has had no answer
  restedAt = performance.now(); // when the page was last connected, with no run under way

  /** @param {() => void} nudge asks again, since Streamlit drops a message to a part that has gone */
  constructor(nudge) {
    this.nudge = nudge;
    this.element = Object.assign(document.createElement("div"), { className: "waiting-sign", role: "status" });
    document.body.append(this.element);
    const sign = this;
    const { send } = WebSocket.prototype;
    const answered = () => (this.askedAt = Infinity);
    WebSocket.prototype.send = function (message) {
      sign.askedAt = Math.min(sign.askedAt, performance.now());
      this.addEventListener("message", answered, { once: true });
      send.call(this, message);
    };
    setInterval(() => this.look(), 200);
  }

  rested() {
    this.restedAt = performance.now();
  }

  look() {
    if (document.querySelector("[data-test-connection-state=CONNECTED][data-test-script-state=notRunning]")) this.rested();
    const now = performance.now();
    const words = now - Math.min(this.askedAt, this.restedAt) > PATIENCE_MS ? this.words : "";
    if (words === this.element.textContent) return;
    this.element.textContent = words;
    if (words && now - this.askedAt > PATIENCE_MS) this.nudge();
  }
}
