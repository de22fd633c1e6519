// What the three panels on the right share: a title, a status line, and problems.

import { byId, fill, h, say } from "./dom.js";
import { problemNotes } from "./problems.js";

const MOST_PROBLEMS = 3;

/** A quick answer comes within this, so nothing flickers. The style sheet waits as long. */
const QUICK_MILLIS = 300;

export class PanelFrame {
  #shown = false;
  #slow = null;

  constructor(id) {
    this.panel = byId(id);
    this.answer = this.panel.querySelector(".answer");
  }

  /** One of waiting, sampling, stopped, done and stale. The style sheet dims what is out of date. */
  get state() {
    return this.panel.dataset.state;
  }

  /** The room that the answer has, even while its panel is hidden. */
  get room() {
    return this.panel.parentElement.clientWidth - 2 * parseFloat(getComputedStyle(this.panel).paddingLeft) - 16;
  }

  waiting() {
    if (this.state !== "stale") this.panel.dataset.state = "waiting";
    if (!this.#shown) this.setStatus(this.state, "Working", "");
    else this.#slow ??= setTimeout(() => this.#disown(), QUICK_MILLIS);
  }

  #disown() {
    this.#slow = null;
    if (this.state === "waiting") this.setStatus("waiting", "Working", "This is from before your latest change.");
  }

  showing(title) {
    this.#shown = true;
    say(this.panel.querySelector("h2"), title);
    this.showProblems([]);
  }

  setStatus(state, badge, text) {
    clearTimeout(this.#slow);
    this.#slow = null;
    this.panel.dataset.state = state;
    const status = this.panel.querySelector(".status");
    // A screen reader announces only the final status, not each update.
    status.setAttribute("aria-busy", state === "sampling");
    const rest = text.startsWith(badge) ? text.slice(badge.length) : " " + text;
    if (status.textContent !== badge + rest) fill(status, h("span.badge", { "data-kind": badge }, badge), rest);
  }

  /** Marks the run as finished, and keeps its status line. */
  settle() {
    this.panel.dataset.state = "done";
    this.panel.querySelector(".status").setAttribute("aria-busy", false);
  }

  fail(problems) {
    if (this.#shown) this.setStatus("stale", "Stale", "This is the last good result. It doesn't show your latest change.");
    else this.setStatus("stale", "Error", "There are no results until this is mended.");
    this.showProblems(problems);
  }

  showProblems(problems) {
    const more = problems.length - MOST_PROBLEMS;
    fill(this.panel.querySelector(".problems"),
      problemNotes(problems.slice(0, MOST_PROBLEMS)),
      more > 0 && h("details", h("summary", `${more} more`), problemNotes(problems.slice(MOST_PROBLEMS))));
  }
}

export const methodBadge = results => (results.exact ? "Exact" : "Sampled");
