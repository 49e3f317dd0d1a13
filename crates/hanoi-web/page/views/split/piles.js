// The best splits of one tower, beside a bench on which to try any other.

import { ask, askLatest } from "../../lib/api.js";
import { Board } from "../../lib/board.js";
import { cinema } from "../../lib/cinema.js";
import { badge, button, figure, stepper } from "../../lib/controls.js";
import { dress, fill, h, succession } from "../../lib/dom.js";
import { COMMON, count } from "../../lib/language.js";
import { translated } from "../../lib/reasons.js";
import { W } from "./words.js";
import { notation, PILE_HUES, pilePaint, swatch, working } from "./working.js";

/** @import {Limits, Parked, Size} from "../../lib/api.js" */

/** @param {Size} size @param {AbortSignal} signal @param {Limits} limits */
export async function piles(size, signal, limits) {
  const { moves, basis, source, ties, best } = await ask("splits", size);
  const bench = splitBench(size, signal, limits);
  await bench.load(best[0].piles);

  const isProved = basis !== "conjecture";
  const fewest = figure(isProved ? COMMON.fewest() : W.fewestKnown());
  fewest.set(count(moves));
  const standing = h(
    "div",
    { class: "standing" },
    isProved ? badge("good", "verify", W[basis]()) : badge("warn", "warning", W[basis]()),
    h("p", { class: "aside" }, translated(source)),
    source.includes("not peer reviewed") && h("p", { class: "aside" }, W.unreviewed()),
  );

  /** @param {Parked} split */
  const entry = (split) => {
    const onPress = async () => {
      (await bench.load(split.piles))?.run();
      bench.element.scrollIntoView({ block: "nearest" });
    };
    const watch = button(W.watch(), { icon: "run", onPress });
    dress(watch, { "aria-label": W.watchSplit({ split: notation(split) }) });
    const costs = split.piles.map((discs, pile) => {
      const words = W.pileCost({ discs, pegs: size.pegs - pile, moves: BigInt(split.costs[pile]) });
      return discs > 0 && h("li", {}, swatch(pile, ""), words);
    });
    const heading = h("div", { class: "row apart" }, h("h3", {}, notation(split)), watch);
    const words = h("div", {}, heading, h("ul", {}, ...costs), working(split));
    return h("div", { class: "split small" }, parkedBoard(size, split), words);
  };

  const summary = h(
    "div",
    { class: "card" },
    h("div", { class: "row apart" }, fewest.element, standing),
    h("p", { class: "aside" }, W.idea()),
    h("h2", {}, ties === 1 ? W.oneBest() : W.ties({ n: ties })),
    ...best.map(entry),
    ties > best.length && h("p", { class: "aside" }, W.listed({ n: best.length })),
  );
  return h("div", { class: "columns" }, summary, bench.element);
}

/** @param {Size} size @param {Parked} split */
function parkedBoard({ pegs }, { parked, piles }) {
  return new Board(pegs, parked, { paint: pilePaint(piles), headroom: 0 }).element;
}

/**
 * The last pile takes whatever the others leave, so every setting is a split.
 * @param {Size} size @param {AbortSignal} signal @param {Limits} limits
 */
function splitBench(size, signal, limits) {
  const [latest, nextFilm] = [askLatest(), succession(signal)];
  const last = size.pegs - 3;
  /** @type {number[]} */
  let piles = [];
  const label = (/** @type {number} */ pile) => W.pile({ n: pile + 1, pegs: size.pegs - pile });
  const steppers = Array.from({ length: last }, (_, pile) => {
    const onChange = (/** @type {number} */ discs) => load(resized(piles, pile, discs));
    const control = stepper(label(pile), { value: 0, least: 0, most: 0, onChange });
    dress(control.element, { class: "field pile", style: { "--hue": PILE_HUES[pile] } });
    return control;
  });
  const rest = h("output", { "aria-live": "off" });
  const lastPile = h(
    "div",
    { class: "field pile", style: { "--hue": PILE_HUES[last] } },
    h("span", { class: "label" }, label(last)),
    h("div", { class: "stepper" }, rest),
  );
  const [cost, floor] = [
    h("div", { class: "row apart", role: "status" }),
    h("div", { class: "floor" }),
  ];

  /** @param {number[]} chosen */
  async function load(chosen) {
    piles = chosen;
    steppers.forEach((control, pile) => void control.set(piles[pile], size.discs - 1));
    rest.textContent = W.rest({ n: piles[last] });
    const split = await latest("split", { ...size, piles });
    const excess = BigInt(split.excess);
    const verdict = excess
      ? badge("warn", "detour", W.excess({ n: excess }))
      : badge("good", "star", W.isBest());
    fill(cost, working(split), verdict);
    const signal = nextFilm();
    const film =
      split.solution && cinema(size, split.solution, { signal, paint: pilePaint(chosen) });
    const excuse = h("p", { class: "aside centred" }, W.tooLong({ n: limits.moves }));
    fill(floor, ...(film?.elements ?? [parkedBoard(size, split), excuse]));
    return film;
  }

  const fields = h(
    "div",
    { class: "toolbar" },
    ...steppers.map((control) => control.element),
    lastPile,
  );
  return {
    element: h("div", { class: "card bench" }, h("h2", {}, W.own()), fields, cost, floor),
    load,
  };
}

/**
 * Sets one pile. The last pile takes any discs left over, and discs that are lacking come from the
 * later piles first.
 * @param {number[]} piles @param {number} changed @param {number} discs
 */
function resized(piles, changed, discs) {
  const next = [...piles];
  let lacking = discs - piles[changed];
  next[changed] = discs;
  for (let pile = piles.length - 1; pile >= 0; pile--) {
    const given = pile === changed ? 0 : Math.min(next[pile], lacking);
    next[pile] -= given;
    lacking -= given;
  }
  return next;
}
