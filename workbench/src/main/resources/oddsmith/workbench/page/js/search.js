// Searching all the pack's files, unsaved edits included. What is found takes the tree's place.

import { choices, onChange } from "./choices.js";
import { byId, counted, debounced, fill, h, number, say } from "./dom.js";
import { draftFields } from "./drafts.js";
import { pick, showFiles } from "./file-tree.js";
import { ask } from "./server.js";

const box = byId("search");
const list = byId("places");
let asked = 0;
let shown = "";

/** Lists places under their files. With no lead, the tree comes back. */
function showList(lead, places = []) {
  list.hidden = !lead;
  byId("tree").hidden = Boolean(lead);
  say(list.firstChild, lead);
  if (JSON.stringify(places) === shown) return;
  shown = JSON.stringify(places);
  const item = place =>
    h("button", { onclick: () => pick(place) }, h("i", String(place.line)), h("span", place.before, h("mark", place.text), place.after));
  fill(list.lastChild, [...new Set(places.map(place => place.file))].map(file =>
    h("section", h("h3", file), places.filter(place => place.file === file).map(item))));
}

/** Offers several places to choose from, until the search box is cleared. */
export function offerPlaces(name, lead, places) {
  asked++;
  box.value = name;
  showFiles(true);
  showList(lead, places);
  list.querySelector("button").focus();
}

async function search() {
  const turn = ++asked;
  if (box.value.trim() === "") return showList("");
  const { places, count, message } = await ask("search", [["text", box.value], ...draftFields()]).catch(failure => failure);
  if (turn !== asked) return;
  if (!places) return showList(`No search: ${message}.`);
  const lead = count > places.length ? `The first ${places.length} of ${number(count)} places` : counted(count, "place");
  showList(count > 0 ? lead : "No file has that.", places);
}

box.oninput = debounced(search, 150);
box.onkeydown = event => {
  if (event.key === "Enter") list.querySelector("button")?.click();
};
onChange(() => list.hidden || search());

addEventListener("keydown", event => {
  if (event.key.toLowerCase() === "f" && event.shiftKey && (event.ctrlKey || event.metaKey) && choices.side === "rules") {
    event.preventDefault();
    showFiles(true);
    box.focus();
    box.select();
  }
});
