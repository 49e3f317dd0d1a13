// The list of moves beside the board. Only those near the present one are drawn, so a list of
// thousands costs no more than a short one.

import { badge } from "../../lib/controls.js";
import { fill, h, range } from "../../lib/dom.js";
import { describe } from "../../lib/hands.js";
import { pegName } from "../../lib/position.js";
import { W } from "./words.js";

const REACH = 60;

/**
 * @param {number} pegs
 * @param {(at: number) => void} onPick
 * @param {HTMLElement[]} buttons
 */
export function moveLog(pegs, onPick, buttons) {
  const heading = h("h2");
  const remark = h("p", { class: "aside" });
  const list = h("ol", { class: "moves" });
  /** @param {string[]} keys @param {string} meaning */
  const shortcut = (keys, meaning) =>
    h("p", { class: "shortcut" }, h("span", {}, ...keys.map((key) => h("kbd", {}, key))), meaning);
  const help = h(
    "div",
    { class: "help" },
    h("p", {}, W.howTo()),
    shortcut(range(0, pegs - 1).map(pegName), W.pegKeys()),
    shortcut(["Z", "Y"], W.undoKeys()),
    shortcut(["?"], W.hint().toLowerCase()),
  );

  /** @param {Pick<import("./film.js").Film, "title" | "note" | "game" | "isWasteful" | "endsIllegally">} run */
  function show({ title, note, game, isWasteful, endsIllegally }) {
    const { at, moves } = game;
    const hadFocus = list.contains(document.activeElement);
    const numbers = range(Math.max(at - REACH, 1), Math.min(at + REACH, moves.length));
    const lines = numbers.map((number) => {
      const move = moves[number - 1];
      return h(
        "button",
        {
          type: "button",
          class: number > at && "ahead",
          title: describe(move),
          "aria-current": number === at && "step",
          // The list is one stop for Tab, and the arrow keys walk along it.
          tabindex: number === Math.max(at, 1) ? 0 : -1,
          onclick: () => onPick(number),
          onkeydown(/** @type {KeyboardEvent} */ event) {
            const to = { ArrowUp: at - 1, ArrowDown: at + 1 }[event.key];
            if (to !== undefined) event.preventDefault();
            if (to !== undefined && to >= 0 && to <= moves.length) onPick(to);
          },
        },
        h("span", { class: "number" }, number),
        h("span", { class: "pip" }, move.disc),
        `${pegName(move.from)} → ${pegName(move.to)}`,
        isWasteful(number) && badge("warn", "detour", W.wasteful()),
      );
    });
    const showsEnd = endsIllegally && at + REACH >= moves.length;
    const end = [
      h("span", { class: "number" }, moves.length + 1),
      badge("bad", "cross", W.illegal()),
    ];
    heading.textContent = title;
    remark.textContent = note ?? "";
    remark.hidden = !note;
    fill(
      list,
      ...lines.map((line) => h("li", {}, line)),
      showsEnd && h("li", {}, h("div", {}, ...end)),
    );
    help.hidden = list.children.length > 0;
    list.hidden = !help.hidden;
    const current = lines[numbers.indexOf(Math.max(at, 1))];
    if (hadFocus) current?.focus({ preventScroll: true });
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  const footer = h("div", { class: "actions" }, ...buttons);
  return { element: h("div", { class: "card log" }, heading, help, list, remark, footer), show };
}
