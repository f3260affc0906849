// Keys and touches that Streamlit or Plotly would swallow.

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
