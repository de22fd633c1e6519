// The Settings panel: a control for each input, param and ruling, in groups, with a filter.

import { changed, choices, nameOf, targetsOf } from "./choices.js";
import { byId, fill, h, matches } from "./dom.js";
import { field } from "./fields.js";

const FEW = 12;
const filter = byId("setting-filter");

let rows = [];
let groups = [];
let shape = "";
let aside = [];

/** For each target that is set: the value that it had before, and the other choices just then. */
const previous = new Map();
const values = new Map();

const others = target =>
  JSON.stringify([[...choices.sets].filter(([key]) => key !== target), choices.overlays]);

/** Going back to the earlier value unsets a setting, unless other choices changed: its default may depend on them. */
function choose(target, value) {
  // A whole list has taken in the entries that were set.
  const entries = value.startsWith("[") ? targetsOf(target).filter(other => other !== target) : [];
  entries.forEach(entry => choices.sets.delete(entry));
  if (entries.length > 0) previous.set(target, null);
  if (!choices.sets.has(target) && !previous.has(target)) {
    previous.set(target, { value: values.get(target), others: others(target) });
  }
  const before = previous.get(target);
  if (before?.value === value && before.others === others(target)) choices.sets.delete(target);
  else choices.sets.set(target, value);
  changed();
}

export function unset(targets) {
  targets.forEach(target => choices.sets.delete(target));
  changed();
}

const isOfScenario = control => control.kind === "input" || control.kind === "play";

/** Whether the rules lack what this setting names, so that it does nothing for now. */
export const isSetAside = target => aside.includes(target);

function valueInWords(control, value) {
  if (control.entries) return control.entries.map(entry => valueInWords(entry, entry.value)).join(", ") || "none";
  if (control.type === "bool") return { true: "Yes", false: "No" }[value] ?? value;
  return control.choices?.find(choice => choice.name === value)?.label ?? (value || "?");
}

const controlNamed = name => rows.find(row => row.control.name === name)?.control;

/** A setting in words, for a chip: "Models: 10". */
export function inWords(target, value) {
  const owner = controlNamed(target) ?? controlNamed(nameOf(target));
  const entry = owner?.entries?.find(one => one.name === target);
  const control = entry ?? (owner?.name === target ? owner : null);
  if (!control) return `${target} = ${value}`;
  const isCurrent = !control.entries || control.value === value;
  return `${owner.label}${entry ? ", " + entry.label : ""}: ${isCurrent ? valueInWords(control, value) : value}`;
}

function row(control) {
  const title = [
    h("span.name", { title: control.name }, control.label),
    control.kind === "ruling" && h("span.tag", "ruling"),
    control.assumed && h("span.tag.guess", { title: "The modeller's guess, not a rule" }, "assumed"),
  ];
  const { element, show } = field(control, title, choose);
  element.classList.add("control");
  return { control, element, show };
}

function build(controls) {
  const few = controls.length <= FEW;
  const focused = document.activeElement.id;
  const opened = new Set(groups.filter(group => group.opened).map(group => group.name));
  rows = controls.map(row);
  const groupOf = ({ control }) => (few && !isOfScenario(control) ? "Params and rulings" : control.group);
  groups = [...new Set(rows.map(groupOf))].map(name => {
    const own = rows.filter(one => groupOf(one) === name);
    const count = h("span.count");
    const size = h("span.size");
    const summary = h("summary", name, " ", count, size);
    const element = h("details.group", summary, own.map(one => one.element));
    const group = { name, rows: own, count, size, element, opened: few || name === "Inputs" || opened.has(name) };
    summary.onclick = () => (group.opened = !element.open);
    return group;
  });
  fill(byId("controls"), groups.map(group => group.element));
  filter.hidden = few;
  filter.placeholder = `Find among ${controls.length} settings`;
  if (few) filter.value = "";
  applyFilter();
  if (document.activeElement === document.body) byId(focused)?.focus();
}

function applyFilter() {
  const typed = filter.value.trim();
  for (const group of groups) {
    for (const { control, element } of group.rows) {
      element.hidden = !matches(`${control.name} ${control.description} ${group.name}`, typed);
    }
    const found = group.rows.filter(one => !one.element.hidden).length;
    group.size.textContent = typed ? `${found} of ${group.rows.length}` : found;
    group.element.hidden = found === 0;
    group.element.open = typed !== "" || group.opened;
  }
  byId("no-settings").hidden = groups.some(group => !group.element.hidden);
  byId("no-settings").textContent = typed
    ? "No setting matches."
    : "This scenario has nothing to set. Each input, param and ruling that it uses gets a control here.";
}

/** Controls are made again only when more than their values has changed, so they keep the focus. */
export function showControls(message) {
  aside = message.aside;
  // After a refusal the server has only the defaults, so a list or record that is set stays as it is.
  const kept = ({ name, entries }) => message.refused && entries && choices.sets.has(name) && controlNamed(name);
  const controls = message.controls.map(control => kept(control) || control);
  const next = JSON.stringify(controls, (key, value) => (key === "value" || key === "spare" ? undefined : value));
  const rebuilt = next !== shape;
  if (rebuilt) build(controls);
  shape = next;
  const valueOf = ({ name, value, entries }) => {
    if (!choices.sets.has(name)) previous.delete(name);
    values.set(name, value);
    if (entries) return entries.map(valueOf);
    return isSetAside(name) ? value : choices.sets.get(name) ?? value;
  };
  controls.forEach((control, i) => {
    if (rebuilt || control === message.controls[i]) rows[i].show(valueOf(control), control);
    rows[i].control = control;
  });
  markChanges();
}

export function markChanges() {
  const isSet = ({ control }) => (control.kind === "play" ? choices.sets.has(control.name) : targetsOf(control.name).some(target => !isSetAside(target)));
  rows.forEach(one => one.element.classList.toggle("changed", isSet(one)));
  groups.forEach(group => (group.count.textContent = group.rows.filter(isSet).length || ""));
  byId("set-count").textContent = choices.sets.size + choices.overlays.length || "";
}

filter.oninput = applyFilter;
