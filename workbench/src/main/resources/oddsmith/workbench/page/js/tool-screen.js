// One tool: its form, its job, and its last result. A page runs one job at a time.

import { chartWidth } from "./chart-card.js";
import { choiceFields } from "./choices.js";
import { Command } from "./command.js";
import { documentBlocks } from "./document.js";
import { byId, fill, h, say, svg, toast } from "./dom.js";
import { draftFields } from "./drafts.js";
import { problemNotes, worded } from "./problems.js";
import { RequestQueue, ask, download, ignoreIfUnreachable } from "./server.js";
import { ToolActions } from "./tool-actions.js";
import { ToolForm } from "./tool-form.js";

const MOST_PROBLEMS = 8;
const PANEL_PADDING = 48;
const CARD_PADDING = 34;
const WIDEST_CHART = 760;

let working = null;

export class ToolScreen {
  /** Why the tool is of no use for this scenario, if it isn't. */
  obstacle = "";
  #form = new ToolForm(() => this.#showState());
  #actions = new ToolActions(answers => this.#again(answers), () => this.#showState());
  #command = new Command();
  #start = h("button.primary.start");
  #stop = h("button.stop", { type: "button", onclick: () => this.#askToStop() }, "Stop");
  #progress = h("progress", { "aria-label": "This step of the work" });
  #status = h("p.status", { role: "status" });
  #clock = h("span.quiet");
  #why = h("p.banner", "Getting the form ready…");
  #entry = h("form.card.tool-form", this.#form.element, h("div.toolbar.go", this.#start, this.#stop, this.#progress, this.#clock));
  #problems = h("div.problems", { role: "alert" });
  #files = h("div.toolbar.downloads");
  #outcome = h("div.outcome", this.#actions.element, this.#files);
  #body = h("div.document");
  #answer = h("div.answer", this.#body, this.#command.element);
  #onState;

  /** What the page's choices come to now: null while they have an error, and undefined until the server has said. */
  #basis;
  #result = null;
  #asked = "";
  #job = null;
  #ending = "";

  #requests = new RequestQueue("tool", {
    progress: ({ part }) => this.#showProgress(part),
    result: result => this.#show(result),
    stopped: () => this.#end("You stopped it."),
    cancelled: () => this.#end("It was stopped."),
    failure: problems => {
      fill(this.#problems, problemNotes(problems.slice(0, MOST_PROBLEMS)));
      this.#end("");
    },
  });

  constructor(card, onState) {
    this.card = card;
    this.#onState = onState;
    say(this.#start, card.verb);
    this.#entry.hidden = true;
    this.#entry.onsubmit = event => {
      event.preventDefault();
      this.#run();
    };
    this.element = h("div.tool", { id: "tool-" + card.name },
      h("div", h("h2", { tabIndex: -1 }, card.title), h("p.description", card.lead)),
      this.#why, this.#entry, this.#problems, this.#status, this.#outcome, this.#answer);
  }

  /** For the menu. */
  get badge() {
    return this.#job ? "Working" : "";
  }

  follow(basis) {
    this.#basis = basis;
    this.#showState();
  }

  showForm({ fields = [], obstacle = "" }, scenario) {
    this.obstacle = obstacle;
    this.#form.show(fields, scenario);
    fill(this.#why, obstacle && h("span", worded(obstacle + ".")));
    this.#why.hidden = !obstacle;
    this.#entry.hidden = Boolean(obstacle) && !this.#job;
    this.#showState();
  }

  #run() {
    if (working && working !== this) working.#abandon(`It was stopped when you started “${this.card.title}”.`);
    working = this;
    this.#job = { began: Date.now(), asked: this.#form.written(), heard: false, stopping: false };
    this.#progress.removeAttribute("value");
    say(this.#clock, "");
    fill(this.#problems);
    const room = byId("tools").clientWidth - PANEL_PADDING;
    const widths = [["width", chartWidth(room)], ["whole-width", Math.max(chartWidth(room), Math.min(room - CARD_PADDING, WIDEST_CHART))]];
    this.#requests.start([...choiceFields(), ...draftFields(), ["tool", this.card.name], ...widths, ...this.#form.fields()]);
    this.#showState();
    this.#onState();
  }

  #again(answers) {
    this.#form.take(answers);
    this.#run();
  }

  #showProgress(part) {
    if (!this.#job) return;
    this.#job.heard = true;
    if (part > 0 && part < 1) this.#progress.value = part;
    else this.#progress.removeAttribute("value");
    const seconds = Math.floor((Date.now() - this.#job.began) / 1000);
    say(this.#clock, seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`);
  }

  /** A job that has begun is asked, since it may have a best so far. A second press doesn't wait. */
  #askToStop() {
    if (!this.#job.heard || this.#job.stopping) return this.#abandon("You stopped it.");
    this.#job.stopping = true;
    ask("tool-stop").catch(ignoreIfUnreachable);
    this.#showState();
  }

  #abandon(why) {
    this.#requests.stop();
    this.#end(why);
  }

  #end(why) {
    if (!this.#job) return;
    if (document.activeElement === this.#stop) this.#start.focus();
    if (working === this) working = null;
    this.#job = null;
    this.#ending = why;
    this.#showState();
    this.#onState();
  }

  #show(result) {
    if (this.#requests.superseded || !this.#job) return;
    this.#result = result;
    this.#asked = this.#job.asked;
    const which = [["tool", this.card.name], ["result", result.serial]];
    const save = ({ name }) =>
      download("tool-file", [...which, ["file", name]], name).catch(failure => toast(`No download: ${failure.message}.`));
    fill(this.#files, result.downloads.length > 0 && h("span.quiet", "Download"),
      result.downloads.map(file => h(file.wanted ? "button.primary" : "button.link", { onclick: () => save(file) }, file.label)));
    fill(this.#body, documentBlocks(result, which), result.picture && h("div.card.picture", svg(result.picture)));
    this.#actions.show(result.actions);
    // The answers to a question come after it.
    const asks = result.actions.length > 0 && result.actions.every(action => action.kind === "answer");
    if (asks) this.#body.after(this.#outcome);
    else this.#answer.before(this.#outcome);
    this.#command.show(result.command, result.commandNote);
    this.#end("");
    result.downloads.filter(file => file.wanted).forEach(save);
    if (this.#status.getBoundingClientRect().top > innerHeight * 0.7) this.#status.scrollIntoView({ block: "start" });
  }

  /** The state, a badge and a sentence. */
  #state() {
    if (this.#job) return ["waiting", "Working", this.#job.stopping ? "Stopping…" : "You can look at other tabs meanwhile."];
    if (!this.#result) return ["done", this.#ending && "Stopped", this.#ending];
    const again = `Press “${this.card.verb}” again.`;
    if (this.#basis === undefined) return ["waiting", "", ""];
    if (this.#actions.accountFor(this.#basis)) return ["done", "Applied", "Every tab now shows the game with this change."];
    if (this.#basis !== this.#result.basis) return ["stale", "Stale", `The rules or settings have changed since. ${again}`];
    if (this.#asked !== this.#form.written()) return ["stale", "Stale", `${this.#ending} This answers the form as it was before. ${again}`];
    return ["done", "", ""];
  }

  #showState() {
    const [state, badge, text] = this.#state();
    this.element.dataset.state = state;
    if (this.#status.textContent !== (badge && `${badge} ${text.trim()}`)) {
      fill(this.#status, badge && [h("span.badge", { "data-kind": badge }, badge), " " + text.trim()]);
    }
    this.#stop.hidden = this.#progress.hidden = this.#clock.hidden = !this.#job;
    this.#answer.hidden = !this.#result;
    this.#actions.enable(state === "done");
  }
}
