// Making a puzzle. Any choice of a peg for each disc is a position, so nothing here can be illegal.

import { ask } from "../../lib/api.js";
import { Board } from "../../lib/board.js";
import { button, dialog, field, textBox } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { COMMON } from "../../lib/language.js";
import { after, pegName, pegOf, stack } from "../../lib/position.js";
import { reasonOf } from "../../lib/reasons.js";
import { W } from "./words.js";

/** @import {Puzzle} from "../../lib/api.js" */

/**
 * @param {Puzzle} puzzle @param {import("../../main.js").Visit} visit
 * @param {(puzzle: Puzzle) => void} onDone
 */
export function editPuzzle({ pegs, from, to }, { limits, signal }, onDone) {
  const most = limits.play[pegs];
  const start = positionEditor(W.ownStart(), pegs, from, most);
  const goal = positionEditor(COMMON.goal(), pegs, to, most);

  async function finish() {
    const [from, to] = await Promise.all([start.read(), goal.read()]);
    if (!from || !to) return;
    if (from.length !== to.length) return goal.complain(W.unequal({ n: from.length }));
    close();
    onDone({ pegs, from, to });
  }

  const close = dialog(
    W.ownTitle(),
    signal,
    h("p", { class: "aside" }, W.ownHelp()),
    h("div", { class: "pair" }, start.element, goal.element),
    h(
      "div",
      { class: "row end" },
      button(W.begin(), { icon: "run", kind: "primary", onPress: finish }),
    ),
  );
}

/** @param {string} label @param {number} pegs @param {string} word @param {number} most */
function positionEditor(label, pegs, word, most) {
  const box = textBox({ class: "word", value: word, oninput: () => read() });
  const { element, complain } = field(label, box);
  const frame = h("div");

  /** @param {string} word */
  function draw(word) {
    const board = new Board(pegs, word, { isLive: true });
    /** @param {number | undefined} disc */
    const send = (disc) => {
      if (!disc) return;
      board.show(after(board.word, { disc, to: (pegOf(board.word, disc) + 1) % pegs }));
      box.value = board.word;
      complain();
    };
    board.element.classList.add("editing");
    board.pegs.forEach(
      (peg, i) => void peg.addEventListener("click", () => send(stack(board.word, i).at(-1))),
    );
    board.discs.forEach(
      (slot, i) => void slot.children[0].addEventListener("click", () => send(i + 1)),
    );
    fill(frame, board.element);
  }

  async function read() {
    const typed = box.value;
    try {
      const { word } = await ask("position", { pegs, text: typed.normalize("NFKC") });
      if (typed !== box.value) return undefined;
      complain();
      draw(word);
      return word;
    } catch (error) {
      const [reason, rule] = [reasonOf(error), W.badWord({ most, last: pegName(pegs - 1) })];
      if (typed === box.value) complain(typed.trim() && reason, " ", rule);
      return undefined;
    }
  }

  draw(word);
  return { element: h("div", { class: "stack" }, element, frame), read, complain };
}
