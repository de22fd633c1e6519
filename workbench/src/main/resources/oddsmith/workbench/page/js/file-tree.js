// The pack's files beside the editor, by folder.

import { byId, fill, h } from "./dom.js";
import { goTo } from "./problems.js";

const panel = byId("files");
const toggle = byId("files-toggle");

/** On a narrower screen the files lie over the editor. The style sheet has the same width. */
const roomy = matchMedia("(min-width: 641px)");

let listed = "";
let revealed;
let toggled = false;

export function showFiles(shown) {
  panel.hidden = !shown;
  toggle.setAttribute("aria-expanded", shown);
  document.dispatchEvent(new Event("editor-resized"));
}

/** Opens a place from the tree or the search. */
export function pick(place) {
  if (!roomy.matches) showFiles(false);
  goTo(place);
}

function branch(names, folder) {
  const within = names.map(name => name.slice(folder.length));
  const folders = new Set(within.filter(name => name.includes("/")).map(name => name.split("/")[0]));
  const leaf = name =>
    h("button", { "data-file": folder + name, title: folder + name, onclick: () => pick({ file: folder + name }) }, name.replace(/\.rules$/, ""));
  return h("ul",
    within.filter(name => !name.includes("/")).map(name => h("li", leaf(name))),
    [...folders].map(name => {
      const path = `${folder}${name}/`;
      const inner = branch(names.filter(one => one.startsWith(path)), path);
      return h("li", h("details", { "data-folder": path }, h("summary", name), inner));
    }));
}

const all = selector => [...byId("tree").querySelectorAll(selector)];

function build(names) {
  const unfolded = all("details[open]").map(one => one.dataset.folder);
  fill(byId("tree"), branch(names.toSorted(), ""));
  all("details").forEach(one => (one.open = unfolded.includes(one.dataset.folder)));
  if (!toggled && panel.hidden && names.length > 1 && roomy.matches) showFiles(true);
}

/** Marks the `open` file, and those that are `unsaved` or `broken`. A folder is marked for its files. */
export function showTree(names, { open, unsaved, broken }) {
  if (names.join("\n") !== listed) build(names);
  listed = names.join("\n");
  for (const item of all("[data-file], summary")) {
    const { file, folder } = (item.dataset.file ? item : item.parentElement).dataset;
    const holds = name => (file ? name === file : name?.startsWith(folder));
    const state = (broken.some(holds) && "error") || (unsaved.some(holds) && "unsaved") || "";
    item.dataset.state = state;
    if (file) item.setAttribute("aria-current", file === open);
    else if (open !== revealed && holds(open)) item.parentElement.open = true;
  }
  if (open !== revealed) all("[aria-current=true]")[0]?.scrollIntoView({ block: "nearest" });
  revealed = open;
}

toggle.onclick = () => {
  toggled = true;
  showFiles(panel.hidden);
};
