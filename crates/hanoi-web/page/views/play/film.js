// Runs of moves to watch, each with its commentary.

import { describe, explain } from "../../lib/hands.js";
import { W } from "./words.js";

/** @import {Move, Reading, Replay} from "../../lib/api.js" */
/** @import {Game} from "./game.js" */
/**
 * @typedef {object} Film
 * @property {string} title
 * @property {string} [note]
 * @property {Game} game
 * @property {number} first the moves before the film begins
 * @property {number[]} faults the places worth stopping at
 * @property {(number: number) => boolean} isWasteful
 * @property {boolean} [endsIllegally]
 * @property {boolean} [startsItself]
 * @property {() => [string, ("good" | "bad")?]} comment on the present frame
 */

/**
 * The rest of a game, done as well as it can be.
 * @param {Game} own @param {Move[]} made @param {Move[]} rest @returns {Film}
 */
export function solutionFilm(own, made, rest) {
  const first = made.length;
  const game = own.branch([...made, ...rest], first);
  return {
    title: W.solutionMoves(),
    game,
    first,
    faults: [],
    isWasteful: (number) => game.isWasteful(number),
    startsItself: true,
    comment: () => [game.at > first ? describe(game.moves[game.at - 1]) : W.watching()],
  };
}

/** @param {Game} own @param {Replay} replay @param {boolean} isHidden @returns {Film} */
export function listFilm(own, { verdict, moves, wasteful, illegal, reading }, isHidden) {
  const game = own.branch(moves, 0);
  const marked = new Set(isHidden ? [] : wasteful);
  const n = moves.length;
  /** @returns {ReturnType<Film["comment"]>} */
  const outcome = () => {
    if (illegal) return [`${W.illegalAt({ n: n + 1 })} ${explain(illegal)}`, "bad"];
    if (verdict === "unfinished") return [W.unfinishedList(), "bad"];
    return [verdict === "optimal" && !isHidden ? W.optimalList() : W.solvedList({ n }), "good"];
  };
  return {
    title: W.pastedMoves(),
    note: reading ? describeReading(reading) : undefined,
    game,
    first: 0,
    faults: illegal ? [...marked, n] : [...marked],
    isWasteful: (number) => marked.has(number),
    endsIllegally: illegal !== null,
    comment() {
      if (game.at === 0 || game.at === n) return outcome();
      const text = describe(moves[game.at - 1]);
      return marked.has(game.at) ? [`${text} ${W.wasted()}`, "bad"] : [text];
    },
  };
}

/** @param {Reading} reading */
function describeReading({
  format,
  firstPeg,
  lines: [first, last],
  isCutShort,
  declared,
  setAside,
}) {
  const sentences = [
    (first === last ? W.readLine : W.readLines)({ format, first, last }),
    firstPeg !== null && W.pegsFrom({ n: firstPeg }),
    isCutShort && W.cutShort(),
    declared !== null && W.miscounted({ n: declared }),
    setAside > 0 && W.setAside({ n: setAside }),
  ];
  return sentences.filter(Boolean).join(" ");
}
