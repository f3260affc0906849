// The address shows the open page's work. Each entry of the history belongs to one page.

import { goTo, replaceEntry } from "./streamlit.js";

/** The part of the path before the page's name. @param {string[]} pages */
export function rootPath(pages) {
  return location.pathname.replace(new RegExp(`/(${pages.join("|")}|home)?/?$`), "");
}

/** @param {ShellData} data @param {string} line marks the entry as holding this tab's own work */
export function writeAddress({ page, pages, query }, line) {
  const named = location.pathname.slice(rootPath(pages).length).replaceAll("/", "");
  if ((pages.includes(named) ? named : pages[0]) !== page) return; // an answer that came too late
  const search = String(new URLSearchParams(query));
  if (location.search.slice(1) === search && history.state?.line === line) return;
  replaceEntry({ line }, location.pathname + (search && `?${search}`));
}

/** Follow a link to another page without loading the app again. @param {Event} event from the page's script */
export function followLink(event) {
  const { href, pathname } = new URL(/** @type {CustomEvent} */ (event).detail);
  if (pathname !== location.pathname) goTo(href);
  event.preventDefault();
}
