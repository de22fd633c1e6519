// The widget for each type of setting. Each gives its `element`, and `show` for a new value.

import { h, showIn, takeFrom } from "./dom.js";

const MOST_SLIDER_STEPS = 2000;

/** The tables that are unfolded, which stay so when the controls are made again. */
const unfolded = new Set();

/** `title` is the setting's name as shown, and `choose` takes a target and its new value. */
export function field(control, title, choose) {
  const make = control.kind === "ruling" ? readings : WIDGETS[control.type];
  return make(control, title, choose);
}

const WIDGETS = { int: amount, bool: toggle, choice: menu, table: entries, text: freeText };

const idOf = control => "set-" + control.name;

function line(control, title, input) {
  input.id = idOf(control);
  return h("div.line", h("label", { htmlFor: input.id }, title), input);
}

const described = control => control.description && h("p.description", control.description);

function amount(control, title, choose) {
  const bounds = "low" in control ? { min: control.low, max: control.high } : {};
  const box = h("input", { type: "number", required: true, ...bounds });
  const slider = control.kind && control.high - control.low <= MOST_SLIDER_STEPS &&
    h("input", { type: "range", id: "slide-" + control.name, "aria-label": control.label, ...bounds });
  const pick = value => {
    if (slider && value) slider.value = value;
    choose(control.name, takeFrom(box, value));
  };
  // Even a number that will be refused is sent, so that no figures pass for those of the box.
  box.oninput = () => pick(box.value && String(box.valueAsNumber));
  if (slider) {
    slider.oninput = () => pick((box.value = slider.value));
    // The box takes the same arrow keys, so one stop is enough for the keyboard.
    slider.tabIndex = -1;
  }
  return {
    element: h("div", line(control, title, box), described(control), slider),
    show(value) {
      showIn(box, value);
      if (slider) slider.value = value;
    },
  };
}

function toggle(control, title, choose) {
  const box = h("input.switch", { type: "checkbox" });
  box.onchange = () => choose(control.name, String(box.checked));
  return {
    element: h("div", line(control, title, box), described(control)),
    show: value => (box.checked = value === "true"),
  };
}

function menu(control, title, choose) {
  const list = h("select", control.choices.map(choice => new Option(choice.label, choice.name)));
  list.onchange = () => choose(control.name, list.value);
  return {
    element: h("div", line(control, title, list), described(control)),
    show: value => (list.value = value),
  };
}

function readings(control, title, choose) {
  const buttons = control.choices.map(choice =>
    h("input", { type: "radio", name: idOf(control), value: choice.name, onchange: () => choose(control.name, choice.name) }));
  const labels = control.choices.map((choice, i) =>
    h("label.option", buttons[i], h("span", choice.description || choice.label)));
  return {
    element: h("fieldset", h("legend", title), described(control), labels),
    show: value => buttons.forEach(button => (button.checked = button.value === value)),
  };
}

/** A table, list or record as the rules write it. Each value is a text, or a list of its own parts. */
function written({ marks, entries }, values) {
  const part = (value, i) => (entries[i]?.lead ?? "") + (Array.isArray(value) ? written(entries[i], value) : value);
  return marks[0] + values.map(part).join(", ") + marks[1];
}

function entries(control, title, choose) {
  let values = [];
  let { spare } = control;
  const chooseAll = all => choose(control.name, written(control, all));
  const parts = control.entries.map((entry, i) => field(entry, entry.label, (target, value) => {
    values[i] = value;
    if (entry.settable) choose(target, value);
    else chooseAll(values);
  }));
  const resizer = (verb, text, possible, resized) => h("button", {
    id: `${verb}-${control.name}`,
    "aria-disabled": !possible,
    onclick: () => possible && chooseAll(resized()),
  }, text);
  const resizers = "capacity" in control && h("div.toolbar",
    resizer("add", "Add one", parts.length < control.capacity, () => [...values, spare]),
    resizer("remove", "Remove the last", parts.length > 0, () => values.slice(0, -1)));
  const summary = h("summary", parts.length === 1 ? "1 entry" : `${parts.length} entries`);
  const list = h("details.entries", { open: unfolded.has(control.name) }, summary, parts.map(part => part.element), resizers);
  list.ontoggle = () => (list.open ? unfolded.add(control.name) : unfolded.delete(control.name));
  return {
    element: h("fieldset", h("legend", title), described(control), list),
    show(next, latest) {
      [values, spare] = [next, latest.spare];
      parts.forEach((part, i) => part.show(values[i], latest.entries[i]));
    },
  };
}

function freeText(control, title, choose) {
  const box = h("input.code", { type: "text", spellcheck: false });
  box.oninput = () => choose(control.name, takeFrom(box, box.value.trim()));
  return {
    element: h("div.wide", line(control, title, box), described(control)),
    show: value => showIn(box, value),
  };
}
