// One question: its controls, the answer in a sentence, a chart, and the same figures as a table.

import { h, render } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { chart, swatch } from "./chart.js";

/**
 * @import { Plot, Series } from "./chart.js"
 * @import { Asked, Control } from "./controls.js"
 * @typedef {{says: string, policy: string, plot: Plot}} Answer
 *
 * @typedef {object} Question
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {Control[]} controls
 * @property {(asked: Asked) => Promise<Answer>} answer
 */

// Long enough that a dragged slider stays within the server's limit on requests.
const PAUSE_MS = 120;

/**
 * A section that draws itself again as its controls move.
 * @param {Question} question
 */
export function panel(question) {
  const made = (/** @type {HTMLElement} */ section) => new Panel(question, section).refresh();
  return h("section.question", {
    id: question.id,
    "aria-labelledby": `${question.id}-title`,
    made,
  });
}

class Panel {
  /** @type {Answer | undefined} */
  answer;
  refusal = "";
  column = 0;
  width = 0;
  working = false;

  /**
   * @param {Question} question
   * @param {HTMLElement} section
   */
  constructor(question, section) {
    this.question = question;
    this.section = section;
    /** @type {Asked} */
    this.asked = Object.fromEntries(question.controls.map(({ name, start }) => [name, `${start}`]));
  }

  /** Ask, and ask again for as long as the controls moved in the meantime. */
  async refresh() {
    this.draw();
    if (this.working) return;
    this.working = true;
    for (let asked; asked !== this.asked;) {
      asked = this.asked;
      await Promise.all([this.ask(asked), new Promise((done) => setTimeout(done, PAUSE_MS))]);
    }
    this.working = false;
  }

  /** @param {Asked} asked */
  async ask(asked) {
    try {
      this.answer = await this.question.answer(asked);
      [this.refusal, this.column] = ["", this.answer.plot.marked];
    } catch (error) {
      this.refusal = /** @type {Error} */ (error).message;
    }
    this.draw();
  }

  /** @param {Event} event */
  changed = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const read = () => /** @type {Asked} */ (Object.fromEntries(new FormData(form)));
    // Drawing may shorten one slider to suit another, and so move it.
    this.asked = read();
    this.draw();
    this.asked = read();
    this.refresh();
  };

  /** @param {HTMLElement} canvas */
  measure = (canvas) => {
    new ResizeObserver(() => {
      this.width = canvas.clientWidth;
      // Drawing changes the height, which an observer may not do in its own callback.
      requestAnimationFrame(() => this.draw());
    }).observe(canvas);
  };

  /** @param {number} column */
  point = (column) => {
    if (column === this.column) return;
    this.column = column;
    this.draw();
  };

  draw() {
    const { id, game, title, controls } = this.question;
    const says = this.refusal || (this.answer?.says ?? msg("Working it out…"));
    const plot = this.refusal ? undefined : this.answer?.plot;
    render(
      this.section,
      h("header", null, h("p.tag", null, game), h("h2", { id: `${id}-title` }, title)),
      h(
        "form",
        { oninput: this.changed, onsubmit: this.changed },
        controls.map((control) => control.view(this.asked)),
      ),
      h(
        "div.answer",
        null,
        h(
          "div.chart",
          { made: this.measure },
          plot && this.width > 0 && chart(plot, this.width, this.column, this.point),
        ),
        plot && legend(plot, this.column),
        h("p.says", { role: "status", class: this.refusal && "refusal" }, says),
        plot && [h("p.hint", null, this.answer?.policy), table(plot)],
      ),
    );
  }
}

/**
 * @param {Plot} plot
 * @param {Series} series
 * @param {number} column
 */
function figureAt(plot, series, column) {
  const from = series.floors ? `${plot.figure(series.floors[column])}–` : "";
  return from + plot.figure(series.values[column]);
}

/**
 * The legend also reads out one column.
 * @param {Plot} plot
 * @param {number} column
 */
function legend(plot, column) {
  return h(
    "p.legend",
    null,
    h(
      "span.column",
      null,
      msg("{axis}: {column}", { axis: plot.across, column: plot.columns[column] }),
    ),
    plot.series.map((series, place) =>
      h(
        "span",
        null,
        swatch(series, place),
        series.name,
        h("b", null, figureAt(plot, series, column)),
      ),
    ),
  );
}

/** @param {Plot} plot */
function table(plot) {
  const headings = [plot.across, ...plot.series.map((series) => series.name)];
  const rows = plot.columns.map((name, column) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      plot.series.map((series) => h("td", null, figureAt(plot, series, column))),
    ),
  );
  return h(
    "details",
    null,
    h("summary", null, msg("As a table")),
    h(
      "table",
      null,
      h("caption", null, plot.up),
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          headings.map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h("tbody", null, rows),
    ),
  );
}
