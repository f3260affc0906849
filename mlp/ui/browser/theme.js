// Streamlit remembers a theme only for the address that was first opened, and sets it only in its own menu.

import { rootPath } from "./address.js";

const openedPath = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).pathname;

/** @param {string[]} pages */
export function shareTheme(pages) {
  // Popovers and dialogs lie outside the app's element, and our CSS needs to know their theme too.
  const app = document.querySelector("[data-testid=stApp]");
  if (app) document.body.style.colorScheme = getComputedStyle(app).colorScheme;
  try {
    const chosen = localStorage.getItem(`stActiveTheme-${openedPath}-v2`) ?? '"System"';
    const { dataset } = document.documentElement;
    if (dataset.theme === JSON.parse(chosen)) return;
    // Only a change is passed on. Another tab may have chosen since this one was opened.
    for (const page of dataset.theme ? ["", "home", ...pages] : []) {
      localStorage.setItem(`stActiveTheme-${rootPath(pages)}/${page}-v2`, chosen);
    }
    dataset.theme = JSON.parse(chosen);
  } catch {
    // An embedding frame may forbid storage.
  }
}

/** The View panel's buttons work Streamlit's menu, which is out of sight. @param {string} theme */
export async function chooseTheme(theme) {
  /** @param {string} id */
  const press = async (id) => {
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-testid=${id}]`))?.click();
    await new Promise(requestAnimationFrame);
  };
  await press("stMainMenuButton");
  await press(`stMainMenuItem-theme-${theme}`);
  await press("stMainMenuButton");
}
