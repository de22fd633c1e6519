// The widgets that have rows: settings with values to try, and figures with something said of each.

import { counted, fill, h } from "./dom.js";

/** A drop-down, with each run of items that share a group under its heading. */
export function menuOf(items) {
  const list = h("select");
  let holder = list;
  items.forEach(({ value, label, group }, place) => {
    if (group !== items[place - 1]?.group) holder = group ? list.appendChild(h("optgroup", { label: group })) : list;
    holder.append(new Option(label, value));
  });
  return list;
}

function chooser(items, value, label, choose) {
  const list = menuOf(items);
  list.value = value;
  list.setAttribute("aria-label", label);
  list.onchange = () => choose(list.value);
  return list;
}

function numberBox(holder, key, label, more, keep) {
  const box = h("input", { type: "number", required: true, value: holder[key], "aria-label": label, ...more });
  box.oninput = () => {
    holder[key] = box.value;
    keep();
  };
  return box;
}

/**
 * What both widgets share. `fresh` makes a new row's state, `parts` the controls of one, and `note` a line under them all.
 * The controls call `keep` after a change, or `redraw` if the change makes other controls.
 */
function rows({ details: { least, most, empty } }, states, kept, { adding, fresh, parts, note }) {
  const element = h("div.rows");
  const under = h("span.quiet");
  const keep = () => {
    fill(under, states.length === 0 ? empty : note?.());
    kept(states);
  };
  function redraw(row, control = 0) {
    draw();
    keep();
    (element.children[row] ?? element.lastChild).querySelectorAll("select, button")[control]?.focus();
  }
  function draw() {
    const remove = place =>
      h("button.link", { type: "button", onclick: () => (states.splice(place, 1), redraw(place)) }, "Remove");
    const add = h("button.link.add", { type: "button", onclick: () => redraw(states.push(fresh()) - 1) }, adding);
    fill(under, states.length === 0 ? empty : note?.());
    fill(element,
      states.map((state, place) => h("div.row", parts(state, keep, control => redraw(place, control)), states.length > least && remove(place))),
      h("div.row", under, states.length < most && add));
  }
  draw();
  return element;
}

/** A row's state is a copy of its item, with the designer's values in place of the usual ones. */
export function varied(field, given, kept) {
  const { items } = field.details;
  const usual = value => structuredClone(items.find(item => item.value === value));
  const stillOffered = row => items.some(({ value, members }) =>
    value === row?.value && JSON.stringify(members) === JSON.stringify(row.members));
  const offered = all => all.map(row => (typeof row === "string" ? usual(row) : row)).filter(stillOffered);
  const states = offered(given).length >= field.details.least ? offered(given) : offered(field.details.value);
  const size = ({ run, picked }) => (run ? Math.max(0, Math.floor((run.to - run.from) / run.step) + 1) || 0 : picked.length);

  const tick = (state, { value, label }, keep) => {
    const box = h("input", { type: "checkbox", value, checked: state.picked.includes(value), required: state.picked.length === 0 });
    box.onchange = () => {
      const boxes = [...box.closest(".ticks").querySelectorAll("input")];
      state.picked = boxes.filter(one => one.checked).map(one => one.value);
      boxes.forEach(one => (one.required = state.picked.length === 0));
      keep();
    };
    return h("label.option", box, label);
  };
  const all = (state, redraw) => state.members.length > 4 && h("button.link", {
    type: "button",
    onclick() {
      state.picked = state.picked.length < state.members.length ? state.members.map(member => member.value) : [];
      redraw(1);
    },
  }, "All or none");

  const element = rows(field, states, kept, {
    adding: "Add a setting",
    fresh: () => usual((items.find(item => states.every(row => row.value !== item.value)) ?? items[0]).value),
    note: () => field.details.counted && `That makes ${counted(states.reduce((cases, row) => cases * size(row), 1), "case")}.`,
    parts: (state, keep, redraw) => [
      chooser(items, state.value, "Setting", value => (Object.assign(state, { run: undefined }, usual(value)), redraw())),
      state.run
        ? h("span.numbers", h("label", "from ", numberBox(state.run, "from", "From", {}, keep)),
          h("label", "to ", numberBox(state.run, "to", "To", {}, keep)),
          h("label", "by ", numberBox(state.run, "step", "In steps of", { min: 1 }, keep)))
        : h("span.ticks", state.members.map(member => tick(state, member, keep)), all(state, redraw)),
    ],
  });
  const values = ({ run, picked }) =>
    run ? `${Number(run.from)}..${Number(run.to)}${Number(run.step) === 1 ? "" : ":" + Number(run.step)}` : picked.join(",");
  return { element, answers: () => states.map(row => `${row.value}=${values(row)}`) };
}

/** A row's state is a `subject`, the `pattern` of a relation, and its numbers `a` and `b`. */
export function tests(field, given, kept) {
  const { items, relations } = field.details;
  const unitOf = ({ subject }) => items.find(item => item.value === subject).unit;
  const offered = all => structuredClone(all).filter(row => items.some(item => item.value === row.subject));
  const states = offered(given).length === given.length ? offered(given) : offered(field.details.value);
  const ways = relations.map(({ label, pattern }) => ({ label, value: pattern, group: "" }));

  const element = rows(field, states, kept, {
    adding: field.name === "target" ? "Add a target of my own" : "Add a condition",
    fresh: () => ({ subject: items[0].value, pattern: relations[0].pattern, a: items[0].unit === "%" ? "50" : "1", b: "" }),
    parts(state, keep, redraw) {
      const unit = unitOf(state);
      const box = (key, lead) => state.pattern.includes(`{${key}}`) &&
        h("label", lead, numberBox(state, key, lead ? "Upper end" : "Number", { step: "any" }, keep), unit && " " + unit);
      return [
        chooser(items, state.subject, "Figure", subject => ((state.subject = subject), redraw())),
        unit !== undefined && h("span.numbers",
          chooser(ways, state.pattern, "Test", pattern => ((state.pattern = pattern), redraw(1))), box("a", ""), box("b", "and ")),
      ];
    },
  });
  const written = row => {
    const unit = unitOf(row);
    const words = { m: row.subject, a: row.a + unit, b: row.b + unit };
    return unit === undefined ? row.subject : row.pattern.replace(/\{(.)\}/g, (whole, key) => words[key]);
  };
  return { element, answers: () => states.map(written) };
}
