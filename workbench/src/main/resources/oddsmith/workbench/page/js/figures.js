// A run's figures, and a comparison's. The server has already worded and rounded each one.

import { h, opening, table } from "./dom.js";

const MOST_TILES = 8;
const MOST_DIFFERENCES = 10;
const MARKS = { higher: "▲", lower: "▼", same: "=" };

export function tiles({ figures, exact }) {
  const all = figures.filter(figure => figure.headline);
  // An enum's outcomes have their chart, so they are the first to make room.
  const headlines = all.length > MOST_TILES ? all.filter(figure => !figure.outcome).slice(0, MOST_TILES) : all;
  return h("dl.tiles", headlines.map(({ name, label, value, text, among }) => {
    const doubt = text.slice(value.length).trim();
    return h("div.tile", { "data-figure": name },
      h("dt", label),
      h("dd", h("b", value), " ", h("span", doubt || (exact ? "exact" : ""))),
      among && h("dd.quiet", among));
  }));
}

export function figureTable(figures) {
  return table(["Figure", "In commands", "Value"], figures.map(one => [one.label, h("code", one.name), one.text]), 2);
}

export function differenceTable(differences) {
  const verdict = ({ call, verdict }) =>
    h("span.verdict", { "data-call": call }, h("i", { "aria-hidden": true }, MARKS[call] ?? "?"), opening(verdict));
  const rows = differences.map(one => [one.label, one.before, one.after, h("b", one.change), verdict(one)]);
  const element = table(["Figure", "Before", "After", "Difference", "Verdict"], rows);
  element.classList.add("differences");
  // It has a narrow layout of its own.
  element.firstChild.classList.remove("crowded");
  return element;
}

export function comparison({ differences, leaders, untouched, onlyBefore, onlyAfter }) {
  const only = (side, names) => names.length > 0 && h("p.quiet", `Only ${side}: ${names.join(", ")}`);
  const shown = differences.length > MOST_DIFFERENCES ? leaders.slice(0, MOST_DIFFERENCES) : differences;
  return h("div.card",
    untouched && h("p", "This change leaves the scenario's rules just as they were."),
    differenceTable(shown),
    shown.length < differences.length &&
      h("p.quiet", `The clearest ${shown.length} of ${differences.length} figures, one from each report.`),
    only("before", onlyBefore),
    only("after", onlyAfter));
}
