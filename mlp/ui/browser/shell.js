// Streamlit calls this after every run of the page: see __init__.py.

import { putLanguageInLinks, writeAddress } from "./address.js";
import { ConnectionSign } from "./connection.js";
import { Keeper } from "./keeping.js";
import { chooseTheme, shareTheme } from "./theme.js";

/** @type {Shell} */ let shell;
/** @type {Keeper} */ let keeper;
/** @type {ConnectionSign} */ let sign;

function setUp() {
  keeper = new Keeper(shell.data);
  sign = new ConnectionSign(() => shell.setStateValue("nudge", Date.now()));
  // A page that the browser has frozen for the Back button knows nothing of later work.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, () => putLanguageInLinks(shell.data.preferences.lang), { capture: true });
  }
  addEventListener("click", async ({ target }) => {
    const chosen = target instanceof Element && target.closest("[class*=st-key-theme-]");
    if (!chosen) return;
    await chooseTheme(chosen.className.replace(/.*st-key-theme-(\w+).*/, "$1"));
    shareTheme(shell.data.pages);
  });
}

/** @param {Shell} component */
export default function mount(component) {
  const { data, setStateValue, setTriggerValue } = (shell = component);
  if (!keeper) setUp();
  sign.words = data.waiting;
  sign.rested();
  shareTheme(data.pages);
  putLanguageInLinks(data.preferences.lang);
  const owes = keeper.owes(data);
  const storing = !owes && Object.keys(data.weights).length > 0;
  document.documentElement.lang = data.language;
  Object.assign(document.documentElement.dataset, {
    run: data.run,
    busy: data.busy || data.asksLocation || owes || storing,
    restoring: owes && keeper.differs(data),
  });
  if (owes) {
    keeper.handBack().then((kept) => setTriggerValue("kept", kept));
    return;
  }
  writeAddress(data, keeper.line(data.page));
  keeper.keep(data).then((digests) => digests && setStateValue("stored", digests));
  if (data.asksLocation) setStateValue("location", location.origin + location.pathname);
  if (data.busy) setStateValue("again", data.run); // so work stops when its visitor leaves
}
