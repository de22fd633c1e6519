// One trial, roll by roll. Where the pack tells a chronicle, it goes by chapters, each with its map.

import { choiceFields, choices, remember } from "./choices.js";
import { Command } from "./command.js";
import { byId, counted, fill, h, number, say, showIn, svg, table, takeFrom } from "./dom.js";
import { draftFields } from "./drafts.js";
import { placeLink } from "./problems.js";
import { RequestQueue } from "./server.js";
import { PanelFrame } from "./panel-frame.js";

const STEPS_AT_ONCE = 500;
const DEEPEST_INDENT = 8;

const frame = new PanelFrame("trial");
const command = new Command();
const box = byId("trial-number");
const slider = byId("chapter");
const rolls = byId("rolls");
let trial = null;
let fresh = false;

frame.answer.append(command.element);

const requests = new RequestQueue("trial", {
  trial(played) {
    const told = played.chapters.length > 0;
    if (!trial || told !== trial.chapters.length > 0) rolls.open = byId("reported").open = !told;
    // Another trial is read from its start. The same one, under a new setting, stays open at its place.
    if (played.title !== trial?.title) slider.value = 0;
    trial = played;
    fresh = true;
    frame.showing(played.title);
    frame.setStatus("done", "One trial", "A single story, not a forecast. It is the very trial that a run plays.");
    if (!requests.superseded) command.show(played.command, played.commandNote);
    byId("chapter-steps").hidden = played.chapters.length < 2;
    slider.max = Math.max(0, played.chapters.length - 1);
    fill(byId("reported").lastElementChild, table(["Report", "Value"], played.reports));
    showChapter();
  },
  // A trial that fails is shown up to that point, which is not stale.
  failure(problems) {
    command.fail();
    if (fresh) frame.showProblems(problems);
    else frame.fail(problems);
  },
});

export function runTrial() {
  showIn(box, choices.trial);
  fresh = false;
  frame.waiting();
  command.expect();
  requests.start([...choiceFields(), ...draftFields(), ["trial", choices.trial]]);
}

function phrase({ text, letter, style }) {
  if (!letter) return text;
  const name = h("span", { "data-realm": letter }, text);
  name.style.cssText = style;
  return name;
}

function showChapter() {
  const place = slider.valueAsNumber;
  const chapter = trial.chapters[place];
  const notes = chapter?.notes.map(note => h("li", note.map(phrase)));
  fill(byId("story"), chapter && h("div.card.chapter",
    chapter.svg && h("div.map", svg(chapter.svg)),
    h("div.notes", h("h3", chapter.title), notes.length > 0 ? h("ul", notes) : h("p.quiet", "Nothing of note."))));
  slider.setAttribute("aria-valuetext", chapter?.title ?? "");
  byId("earlier").setAttribute("aria-disabled", place === 0);
  byId("later").setAttribute("aria-disabled", place === Number(slider.max));
  const steps = trial.steps.slice(trial.chapters[place - 1]?.endStep ?? 0, chapter?.endStep);
  say(rolls.firstChild, `Roll by roll (${counted(steps.length, "step")})`);
  fill(rolls.querySelector("ol"));
  addSteps(steps);
}

function stepLine(step) {
  const rule = step.file ? placeLink(step, step.rule) : h("span", step.rule);
  // Out of the tab order, since a trial has hundreds of these links.
  rule.tabIndex = -1;
  const line = h("li", { "data-kind": step.kind }, rule, h("span.words", step.text));
  line.style.setProperty("--depth", Math.min(step.depth, DEEPEST_INDENT));
  return line;
}

function addSteps(steps) {
  const rest = steps.slice(STEPS_AT_ONCE);
  rolls.querySelector("ol").append(...steps.slice(0, STEPS_AT_ONCE).map(stepLine));
  const focused = rolls.querySelector(".rest").contains(document.activeElement);
  const more = rest.length > 0 && h("button", { onclick: () => addSteps(rest) }, `Show more (${number(rest.length)} to go)`);
  fill(rolls.querySelector(".rest"), more ||
    (trial.stepsLeftOut > 0 && h("p.quiet", `The trial's last ${counted(trial.stepsLeftOut, "step")} were too many to keep.`)));
  if (focused) (more || rolls.firstChild).focus({ preventScroll: true });
}

function turnTo(wanted) {
  choices.trial = String(wanted);
  remember();
  runTrial();
}

function turnChapter(step) {
  slider.valueAsNumber += step;
  showChapter();
}

box.oninput = () => turnTo(takeFrom(box, box.value));
byId("next-trial").onclick = () => turnTo((Number(choices.trial) || 0) + 1);
slider.oninput = showChapter;
byId("earlier").onclick = () => turnChapter(-1);
byId("later").onclick = () => turnChapter(1);
