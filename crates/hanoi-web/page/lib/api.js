// The page's one way to the library. Everything that it knows about Hanoi beyond the rule for a
// single move comes through here, so a build of the library for browsers could take the server's
// place by replacing this file.

/** @typedef {{disc: number, from: number, to: number}} Move Pegs count from 0. */
/** @typedef {{pegs: number, from: string, to: string}} Puzzle Words, largest disc first. */
/** @typedef {{pegs: number, discs: number}} Size */
/** @typedef {{distance: number, best: Move[]}} Hint */
/** @typedef {"theorem" | "search" | "conjecture"} Basis */
/** @typedef {{piles: number[], costs: string[], moves: string}} Split */
/** @typedef {Size & {moves: string, step: string, basis: Basis, split: Split, ties: number}} Row */
/** @typedef {{rows: Row[], triangle: {pegs: number, runs: string[]}[]}} Table */
/** @typedef {Split & {parked: string}} Parked */
/** @typedef {{pegs: number, moves: string, seconds: number, basis: Basis}} Labour */
/** @typedef {{columns: string[], cells: number[]}} Matrix */
/**
 * @typedef {{kind: "samePeg" | "emptyPeg", peg: number} | {kind: "noSuchDisc", disc: number}
 *   | {kind: "notOnTop" | "onSmaller", disc: number, other: number}
 *   | {kind: "noSuchPeg" | "unknownName" | "notBeneath" | "notClear" | "severalDiscs" | "notAMove"}
 * } Illegal
 */
/**
 * @typedef {object} Reading
 * @property {string} format
 * @property {number | null} firstPeg
 * @property {[number, number]} lines
 * @property {boolean} isCutShort
 * @property {number | null} declared a count before the list that is not its length
 * @property {number} setAside the moves in the text that are not part of the list
 */
/**
 * @typedef {object} Replay
 * @property {"optimal" | "solved" | "unfinished" | "illegal" | "unreadable"} verdict
 * @property {Move[]} moves the legal ones, up to the first that is not
 * @property {number[]} wasteful the moves, from 1, that do not bring the goal nearer
 * @property {Illegal | null} illegal
 * @property {Reading | null} reading
 * @property {string | null} whyUnreadable
 */
/**
 * @typedef {object} Limits
 * @property {[number, number]} pegs
 * @property {Record<number, number>} play the most discs, by pegs
 * @property {Record<number, number>} graph the most discs, by pegs
 * @property {number} split
 * @property {number} matrices
 * @property {Record<number, number>} proof the most discs, by pegs
 * @property {number} moves
 * @property {string[]} formats
 */
/**
 * @typedef {object} Drawing
 * @property {string[]} words
 * @property {[number, number][]} points
 * @property {[number, number][]} edges
 * @property {number} height
 * @property {number} spacing
 */
/**
 * Each question, with what it takes and what it gives.
 * @typedef {{
 *   position: [{pegs: number, text: string}, {word: string}],
 *   puzzle: [{pegs: number, from: string, to?: string}, Puzzle],
 *   hint: [Puzzle, Hint],
 *   solution: [Puzzle, {moves: Move[]}],
 *   replay: [Puzzle & {text: string}, Replay],
 *   export: [Puzzle & {moves: Move[], format: string}, {text: string}],
 *   table: [{discs: number}, Table],
 *   splits: [Size, {moves: string, basis: Basis, source: string, ties: number, best: Parked[]}],
 *   split: [Size & {piles: number[]}, Parked & {excess: string, solution: Move[] | null}],
 *   legend: [
 *     {rate: number, seconds: number},
 *     {made: string, position: string, towers: Labour[]},
 *   ],
 *   graph: [Size, Drawing],
 *   paths: [Puzzle, {distance: number, edges: [number, number][]}],
 *   matrices: [{discs: number}, {rows: string[], adj: Matrix, skew: Matrix}],
 * }} Questions
 */
/**
 * @typedef {object} Job
 * @property {number} number
 * @property {number} pegs
 * @property {number} discs
 * @property {"running" | "verified" | "refuted" | "cancelled" | "limited" | "failed"} state
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {number} seconds
 * @property {string | null} cause
 * @property {Move[] | null} counterexample
 */
/** @typedef {{local: boolean, job: Job | null}} Status */
/**
 * @typedef {object} Finished
 * @property {{discs: number, minimum: string, frame_stewart: string}[]} sizes
 * @property {{discs: number, members: number}[]} corridors
 * @property {{name: string, bytes: number}[]} files
 * @property {{seconds: number, memory: number, disk: number}[]} forecasts for 1, 2, ... discs
 * @property {number} budget the bytes of memory that a proof may use
 */

/** The sizes that are offered. They come with the page. @type {Limits} */
export const limits = JSON.parse(document.getElementById("limits")?.textContent ?? "");

/** The library's reason for not answering. It has no message if the server was not reached. */
export class Refusal extends Error {}

/** @param {string} method @param {string} path @param {object} [body] */
async function request(method, path, body) {
  const headers = { "content-type": "application/json" };
  const sent = fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) });
  const response = await sent.catch(() => Promise.reject(new Refusal()));
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * @template {keyof Questions} Name
 * @param {Name} name @param {Questions[Name][0]} question
 * @returns {Promise<Questions[Name][1]>}
 */
export function ask(name, question) {
  return request("POST", "ask", { ask: name, ...question });
}

/**
 * Like `ask`, for a question that changes as someone clicks: an overtaken answer never arrives.
 * @returns {typeof ask}
 */
export function askLatest() {
  let latest = 0;
  return async (name, question) => {
    const mine = ++latest;
    const answer = await ask(name, question);
    return mine === latest ? answer : new Promise(() => {});
  };
}

export const proofs = {
  /** @returns {Promise<Status>} */
  status: () => request("GET", "job"),
  /** @param {Size} size @returns {Promise<Status>} */
  start: ({ pegs, discs }) => request("POST", "job", { pegs, discs }),
  /** @returns {Promise<Status>} */
  cancel: () => request("DELETE", "job"),
  /** @param {number} pegs @returns {Promise<Finished>} */
  finished: (pegs) => request("GET", `proofs/${pegs}`),
  /** @param {number} pegs @param {string} name */
  fileAddress: (pegs, name) => `api/proofs/${pegs}/${encodeURIComponent(name)}`,
};
