// A document that a command made, such as a report, laid out in the page.

import { ChartCard } from "./chart-card.js";
import { h, table } from "./dom.js";

/** Text, with what it has in backticks shown as code. */
const prose = text => text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));

/** Each takes a block, and the charts by their places. */
const BLOCKS = {
  paragraph: ({ lines }) => h("div", lines.map(line => h("p", prose(line)))),
  bullets: ({ title, items }) => h("div", title && h("h4", title), h("ul", items.map(item => h("li", prose(item))))),
  verbatim: ({ text }) => h("pre", text),
  table({ title, lead, folded, span, headings, numeric, rows, remark }) {
    const parts = [lead, span].filter(Boolean).map(text => h("p.quiet", prose(text)));
    const grid = table(headings, rows);
    grid.querySelectorAll("th, td").forEach(cell => cell.classList.toggle("figure", numeric[cell.cellIndex]));
    parts.push(grid, remark && h("p.quiet", remark));
    return folded ? h("details", h("summary", title), parts) : h("div", title && h("h4", title), parts);
  },
  finding: ({ tone, label, headline, detail, chart }, charts) =>
    h("div.finding", { "data-tone": tone },
      h("p.tone", label),
      h("p", h("strong", prose(headline)), " ", prose(detail), " ",
        chart >= 0 && h("button.link", { onclick: () => reveal(charts.get(chart)) }, "See the chart"))),
};

function reveal(chart) {
  chart.tabIndex = -1;
  chart.focus({ preventScroll: true });
  chart.scrollIntoView({ block: "center" });
}

/** `which` tells the server whose charts these are, for downloading them. */
export function documentBlocks({ title, opening, sections }, which) {
  const charts = new Map();

  function chartCard({ place, chart, note, whole }) {
    const card = new ChartCard([...which, ["chart", place]], false);
    card.show(chart);
    card.element.querySelector(".foot").before(h("p.quiet.method", note));
    card.element.classList.toggle("whole", whole);
    charts.set(place, card.element);
    return card.element;
  }

  /** Charts stand in a grid, and each run of other blocks shares a card. */
  function laidOut(blocks) {
    const groups = [];
    blocks.forEach((block, place) => {
      const isChart = block.kind === "chart";
      if (place === 0 || isChart !== (blocks[place - 1].kind === "chart")) groups.push(h(isChart ? "div.charts" : "div.card.text"));
      groups.at(-1).append(isChart ? chartCard(block) : BLOCKS[block.kind](block, charts));
    });
    return groups;
  }

  const section = ({ title: heading, folded, blocks }) =>
    folded ? h("details.fold", h("summary", heading), laidOut(blocks)) : blocks.length > 0 && h("section", h("h3", heading), laidOut(blocks));
  return [title && h("h3", title), ...laidOut(opening), ...sections.map(section)];
}
