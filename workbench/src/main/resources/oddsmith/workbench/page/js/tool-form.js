// A tool's form, built from the fields that the server describes.
// A widget takes its field, its state and `keep`, which it calls with each new state. It gives its
// `element` and `answers`, the values to send.

import { fill, h, number } from "./dom.js";
import { menuOf, tests, varied } from "./tool-rows.js";

const OTHER = "\0";

const WIDGETS = { menu, text: box("text"), number: box("number"), lines, file, varied, tests };

function menu({ details: { items, example } }, state, keep) {
  const list = menuOf(example ? [...items, { value: OTHER, label: "Something else…", group: "" }] : items);
  const own = h("input.code", { type: "text", placeholder: example ?? "", spellcheck: false, "aria-label": "Your own" });
  if (items.some(item => item.value === state)) list.value = state;
  else if (example && state) [list.value, own.value] = [OTHER, state];
  const answers = () => [list.value === OTHER ? own.value : list.value];
  const show = () => (own.hidden = list.value !== OTHER);
  show();
  list.onchange = own.oninput = () => (show(), keep(answers()[0]));
  return { element: h("div.row", list, own), answers };
}

function typed(input, { details }, state, keep) {
  Object.assign(input, { value: state ?? "", placeholder: details.example ?? "", spellcheck: false, autocomplete: "off" });
  input.oninput = () => keep(input.value);
  return { element: input, answers: () => [input.value] };
}

function box(type) {
  return (...given) => typed(h("input", { type, min: 0 }), ...given);
}

function lines(...given) {
  return typed(h("textarea.code", { rows: 9, wrap: "off" }), ...given);
}

/** Its state is the file's name and its bytes in base 64. */
function file({ name, details: { most } }, state, keep) {
  const input = h("input", { type: "file" });
  const chosen = h("span.quiet", state && `Using ${state.name}`);
  input.onchange = () => {
    const [picked] = input.files;
    if (!picked) return;
    fill(chosen, picked.size > most ? `${picked.name} is larger than the limit of ${number(most)} bytes.` : "");
    keep((state = null));
    if (picked.size > most) return;
    const reader = new FileReader();
    reader.onload = () => {
      fill(chosen, `Using ${picked.name}`);
      keep((state = { name: picked.name, bytes: reader.result.split(",")[1] ?? "" }));
    };
    reader.onerror = () => fill(chosen, `${picked.name} can't be read.`);
    reader.readAsDataURL(picked);
  };
  // Otherwise choosing the same file again, once it has been mended, would be no change.
  input.onclick = () => (input.value = "");
  return {
    element: h("div.row", input, chosen),
    answers: () => (state ? [state.name] : []),
    more: () => (state ? [[name + "-bytes", state.bytes]] : []),
  };
}

export class ToolForm {
  #main = h("div.fields");
  #rare = h("div.fields");
  #fold = h("details", h("summary", "More options"), this.#rare);
  element = h("div", this.#main, this.#fold);
  #onChange;
  #fields = [];
  #lines = [];
  #scenario = null;

  /** What the designer has chosen, by field. The other fields follow the server's defaults. */
  #states = new Map();

  constructor(onChange) {
    this.#onChange = onChange;
  }

  show(fields, scenario) {
    if (scenario !== this.#scenario) {
      this.#fields.filter(field => field.details.items && field.name !== "source").forEach(({ name }) => this.#states.delete(name));
    } else if (JSON.stringify(fields) === JSON.stringify(this.#fields)) {
      return;
    }
    this.#scenario = scenario;
    this.#fields = fields;
    this.#build();
  }

  /** Fills in some fields, and shows them. */
  take(answers) {
    Object.entries(answers).forEach(([name, value]) => this.#states.set(name, value));
    this.#fold.open ||= this.#fields.some(({ name, details }) => details.folded && answers[name]);
    this.#build();
  }

  #build() {
    this.#lines = this.#fields.map(field => this.#line(field));
    const part = folded => this.#lines.filter(line => Boolean(line.field.details.folded) === folded).map(line => line.row);
    fill(this.#main, part(false));
    fill(this.#rare, part(true));
    this.#fold.hidden = part(true).length === 0;
    this.element.hidden = this.#lines.length === 0;
    this.#showWanted();
  }

  #line(field) {
    const { name, label, details } = field;
    const widget = WIDGETS[field.kind](field, this.#states.get(name) ?? details.value, state => {
      this.#states.set(name, state);
      this.#showWanted();
      this.#onChange();
    });
    const first = widget.element.matches("input, textarea") ? widget.element : widget.element.querySelector("select, input");
    if (first && !first.hasAttribute("aria-label")) first.setAttribute("aria-label", label);
    const row = h("div.field", { "data-field": name, role: "group", "aria-label": label },
      h("span.label", label), h("div", widget.element, details.hint && h("p.quiet", details.hint)));
    return { field, row, ...widget };
  }

  #showWanted() {
    for (const { field, row } of this.#lines) {
      const [menuName, value] = field.details.when ?? [];
      row.hidden = Boolean(menuName) && this.#lines.find(line => line.field.name === menuName).answers()[0] !== value;
    }
  }

  /** As the server takes them. */
  fields() {
    return this.#lines.filter(line => !line.row.hidden)
      .flatMap(({ field, answers, more }) => [...answers().map(answer => [field.name, answer]), ...(more?.() ?? [])]);
  }

  written() {
    return JSON.stringify(this.fields());
  }
}
