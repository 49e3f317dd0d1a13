// The table of moves and steps, and the triangle that the runs of equal steps make.

import { ask } from "../../lib/api.js";
import { table } from "../../lib/controls.js";
import { dress, h, prefersStillness, range } from "../../lib/dom.js";
import { COMMON, count, fewestKnown } from "../../lib/language.js";
import { W } from "./words.js";

/** @import {Row, Size} from "../../lib/api.js" */

/** The rows that it takes to hold every run of the triangle. */
const TRIANGLE_DISCS = 20;
const STEP_HUES = [22, 80, 145, 205, 275, 335];

/** Steps are powers of two, and this is the power. @param {Row} row */
function levelOf({ step }) {
  return BigInt(step).toString(2).length - 1;
}

/** @param {number} level */
function tint(level) {
  return { "--hue": STEP_HUES[level % STEP_HUES.length] };
}

/** @param {Size} size */
export async function steps({ discs }) {
  const { rows, triangle } = await ask("table", { discs: Math.max(discs, TRIANGLE_DISCS) });
  const cells = rows.map((row) => ({
    row,
    element: h(
      "td",
      { class: "stepped", style: tint(levelOf(row)) },
      fewestKnown(row),
      h("small", {}, `+${count(row.step)}`),
    ),
  }));
  const lines = range(1, Math.max(discs, TRIANGLE_DISCS)).map((n) => [
    n,
    ...cells.filter(({ row }) => row.discs === n).map((cell) => cell.element),
  ]);
  const headings = [COMMON.discs(), ...triangle.map(({ pegs }) => COMMON.pegCount({ n: pegs }))];
  const grid = table(W.tableTitle(), headings, lines);
  /** @param {number} last */
  const showRows = (last) =>
    grid
      .querySelectorAll("tbody tr")
      .forEach((line, i) => void line.toggleAttribute("hidden", i >= last));
  const caption = h("p", { class: "headline centred", role: "status" });

  // Row r of the triangle has the runs whose extra pegs and level add up to r.
  const entries = triangle.map((_, r) =>
    range(0, r).map((level) => {
      const { pegs, runs } = triangle[r - level];
      const words = W.run({ pegs, step: 2 ** level, n: BigInt(runs[level]) });
      const onclick = () => {
        const run = pick(pegs, level);
        showRows(Math.max(discs, ...run.map(({ row }) => row.discs)));
        run[run.length >> 1].element.scrollIntoView({
          block: "center",
          inline: "center",
          behavior: prefersStillness() ? "auto" : "smooth",
        });
      };
      const props = { type: "button", style: tint(level), "aria-label": words, onclick };
      return { pegs, level, words, element: h("button", props, runs[level]) };
    }),
  );

  /** Outlines a run, and gives its cells. @param {number} pegs @param {number} level */
  function pick(pegs, level) {
    for (const entry of entries.flat()) {
      const isPicked = entry.pegs === pegs && entry.level === level;
      dress(entry.element, { "aria-pressed": `${isPicked}` });
      if (isPicked) caption.textContent = entry.words;
    }
    const run = cells.filter(({ row }) => row.pegs === pegs && levelOf(row) === level);
    for (const cell of cells) cell.element.classList.toggle("picked", run.includes(cell));
    return run;
  }

  showRows(discs);
  pick(5, 2);
  const pascal = h(
    "div",
    { class: "pascal" },
    ...entries.map((row) => h("div", {}, ...row.map((entry) => entry.element))),
  );
  const note =
    rows.some((row) => row.discs <= discs && row.basis === "conjecture") &&
    h("p", { class: "aside" }, COMMON.conjectured());
  return h(
    "div",
    { class: "columns tabled" },
    h(
      "div",
      { class: "card" },
      h("h2", {}, W.pascal()),
      h("p", { class: "aside" }, W.pascalHelp()),
      pascal,
      caption,
    ),
    h(
      "div",
      { class: "card" },
      h("h2", {}, W.tableTitle()),
      h("p", { class: "aside" }, W.tableHelp()),
      grid,
      note,
    ),
  );
}
