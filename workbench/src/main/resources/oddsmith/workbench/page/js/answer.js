// A run's results: headline figures, the command, charts, every figure, and the small print.

import { ChartCard } from "./chart-card.js";
import { Command } from "./command.js";
import { fill, h, matches, say } from "./dom.js";
import { comparison, differenceTable, figureTable, tiles } from "./figures.js";

export class Answer {
  #sentence = h("p.answer-sentence");
  #headline = h("div");
  command = new Command();
  #grid = h("div.charts");
  #cards = [];
  #filter = h("input", { type: "search", placeholder: "Find a figure", "aria-label": "Find a figure" });
  #table = h("div");
  #all = h("details.fold", h("summary"), this.#filter, this.#table);
  #smallPrint = h("details.fold", h("summary"), h("div"));
  #results;
  #scratch;

  /** The scratch box has one figure, so it shows that one's table instead of a list of them. */
  constructor(element, scratch) {
    this.#scratch = scratch;
    this.#all.hidden = this.#smallPrint.hidden = true;
    this.#all.ontoggle = this.#filter.oninput = () => this.#fillTable();
    fill(element, this.#sentence, this.#headline, this.#grid, this.command.element, this.#all, this.#smallPrint);
  }

  show(results) {
    this.#results = results;
    say(this.#sentence, results.answer ?? "");
    fill(this.#headline, results.differences ? comparison(results) : tiles(results));
    this.#showCharts(results.charts);
    this.#all.hidden = this.#scratch;
    say(this.#all.firstChild, `Every figure (${(results.differences ?? results.figures).length})`);
    this.#fillTable();
    this.#showSmallPrint(results);
  }

  #showCharts(charts) {
    this.#cards.splice(charts.length).forEach(card => card.element.remove());
    charts.forEach((chart, place) => {
      if (!this.#cards[place]) {
        this.#cards[place] = new ChartCard([["chart", place], ...(this.#scratch ? [["dice", ""]] : [])], this.#scratch);
        this.#grid.append(this.#cards[place].element);
      }
      this.#cards[place].show(chart);
    });
  }

  #fillTable() {
    const { differences, figures } = this.#results;
    const rows = (differences ?? figures).filter(row => matches(`${row.label} ${row.name}`, this.#filter.value));
    fill(this.#table, this.#all.open && (differences ? differenceTable : figureTable)(rows));
  }

  #showSmallPrint({ assumptions, caveats }) {
    const list = (lead, items) => items.length > 0 && [h("h3", lead), h("ul", items.map(item => h("li", item)))];
    this.#smallPrint.hidden = assumptions.length + caveats.length === 0;
    say(this.#smallPrint.firstChild, `What these results rest on (${assumptions.length + caveats.length})`);
    fill(this.#smallPrint.lastChild, list("The modeller's guesses", assumptions), list("Caveats", caveats));
  }
}
