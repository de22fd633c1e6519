// The buttons that act on a tool's result. One that changes the page's choices turns into its own Undo.

import { changed, choices } from "./choices.js";
import { fill, h, toast } from "./dom.js";
import { openFile } from "./drafts.js";
import { madeEditable } from "./pack.js";

/** Each makes a change, and gives what tests that it still stands and what takes it back. */
const CHANGES = {
  set(values) {
    const before = Object.keys(values).map(target => [target, choices.sets.get(target)]);
    for (const [target, value] of Object.entries(values)) {
      // The last setting wins, and an entry must win over its whole table.
      choices.sets.delete(target);
      choices.sets.set(target, value);
    }
    const holds = target => choices.sets.get(target) === values[target];
    return {
      stands: () => Object.keys(values).some(holds),
      undo: () => before.filter(([target]) => holds(target))
        .forEach(([target, was]) => (was === undefined ? choices.sets.delete(target) : choices.sets.set(target, was))),
    };
  },
  map({ name, text }) {
    const before = choices.map;
    choices.map = { name, text };
    return { stands: () => choices.map?.text === text, undo: () => (choices.map = before) };
  },
};

/** It becomes an unsaved edit, which the editor's own Undo and Revert take back. */
async function add({ file, text }) {
  if (!(await madeEditable("A bundled pack is read-only, so a new chart needs a copy of it."))) return;
  const { doc } = await openFile(file);
  const gap = doc.getValue().endsWith("\n") ? "\n" : "\n\n";
  const line = doc.lineCount() + gap.length;
  doc.replaceRange(gap + text, { line: doc.lineCount(), ch: 0 });
  document.dispatchEvent(new CustomEvent("open-rules", { detail: { file, line } }));
  changed();
  toast(`Added to the end of ${file}. Press Save to keep it.`);
}

export class ToolActions {
  element = h("div.toolbar.actions");
  #actions = [];
  #applied = null;
  #again;
  #onChange;

  /** `again` takes new answers for the form. */
  constructor(again, onChange) {
    this.#again = again;
    this.#onChange = onChange;
  }

  show(actions) {
    this.#actions = actions;
    this.#applied = null;
    fill(this.element, actions.map((action, place) =>
      h(place === 0 && action.kind !== "answer" ? "button.primary" : "button", { onclick: () => this.#act(action) }, action.label)));
  }

  /** Whether the page differs from the result only by a change that was made here. */
  accountFor(basis) {
    if (!this.#applied?.stands() || basis === null) return false;
    return (this.#applied.basis ??= basis) === basis;
  }

  /** A stale result can't be acted on, but what was applied can always be undone. */
  enable(fresh) {
    this.#actions.forEach((action, place) => {
      const button = this.element.children[place];
      const undoes = this.#undoes(action);
      button.textContent = undoes ? (this.#actions.length > 1 ? `Undo “${action.label}”` : "Undo") : action.label;
      button.setAttribute("aria-disabled", !fresh && !undoes);
    });
  }

  #undoes(action) {
    return this.#applied?.action === action && this.#applied.stands();
  }

  #act(action) {
    if (this.element.children[this.#actions.indexOf(action)].getAttribute("aria-disabled") === "true") return;
    if (action.kind === "answer") return this.#again(action.values);
    if (action.kind === "add") return add(action.values).catch(failure => toast(`Not added: ${failure.message.replaceAll("`", "")}.`));
    const undoes = this.#undoes(action);
    if (this.#applied?.stands()) this.#applied.undo();
    this.#applied = undoes ? null : { action, ...CHANGES[action.kind](action.values) };
    changed();
    this.#onChange();
  }
}
