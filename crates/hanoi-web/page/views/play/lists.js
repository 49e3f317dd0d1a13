// Move lists coming in and going out. The library reads and writes them; these are the dialogs.

import { ask, askLatest } from "../../lib/api.js";
import { button, dialog, field } from "../../lib/controls.js";
import { download, h } from "../../lib/dom.js";
import { reasonOf, translated } from "../../lib/reasons.js";
import { W } from "./words.js";

/** @import {Puzzle, Replay} from "../../lib/api.js" */

/** What was last pasted, so that it can be mended and tried again. */
let draft = "";

/** @param {Puzzle} puzzle @param {AbortSignal} signal @param {(replay: Replay) => void} onRead */
export function pasteList(puzzle, signal, onRead) {
  const box = h("textarea", { rows: 9, spellcheck: "false", autofocus: true }, draft);
  const { element, complain } = field(W.pasteLabel(), box);
  box.addEventListener("input", () => {
    draft = box.value;
  });

  async function read() {
    try {
      const replay = await ask("replay", { ...puzzle, text: box.value });
      if (replay.whyUnreadable) return complain(translated(replay.whyUnreadable));
      close();
      onRead(replay);
    } catch (error) {
      complain(W.refused(), " ", reasonOf(error));
    }
  }

  const go = button(W.replay(), { icon: "run", kind: "primary", onPress: read });
  const help = h("p", { class: "aside" }, W.pasteHelp());
  const close = dialog(W.pasteTitle(), signal, help, element, h("div", { class: "row end" }, go));
}

/** @param {import("./game.js").Game} game @param {string[]} formats @param {AbortSignal} signal */
export async function exportList({ puzzle, made }, formats, signal) {
  const latest = askLatest();
  const format = h("select", { onchange: write }, ...formats.map((name) => h("option", {}, name)));
  const box = h("textarea", { rows: 9, readonly: true, onfocus: () => box.select() });

  async function write() {
    box.value = (await latest("export", { ...puzzle, moves: made, format: format.value })).text;
  }

  await write();
  const save = button(W.save(), {
    icon: "download",
    kind: "primary",
    onPress: () => download(`hanoi-${puzzle.from}-${puzzle.to}.txt`, box.value),
  });
  const fields = [field(W.format(), format).element, field(W.yourMoves(), box).element];
  dialog(W.exportTitle(), signal, ...fields, h("div", { class: "row end" }, save));
}
