// The Tools panel: a menu of what the command line can do, and the screen of the one that is open.

import { changed, choiceFields, choices, onChange, remember } from "./choices.js";
import { byId, counted, fill, h } from "./dom.js";
import { draftFields } from "./drafts.js";
import { problemNotes, worded } from "./problems.js";
import { RequestQueue } from "./server.js";
import { ToolScreen } from "./tool-screen.js";

const back = h("button.link", { id: "all-tools", onclick: () => open("") }, "‹ All tools");
const subject = h("p.quiet.subject", "Reading the rules…");
const problems = h("div.problems", { role: "alert" });
const menu = h("div.tool-menu");
const stage = h("div");
const panel = fill(byId("tools"), h("div.tool-bar", back, subject), problems, menu, stage);

/** By name. Each keeps its form and its last result while another is open. */
const screens = new Map();
let current = false;

const requests = new RequestQueue("tool-forms", {
  tools({ basis, title, cards }) {
    if (requests.superseded) return;
    for (const card of cards) {
      if (!screens.has(card.name)) screens.set(card.name, new ToolScreen(card, showMenu));
    }
    screens.forEach(screen => screen.follow(basis));
    showSubject(title);
    fill(problems);
    showOpen();
  },
  forms({ scenario, forms }) {
    if (requests.superseded) return;
    screens.forEach((screen, name) => screen.showForm(forms[name], scenario));
    showMenu();
  },
  failure(found) {
    screens.forEach(screen => screen.follow(null));
    fill(subject, "The tools can't run until this is mended.");
    fill(problems, problemNotes(found.slice(0, 1)), choices.map && h("p", leaveMap()));
  },
});

const leaveMap = () => h("button.link", { onclick: () => ((choices.map = null), changed()) }, "Stop using the map");

function showSubject(title) {
  const changes = [
    choices.sets.size > 0 && counted(choices.sets.size, "changed setting"),
    choices.overlays.length > 0 && counted(choices.overlays.length, "overlay"),
    draftFields().length > 0 && "your unsaved edits",
    choices.map && `the map ${choices.map.name}`,
  ].filter(Boolean);
  const list = new Intl.ListFormat("en-GB").format(changes);
  fill(subject, `For “${title}”`, list && `, with ${list}`, choices.map && [". ", leaveMap()]);
}

const entries = new Map();

function addEntries() {
  const cards = [...screens.values()].map(screen => screen.card);
  cards.forEach(({ name }) => entries.set(name, h("button.tool-card", { id: "open-" + name, onclick: () => open(name) })));
  fill(menu, [...new Set(cards.map(card => card.group))].map(group =>
    h("section", h("h2", group), h("div", cards.filter(card => card.group === group).map(card => entries.get(card.name))))));
}

/** An entry is written again only if it has changed, so that a click on it isn't lost. */
function showMenu() {
  if (entries.size === 0) addEntries();
  for (const { card, obstacle, badge } of screens.values()) {
    const entry = entries.get(card.name);
    if (entry.dataset.shown === badge + obstacle) continue;
    entry.dataset.shown = badge + obstacle;
    entry.disabled = Boolean(obstacle) && !badge;
    fill(entry, h("b", card.title, badge && h("span.badge", badge)), h("span", obstacle ? worded(obstacle + ".") : card.lead));
  }
}

function showOpen() {
  const screen = screens.get(choices.tool);
  back.hidden = !screen;
  menu.hidden = Boolean(screen);
  if (stage.firstChild !== screen?.element) fill(stage, screen?.element);
  showMenu();
}

function open(name) {
  const left = choices.tool;
  choices.tool = name;
  remember();
  showOpen();
  panel.scrollTop = 0;
  (name ? stage.querySelector("h2") : byId("open-" + left))?.focus();
}

/** The forms take a few trials to make, so they wait until the panel is looked at. */
export function showTools() {
  showOpen();
  if (current) return;
  current = true;
  requests.start([...choiceFields(), ...draftFields()]);
}

onChange(() => {
  current = false;
  screens.forEach(screen => screen.follow(undefined));
  if (choices.view === "tools") showTools();
});
