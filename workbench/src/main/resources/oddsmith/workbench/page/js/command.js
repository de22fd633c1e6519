// The command line that reproduces what is on show.

import { h, say, toast } from "./dom.js";

export class Command {
  #text = h("code");
  #note = h("p.quiet");
  #copy = h("button", { "aria-label": "Copy the command", onclick: () => this.copy() }, "Copy");
  #line = h("div.command", this.#text, this.#copy);
  element = h("div", this.#line, this.#note);

  constructor() {
    this.#line.hidden = true;
  }

  show({ command, commandNote }) {
    this.#line.hidden = !command;
    say(this.#text, command);
    say(this.#note, commandNote);
  }

  async copy() {
    if (this.#line.hidden) return toast(this.#note.textContent || "There is no result yet.");
    try {
      await navigator.clipboard.writeText(this.#text.textContent);
      toast(`Copied the command. ${this.#note.textContent}`);
    } catch {
      getSelection().selectAllChildren(this.#text);
      this.element.scrollIntoView();
      toast("The browser won't let the page copy. The command is selected for you.");
    }
  }
}
