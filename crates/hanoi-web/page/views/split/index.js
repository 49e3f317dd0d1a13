// The Split view: one choice of pegs and discs, seen as piles, as a table or as a worksheet.

import { button, choice, stepper } from "../../lib/controls.js";
import { fill, h, numberIn, succession } from "../../lib/dom.js";
import { COMMON } from "../../lib/language.js";
import { warnIfChanged } from "../../lib/notice.js";
import { piles } from "./piles.js";
import { steps } from "./steps.js";
import { W } from "./words.js";
import { worksheet } from "./worksheet.js";

/** A worksheet of more rows than this would not fit its page. */
const SHEET_DISCS = 15;

/** @param {import("../../main.js").Visit} visit */
export async function build({ params, keep, limits, signal }) {
  const parts = {
    piles: { draw: piles, usual: 7, least: 1, most: limits.split },
    table: { draw: steps, usual: 20, least: 1, most: limits.split },
    worksheet: { draw: worksheet, usual: 10, least: 3, most: SHEET_DISCS },
  };
  const names = /** @type {(keyof typeof parts)[]} */ (Object.keys(parts));
  let part = names.find((name) => name === params.get("show")) ?? "piles";
  const [least, most] = limits.pegs;
  const size = {
    pegs: numberIn(params, "pegs", { usual: 4, least, most }),
    discs: numberIn(params, "discs", parts[part]),
  };
  warnIfChanged(params, size);
  const nextDrawing = succession(signal);
  const [fields, body] = [h("div", { class: "toolbar" }), h("div")];

  async function draw(change = {}) {
    const signal = nextDrawing();
    keep({ show: part, ...Object.assign(size, change) });
    const drawn = await parts[part].draw({ ...size }, signal, limits);
    if (!signal.aborted) fill(body, drawn);
  }

  function drawFields() {
    const pegs = stepper(COMMON.pegs(), {
      value: size.pegs,
      least,
      most,
      onChange: (pegs) => draw({ pegs }),
    });
    const discs = stepper(part === "piles" ? COMMON.discs() : W.upTo(), {
      ...parts[part],
      value: size.discs,
      onChange: (discs) => draw({ discs }),
    });
    const printer = button(W.print(), { icon: "print", kind: "primary", onPress: () => print() });
    fill(fields, part !== "table" && pegs.element, discs.element, part === "worksheet" && printer);
  }

  const options = names.map((name) => /** @type {[typeof part, string]} */ ([name, W[name]()]));
  const tabs = choice(W.show(), options, part, (chosen) => {
    parts[part].usual = size.discs;
    part = chosen;
    draw({ discs: parts[part].usual });
    drawFields();
  });
  drawFields();
  await draw();
  return h("div", { class: "view" }, h("div", { class: "toolbar" }, tabs.element, fields), body);
}
