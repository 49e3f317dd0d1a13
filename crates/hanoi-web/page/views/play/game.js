// A run of moves through one puzzle, with a place in it. Undo and redo only move the place.

import { ask } from "../../lib/api.js";
import { overReloads } from "../../lib/memory.js";
import { after, obstacle, pegName, pegOf, stack, trail } from "../../lib/position.js";

/** @import {Hint, Move, Puzzle} from "../../lib/api.js" */

/** Moves that were found wasteful before a reload. @type {WeakSet<Move>} */
const marked = new WeakSet();

export class Game {
  /**
   * @param {Puzzle} puzzle @param {Move[]} moves
   * @param {Map<string, Hint>} hints what is known about positions, shared by games of one puzzle
   */
  constructor(puzzle, moves = [], hints = new Map()) {
    this.puzzle = puzzle;
    this.moves = moves;
    this.hints = hints;
    this.words = trail(puzzle.from, moves);
    this.at = 0;
    /** The first move, counted from 1, that was taken over from a film. */
    this.borrowedFrom = Infinity;
  }

  get here() {
    return this.words[this.at];
  }

  get isSolved() {
    return this.here === this.puzzle.to;
  }

  /** The moves so far, without those that were undone. */
  get made() {
    return this.moves.slice(0, this.at);
  }

  /** @param {Move} move */
  play(move) {
    const next = after(this.here, move);
    this.moves.splice(this.at, Infinity, move);
    this.words.splice(++this.at, Infinity, next);
    if (this.at <= this.borrowedFrom) this.borrowedFrom = Infinity;
  }

  /** Another game of the same puzzle. @param {Move[]} moves @param {number} at */
  branch(moves, at) {
    return Object.assign(new Game(this.puzzle, moves, this.hints), { at });
  }

  async hint(word = this.here) {
    const hint = this.hints.get(word) ?? (await ask("hint", { ...this.puzzle, from: word }));
    this.hints.set(word, hint);
    return hint;
  }

  /** The fewest moves left after `at` moves, if that is known yet. @param {number} at */
  distance(at) {
    return this.hints.get(this.words[at])?.distance;
  }

  /** Whether a move, counted from 1, is known to bring the goal no nearer. @param {number} number */
  isWasteful(number) {
    const [before, since] = [this.distance(number - 1), this.distance(number)];
    const isKnown = before !== undefined && since !== undefined;
    return isKnown ? since >= before : marked.has(this.moves[number - 1]);
  }
}

/**
 * What outlasts a change of view or language, and a reload: the game, the last random start, and whether the
 * minimum is hidden.
 * @type {{game?: Game, dealt?: string, isHidden?: boolean}}
 */
export const session = {};

/**
 * The session as it is kept. A move is two pegs, with a question mark if it is wasteful.
 * @typedef {object} Saved
 * @property {Puzzle} puzzle
 * @property {string[]} moves
 * @property {number} at
 * @property {number | null} borrowedFrom
 * @property {string} [dealt]
 * @property {boolean} [isHidden]
 */

/** @returns {Saved | undefined} */
function snapshot() {
  const { game, dealt, isHidden } = session;
  if (!game) return undefined;
  const moves = game.moves.map(
    ({ from, to }, i) => pegName(from) + pegName(to) + (game.isWasteful(i + 1) ? "?" : ""),
  );
  const { puzzle, at, borrowedFrom } = game;
  return { puzzle, moves, at, borrowedFrom, dealt, isHidden };
}

/** Plays the saved moves again, as far as they are legal. @param {Saved} saved */
function restore({ puzzle, moves, at, borrowedFrom, dealt, isHidden }) {
  const game = new Game(puzzle);
  for (const text of moves) {
    const [from, to] = [...text].map((letter) => pegOf(letter, 1));
    const move = { disc: stack(game.here, from).at(-1) ?? 0, from, to };
    const isMove = move.disc > 0 && to !== from && to >= 0 && to < puzzle.pegs;
    if (!isMove || obstacle(game.here, move)) break;
    if (text.endsWith("?")) marked.add(move);
    game.play(move);
  }
  if (at in game.words) game.at = at;
  game.borrowedFrom = borrowedFrom ?? Infinity;
  Object.assign(session, { game, dealt, isHidden });
}

try {
  restore(/** @type {Saved} */ (overReloads("game.1", snapshot)));
} catch {
  // Nothing was saved, or it is no game.
}
