// One chart, with its table and its downloads. It is redrawn in place, so it keeps the focus.

import { fill, h, say, svg, table, toast } from "./dom.js";
import { download } from "./server.js";

const GAP = 16;
const PADDING = 34;
const LEAST_CARD = 440;
const WIDEST_CHART = 760;

/** How wide the charts in this grid will be, so that the server can draw them to size. */
export function chartWidth(room) {
  const columns = Math.max(1, Math.floor((room + GAP) / (LEAST_CARD + GAP)));
  const card = (room - GAP * (columns - 1)) / columns;
  return Math.round(Math.max(280, Math.min(WIDEST_CHART, card - PADDING)));
}

export class ChartCard {
  #title = h("h3");
  #lead = h("p.description");
  #picture = h("div.picture");
  #rows = h("div");
  #figures = h("details", { ontoggle: () => this.#fillTable() }, h("summary", "Table"), this.#rows);
  #chart;
  #fields;

  /** The fields tell the server which chart this is. */
  constructor(fields, tableOpen) {
    this.#fields = fields;
    this.#figures.open = tableOpen;
    const button = form =>
      h("button.link", { "aria-label": `Download this chart as ${form}`, onclick: () => this.#save(form.toLowerCase()) }, form);
    const files = h("div.files", "Download ", button("PNG"), button("SVG"));
    this.element = h("figure.card", this.#title, this.#lead, this.#picture, h("div.foot", this.#figures, files));
  }

  show(chart) {
    if (chart.svg !== this.#chart?.svg) fill(this.#picture, svg(chart.svg));
    this.#chart = chart;
    say(this.#title, chart.title);
    say(this.#lead, chart.lead);
    this.#fillTable();
  }

  #fillTable() {
    const { headings, rows, labelColumns, remark } = this.#chart;
    fill(this.#rows, this.#figures.open && [table(headings, rows, labelColumns), remark && h("p.quiet", remark)]);
  }

  #save(form) {
    const title = this.#chart.title;
    const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "chart";
    download("chart", [...this.#fields, ["title", title], ["form", form]], `${name}.${form}`)
      .catch(failure => toast(`No download: ${failure.message}.`));
  }
}
