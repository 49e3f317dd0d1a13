// Moving discs by hand. A drag, a tap and a key all come down to two acts: taking the top disc of a
// peg, and putting it down on one. So the three can be mixed freely, even within one move.

import { phrases } from "./language.js";
import { obstacle, pegName, stack } from "./position.js";

/** @import {Illegal, Move} from "./api.js" */
/** @import {Board} from "./board.js" */

const W = phrases({
  holding: [
    "You are holding disc {disc}. Where does it go?",
    "你拿起了圓盤 {disc}。要放到哪一柱？",
  ],
  putBack: ["Disc {disc} is back on peg {peg}.", "圓盤 {disc} 放回 {peg} 柱了。"],
  moved: ["Disc {disc} from {from} to {to}.", "圓盤 {disc} 從 {from} 柱移到 {to} 柱。"],
  emptyPeg: [
    "Peg {peg} is empty, so there is no disc to move.",
    "{peg} 柱是空的，沒有圓盤可以移動。",
  ],
  onSmaller: [
    "Disc {disc} is bigger than disc {other}, so it cannot go on top of it.",
    "圓盤 {disc} 比圓盤 {other} 大，不能放在它上面。",
  ],
  notOnTop: [
    "Disc {disc} is not the top one there. Disc {other} is.",
    "那一柱最上面的是圓盤 {other}，不是圓盤 {disc}。",
  ],
  samePeg: ["The disc must leave peg {peg} for another peg.", "圓盤必須從 {peg} 柱移到別的柱子。"],
  noSuchPeg: ["There is no such peg in this puzzle.", "這一題沒有這根柱子。"],
  noSuchDisc: ["There is no disc {disc} in this puzzle.", "這一題沒有圓盤 {disc}。"],
  unknownName: ["This puzzle has no disc or peg of that name.", "這一題沒有這個名稱的圓盤或柱子。"],
  notBeneath: ["The disc does not lie on what the move says.", "圓盤下面的東西和這一步寫的不同。"],
  notClear: ["There is a disc on the place where it should land.", "要放的位置上面已經有圓盤了。"],
  severalDiscs: ["More than one disc has changed its peg.", "一次移動了不只一個圓盤。"],
  notAMove: ["That item of the list is not a move.", "這一項不是一個步驟。"],
});

/** A pointer that strays by fewer pixels than this is tapping. */
const TAP_SLACK = 8;

/** @param {Illegal} why */
export function explain(why) {
  return W[why.kind]("peg" in why ? { peg: pegName(why.peg) } : why);
}

/** @param {Move} move */
export function describe({ disc, from, to }) {
  return W.moved({ disc, from: pegName(from), to: pegName(to) });
}

/** Whether a key is meant for a field or a dialog, and not for the game. @param {KeyboardEvent} event */
export function isTyping({ target }) {
  const fields = "input[type=text], textarea, select, dialog";
  return target instanceof Element && target.closest(fields) !== null;
}

/**
 * Lets people play on a live board. `onMove` is given each legal move, and must show its result.
 * @param {Board} board
 * @param {{onMove: (move: Move) => void, say: (text: string, tone?: "bad") => void}} game
 * @param {AbortSignal} signal
 * @returns {() => void} makes the hand let go, for when the position changes in another way
 */
export function attachHands(board, { onMove, say }, signal) {
  /** @type {{disc: number, from: number} | undefined} */
  let held;
  /** @type {{id: number, x: number, y: number, isDragging: boolean} | undefined} */
  let press;

  /** @param {number} [peg] */
  function highlight(peg) {
    board.pegs.forEach((element, i) => void element.classList.toggle("chosen", i === peg));
  }

  function letGo() {
    [held, press] = [undefined, undefined];
    highlight();
  }

  /** @param {number} peg */
  function take(peg) {
    const disc = stack(board.word, peg).at(-1);
    if (!disc) return say(explain({ kind: "emptyPeg", peg }), "bad");
    held = { disc, from: peg };
    board.lift(disc, peg);
    highlight(peg);
    say(W.holding({ disc }));
  }

  /** @param {number} [to] by default, back where it was */
  function put(to) {
    if (!held) return;
    const move = { ...held, to: to ?? held.from };
    const why = obstacle(board.word, move);
    letGo();
    if (!why && move.to !== move.from) return onMove(move);
    board.show();
    if (!why) return say(W.putBack({ disc: move.disc, peg: pegName(move.from) }));
    board.refuse(move.disc);
    say(explain(why), "bad");
  }

  const touch = (/** @type {number} */ peg) => (held ? put(peg) : take(peg));
  const { element } = board;
  let isPointing = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press) return;
    isPointing = true;
    touch(board.pegAt(event));
    if (!held) return;
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, isDragging: false };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!held || press?.id !== event.pointerId) return;
    press.isDragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP_SLACK;
    if (!press.isDragging) return;
    board.drag(held.disc, event);
    highlight(board.pegAt(event));
  });
  element.addEventListener("pointerup", (event) => {
    if (!held || press?.id !== event.pointerId) return;
    const peg = board.pegAt(event);
    press = undefined;
    // A wobbly tap ends where it began, and still means "pick it up".
    if (peg === held.from) board.lift(held.disc, peg);
    else put(peg);
  });
  element.addEventListener("pointercancel", () => put());
  // Enter, Space and screen readers click without pointing first.
  element.addEventListener("click", (event) => {
    const peg = board.pegs.findIndex((peg) => event.composedPath().includes(peg));
    if (peg >= 0 && (event.detail === 0 || !isPointing)) touch(peg);
    isPointing = false;
  });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = event.key.toUpperCase();
    const named = board.pegs.findIndex((_, peg) => key === pegName(peg) || key === `${peg + 1}`);
    const focused = board.pegs.findIndex((peg) => peg.matches(":focus"));
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (named >= 0) touch(named);
    else if (event.key === "Escape") put();
    else if (step && focused >= 0) board.pegs.at((focused + step) % board.pegs.length)?.focus();
    else return;
    event.preventDefault();
  }
  document.addEventListener("keydown", onKey, { signal });
  return letGo;
}
