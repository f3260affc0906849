// The little that only the browser can do for the shell: see address.py.

const STORE = "mlp-playground";

// Streamlit adds a history entry for each change of the query, which would flood the Back button.
const pushState = history.pushState.bind(history);
history.pushState = (state, unused, url) => {
  const samePage = new URL(url ?? "", location.href).pathname === location.pathname;
  if (samePage) history.replaceState(state, unused, url);
  else pushState(state, unused, url);
};

// Streamlit ignores shortcuts while any input has the focus, even a slider. A clicker must always work.
addEventListener(
  "keydown",
  (event) => {
    const [input] = event.composedPath();
    if (!(input instanceof HTMLInputElement) || input.ariaExpanded === "true") return;
    const takesNoText = input.readOnly || ["range", "checkbox", "radio"].includes(input.type);
    if (event.key.startsWith("Page") || (takesNoText && /^[a-z]$/i.test(event.key))) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", event));
    }
  },
  { capture: true },
);

// Plotly's 3-D charts claim every touch. Without that claim a finger can still turn one sideways.
for (const type of ["touchstart", "touchmove"]) {
  addEventListener(
    type,
    (event) => {
      if (event.target instanceof Element && event.target.closest(".js-plotly-plot")) event.preventDefault = () => {};
    },
    { capture: true, passive: true },
  );
}

let toldVisit = "";

/** @param {{
 *   data: {visit: string, links: Record<string, string>, language: string, run: string, busy: boolean,
 *     asksLocation: boolean},
 *   setStateValue: (name: string, value: unknown) => void,
 * }} component */
export default function mount({ data, setStateValue }) {
  // Popovers and dialogs lie outside the app's element, and our CSS needs to know their theme too.
  const app = document.querySelector("[data-testid=stApp]");
  if (app) document.body.style.colorScheme = getComputedStyle(app).colorScheme;
  document.documentElement.lang = data.language;
  Object.assign(document.documentElement.dataset, { run: data.run, busy: data.busy || data.asksLocation });
  if (data.asksLocation) setStateValue("location", location.origin + location.pathname);
  if (data.busy) setStateValue("again", data.run); // so work stops when its visitor leaves

  // The address holds one page. The tab keeps the others, for after a reload or a restart.
  try {
    const kept = { ...JSON.parse(sessionStorage.getItem(STORE) ?? "{}"), ...data.links };
    sessionStorage.setItem(STORE, JSON.stringify(kept));
    const forgotten = Object.keys(kept).some((page) => kept[page] && !(page in data.links));
    if (forgotten && toldVisit !== data.visit) setStateValue("kept", kept);
    toldVisit = data.visit;
  } catch {
    // An embedding frame may forbid storage. The address still holds this page.
  }
}
