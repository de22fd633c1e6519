// The Results panel: runs the scenario as chosen, and against the pin if there is one.

import { Answer } from "./answer.js";
import { chartWidth } from "./chart-card.js";
import { changed, choiceFields, choices, hasOverlay, isCompared, pinFields, remember, snapshot } from "./choices.js";
import { byId, counted, fill, h, number, say } from "./dom.js";
import { draftFields, unsavedFiles } from "./drafts.js";
import { markProblems, suggestFile } from "./editor.js";
import { placeLink, worded } from "./problems.js";
import { showScenarios, tick } from "./run-options.js";
import { RequestQueue, ask } from "./server.js";
import { inWords, isSetAside, showControls, unset } from "./settings.js";
import { PanelFrame, methodBadge } from "./panel-frame.js";

const frame = new PanelFrame("results");
const answer = new Answer(frame.answer, false);
const progress = frame.panel.querySelector("progress");
let latest = null;
let lastGood = null;
let scenarios = [];
let warnings = [];
let width = 0;
let editsShown = "";

const requests = new RequestQueue("results", {
  outline(outline) {
    say(byId("pack-title"), outline.title);
    document.title = `${outline.title}: Oddsmith workbench`;
    scenarios = outline.scenarios;
    markProblems((warnings = outline.warnings));
  },
  controls(message) {
    if (requests.superseded) return;
    showScenarios(scenarios, message.scenario);
    if (requests.superseded) return;
    showControls(message);
    suggestFile(message.file);
    showChanges();
  },
  edits({ effects }) {
    if (!requests.superseded) showEdits(effects);
  },
  progress({ trials }) {
    Object.assign(progress, { max: Number(choices.trials), value: trials });
  },
  results(results) {
    latest = results;
    frame.showing(results.title);
    const final = results.exact || results.trials >= Number(choices.trials);
    // Only a comparison's verdicts allow for being read early.
    if (!final && !results.differences) results.answer = "";
    answer.show(results);
    const soFar = `${number(results.trials)} of ${number(choices.trials)} trials so far. Intervals are 95%.`;
    if (final) frame.setStatus("done", methodBadge(results), method());
    else frame.setStatus("sampling", "Sampling", soFar + smallPrint());
    if (requests.superseded) frame.waiting();
    else answer.command.show(results.command, results.commandNote);
    showButtons();
  },
  failure(problems) {
    // A run can fail in a late trial, and then its early figures are no good result.
    if (lastGood && lastGood !== latest) {
      frame.showing(lastGood.title);
      answer.show((latest = lastGood));
    }
    frame.fail(problems);
    answer.command.fail();
    showEdits([]);
    if (latest && !lastGood) frame.setStatus("stale", "Error", "These figures are only of the trials before the error.");
    markProblems([...problems, ...(problems.some(problem => problem.file) ? [] : warnings)]);
    showButtons();
  },
});

function smallPrint() {
  const guesses = latest.assumptions.length;
  return (latest.differences && !latest.exact ? " Both sides play the same luck." : "") +
    (guesses > 0 ? ` It rests on ${counted(guesses, "assumed setting")}.` : "");
}

const method = () => latest.method + smallPrint();

export const resultFields = () =>
  [...choiceFields(), ...draftFields(), ...pinFields()];

export function runResults() {
  if (frame.state !== "stale") lastGood = latest;
  width = chartWidth(frame.room);
  progress.value = 0;
  frame.waiting();
  answer.command.expect();
  requests.start([...resultFields(), ["width", width]]);
  showChanges();
  showButtons();
}

/** Charts are drawn to size. Only an exact result is redrawn on a resize: a sampled one is scaled, not run again. */
export function refitResults() {
  if (latest?.exact && frame.state === "done" && chartWidth(frame.room) !== width) runResults();
}

/** After a reload, the pin takes the rules as they stand: with the unsaved edits only if it had some. */
export async function restorePin() {
  const { pin } = choices;
  if (!pin) return;
  pin.scenario = choices.scenario;
  Object.assign(pin, await ask("pin", [...choiceFields(pin), ...(pin.edited ? draftFields() : [])]).catch(() => {}));
}

function showButtons() {
  const stop = byId("stop");
  const stoppable = frame.state === "sampling" || frame.state === "stopped";
  if (!stoppable && frame.state !== "waiting" && document.activeElement === stop) byId("pin").focus();
  stop.hidden = !stoppable && document.activeElement !== stop;
  say(stop, frame.state === "stopped" ? "Run again" : "Stop");
  for (const id of ["pin", "save-overlay", "copy-command"]) byId(id).disabled = frame.state === "stale";
  say(byId("pin"), choices.pin ? "Pin this instead" : "Pin this result");
  byId("pin-bar").hidden = !choices.pin;
  const next = isCompared() ? "Now move a control, tick an overlay or edit a rule." : "The pinned rules don't have this scenario.";
  fill(byId("pin-text"), latest?.change ? [h("b", "Against the pinned result: "), latest.change] : [h("b", "Pinned. "), next]);
}

function showChanges() {
  const leaving = undo => () => {
    byId("tab-results").focus();
    undo();
  };
  const chip = (words, undo, aside = false) => {
    const text = aside ? `${words} (set aside: not in these rules)` : words;
    return h("button.set" + (aside ? ".aside" : ""), { "aria-label": `Undo ${text}`, onclick: leaving(undo) }, text);
  };
  const chips = [
    ...(choices.map ? [chip(`On the map ${choices.map.name}`, () => ((choices.map = null), changed()))] : []),
    ...choices.overlays.map(name => chip(`With ${name}`, () => tick(name, false), !hasOverlay(name))),
    ...[...choices.sets].map(([target, value]) => chip(inWords(target, value), () => unset([target]), isSetAside(target))),
  ];
  const undoAll = () => {
    Object.assign(choices, { overlays: [], map: null });
    unset([...choices.sets.keys()]);
  };
  fill(byId("changes"), chips.length > 0 ? chips : h("span.quiet", "Every setting is at its default."),
    chips.length > 1 && h("button.link", { onclick: leaving(undoAll) }, "Reset all"));
}

/** Says what the unsaved edits do, with a way to let through each one that is overridden. */
function showEdits(effects) {
  const next = JSON.stringify(effects);
  if (next === editsShown) return;
  editsShown = next;
  const button = (text, act) => h("button", { onclick: () => (byId("tab-results").focus(), act()) }, text);
  fill(frame.panel.querySelector(".edits"), effects.map(({ text, file, line, overlay, setting }) =>
    file || overlay || setting
      ? h("div.banner.warning",
        h("span", worded(text), " ", file && placeLink({ file, line })),
        overlay && button("Turn it off", () => tick(overlay, false)),
        setting && button("Use my default", () => unset([setting])))
      : h("p.quiet", text)));
}

byId("stop").onclick = () => {
  if (frame.state === "stopped") return runResults();
  if (frame.state !== "sampling") return;
  requests.stop();
  answer.command.show(latest.commandSoFar, latest.commandNote);
  frame.setStatus("stopped", "Stopped", method());
  showButtons();
};

byId("pin").onclick = async () => {
  const pin = { ...snapshot(), scenario: choices.scenario, edited: unsavedFiles().length > 0 };
  const compared = choices.pin !== null;
  const unmoved = JSON.stringify(resultFields());
  try {
    Object.assign(pin, await ask("pin", [...choiceFields(pin), ...draftFields()]));
  } catch (failure) {
    return frame.showProblems(failure.problems);
  }
  // The run on show is the pinned one, so it goes on unless something has changed meanwhile.
  const again = compared || unmoved !== JSON.stringify(resultFields());
  choices.pin = pin;
  if (again) changed();
  remember();
  showButtons();
};

byId("copy-command").onclick = () => answer.command.copy();

byId("unpin").onclick = () => {
  choices.pin = null;
  byId("tab-results").focus();
  changed();
};
