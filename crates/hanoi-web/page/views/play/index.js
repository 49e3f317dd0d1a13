// The Play view: choosing a puzzle. The table, where it is played, is laid afresh for each one.

import { ask } from "../../lib/api.js";
import { choice, stepper, toggle } from "../../lib/controls.js";
import { fill, h, numberIn, range, succession } from "../../lib/dom.js";
import { COMMON } from "../../lib/language.js";
import { notify, warnIfChanged } from "../../lib/notice.js";
import { pegName, pegOf, towerPuzzle } from "../../lib/position.js";
import { Game, session } from "./game.js";
import { layTable } from "./table.js";
import { W } from "./words.js";

/** @import {Puzzle} from "../../lib/api.js" */
/** @import {Visit} from "../../main.js" */

/** @param {Visit} visit */
export async function build(visit) {
  const { params, keep, limits, signal } = visit;
  let puzzle = await puzzleIn(visit);
  const isSame = JSON.stringify(session.game?.puzzle) === JSON.stringify(puzzle);
  let game = (isSame && session.game) || new Game(puzzle);
  let isHidden = params.has("hide") && params.get("hide") !== "0";
  const nextTable = succession(signal);
  const room = h("div", { class: "play" });

  const [least, most] = limits.pegs;
  const pegs = stepper(COMMON.pegs(), {
    value: puzzle.pegs,
    least,
    most,
    onChange: (pegs) => resize(pegs, Math.min(puzzle.from.length, limits.play[pegs])),
  });
  const discs = stepper(COMMON.discs(), {
    value: puzzle.from.length,
    least: 1,
    most: limits.play[puzzle.pegs],
    onChange: (discs) => resize(puzzle.pegs, discs),
  });
  const start = choice(
    W.start(),
    [
      ["tower", W.tower(), "play"],
      ["random", W.random(), "dice"],
      ["own", W.own(), "edit"],
    ],
    undefined,
    async (kind) => {
      if (kind !== "own") return resize(puzzle.pegs, puzzle.from.length, kind);
      start.set(kindOf(puzzle));
      (await import("./own.js")).editPuzzle(puzzle, visit, begin);
    },
  );
  const hide = toggle(W.hide(), isHidden, (isOn) => {
    isHidden = isOn;
    lay();
  });

  /** @param {number} pegs @param {number} discs */
  function resize(pegs, discs, kind = kindOf(puzzle)) {
    const { from, to } = puzzle;
    const stillFits = discs === from.length && [...from, ...to].every((peg) => peg < pegName(pegs));
    if (kind === "own" && stillFits) return begin({ pegs, from, to });
    return begin(kind === "random" ? randomPuzzle(pegs, discs) : towerPuzzle(pegs, discs));
  }

  /** @param {Puzzle} chosen */
  function begin(chosen) {
    puzzle = chosen;
    game = new Game(puzzle);
    lay();
  }

  function lay() {
    Object.assign(session, { game, isHidden });
    keep({ ...puzzle, hide: isHidden && 1 });
    discs.set(puzzle.from.length, limits.play[puzzle.pegs]);
    start.set(kindOf(puzzle));
    fill(room, ...layTable(game, { isHidden, limits, signal: nextTable() }));
  }

  lay();
  const toolbar = h("div", { class: "toolbar" }, pegs.element, discs.element, start.element, hide);
  return h("div", { class: "view" }, toolbar, room);
}

/** @param {Puzzle} puzzle */
function kindOf({ pegs, from, to }) {
  const usual = towerPuzzle(pegs, from.length);
  if (to !== usual.to) return "own";
  return from === usual.from ? "tower" : session.dealt === from ? "random" : "own";
}

/** Discs anywhere but in one of the two towers. @param {number} pegs @param {number} discs */
function randomPuzzle(pegs, discs) {
  const usual = towerPuzzle(pegs, discs);
  const anyPeg = () => pegName(Math.floor(Math.random() * pegs));
  do session.dealt = range(1, discs).map(anyPeg).join("");
  while ([usual.from, usual.to].includes(session.dealt));
  return { ...usual, from: session.dealt };
}

/** @param {Visit} visit */
async function puzzleIn({ params, limits }) {
  const to = params.get("to") ?? undefined;
  const words = `${params.get("from") ?? ""}${to ?? ""}`.toUpperCase();
  const letters = /^[A-Z]*$/.test(words) ? [...words] : [];
  const usual = Math.max(3, ...letters.map((letter) => pegOf(letter, 1) + 1));
  const pegs = numberIn(params, "pegs", { usual, least: limits.pegs[0], most: limits.pegs[1] });
  const most = limits.play[pegs];
  const discs = numberIn(params, "discs", { usual: to?.length ?? 4, least: 1, most });
  const from = params.get("from") ?? (to && towerPuzzle(pegs, discs).from);
  warnIfChanged(params, { pegs, discs });
  try {
    if (from !== undefined) return await ask("puzzle", { pegs, from, to });
  } catch (error) {
    const { reasonOf } = await import("../../lib/reasons.js");
    notify("bad", W.badAddress(), " ", reasonOf(error));
  }
  return towerPuzzle(pegs, discs);
}
