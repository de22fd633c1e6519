// Errors and warnings as the page words them.

import { h, opening } from "./dom.js";

/** A message, with what it has in backticks shown as code. */
export const worded = text => opening(text).split("`").map((part, i) => (i % 2 ? h("code", part) : part));

/** Opens a `file` of the pack in the editor: at a `line` if there is one, with the `text` at a `column` selected. */
export const goTo = place => document.dispatchEvent(new CustomEvent("open-rules", { detail: place }));

/** A button that opens a file of the pack at a line. */
export function placeLink({ file, line }, text = `${file}, line ${line}`) {
  return h("button.link", { type: "button", onclick: () => goTo({ file, line }) }, text);
}

export function problemNote(problem, withPlace = true) {
  return h(`div.banner.problem.${problem.severity}`,
    h("p", h("strong", worded(problem.message))),
    problem.advice.map(advice => h("p", worded(advice))),
    withPlace && problem.file && placeLink(problem));
}

export const problemNotes = problems => problems.map(problem => problemNote(problem));
