// The address shows the open page's work. Each entry of the history belongs to one page.

import { pageLinks, replaceEntry } from "./streamlit.js";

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

/** The links between pages name only a page, which is too little for one that is opened in a new tab.
 * @param {string} language empty if it is the browser's own */
export function putLanguageInLinks(language) {
  for (const link of pageLinks()) {
    const address = new URL(link.href);
    if (language) address.searchParams.set("lang", language);
    else address.searchParams.delete("lang");
    if (link.href !== address.href) link.href = address.href;
  }
}
