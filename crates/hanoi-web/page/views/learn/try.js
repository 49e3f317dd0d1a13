// The first step, in which pupils earn 1, 3, 7 and 15 by playing.

import { ask } from "../../lib/api.js";
import { Board } from "../../lib/board.js";
import { cinema } from "../../lib/cinema.js";
import { button, messageLine } from "../../lib/controls.js";
import { dress, fill, h, range, succession } from "../../lib/dom.js";
import { attachHands, describe } from "../../lib/hands.js";
import { COMMON } from "../../lib/language.js";
import { overReloads } from "../../lib/memory.js";
import { after, towerPuzzle } from "../../lib/position.js";
import { W } from "./words.js";

const MOST_DISCS = 4;
/** The fewest moves that have been found, by discs. @type {Map<number, number>} */
const found = new Map();
let discs = 1;
const earlier = overReloads("lesson.1", () => [...found.keys()]);
/** The sizes that were solved before a reload. */
const solved = Array.isArray(earlier) ? earlier : [];

/** @type {import("./index.js").Step} */
export async function tryIt(stage, _, signal) {
  const sizes = range(1, MOST_DISCS);
  const solutions = await Promise.all(sizes.map((n) => ask("solution", towerPuzzle(3, n))));
  for (const n of sizes.filter((n) => solved.includes(n)))
    found.set(n, solutions[n - 1].moves.length);
  const nextRound = succession(signal);
  const tiles = sizes.map((n) =>
    h("button", { type: "button", class: "tile", onclick: () => play(n) }),
  );
  const [floor, actions] = [h("div", { class: "floor" }), h("div", { class: "actions" })];
  const restart = button(COMMON.restart(), { icon: "restart", onPress: () => play(discs) });
  const show = button(W.showMe(), { icon: "run", onPress: demonstrate });
  const more = button(W.oneMore(), {
    icon: "plus",
    kind: "primary",
    onPress: () => [play(discs + 1), tiles[discs - 1].focus()],
  });

  function drawTiles() {
    sizes.forEach((n, i) => {
      const label = h("span", { class: "label" }, COMMON.discCount({ n }));
      fill(
        dress(tiles[i], { "aria-pressed": `${n === discs}` }),
        label,
        h("strong", {}, found.get(n) ?? "?"),
      );
    });
    more.hidden = !found.has(discs) || discs === MOST_DISCS;
  }

  function reveal() {
    found.set(discs, solutions[discs - 1].moves.length);
    drawTiles();
  }

  /** @param {number} size */
  function play(size) {
    discs = size;
    const { from, to } = towerPuzzle(3, discs);
    const board = new Board(3, from, { isLive: true, goalPeg: 2 });
    const { element, say } = messageLine();
    let n = 0;
    /** @param {import("../../lib/api.js").Move} move */
    const onMove = (move) => {
      board.show(after(board.word, move));
      n += 1;
      if (board.word !== to) return say(`${n}. ${describe(move)}`);
      if (n > solutions[discs - 1].moves.length) return say(W.tryLonger({ n }), "hint");
      say(W.tryBest({ n }), "good");
      board.celebrate();
      reveal();
    };
    attachHands(board, { onMove, say }, nextRound());
    say(W.tryPrompt());
    fill(floor, board.element, element);
    drawTiles();
  }

  function demonstrate() {
    const { moves } = solutions[discs - 1];
    const onSeek = (/** @type {number} */ at) => at === moves.length && reveal();
    const film = cinema({ pegs: 3, discs }, moves, { signal: nextRound(), onSeek });
    fill(floor, ...film.elements);
    film.run();
  }

  play(discs);
  fill(stage, h("div", { class: "tiles" }, ...tiles), floor, fill(actions, restart, show, more));
}
