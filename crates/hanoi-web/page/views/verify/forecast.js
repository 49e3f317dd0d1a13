// What to expect of a proof, before it is started.

import { h } from "../../lib/dom.js";
import { duration } from "../../lib/language.js";
import { showBytes } from "./results.js";
import { W } from "./words.js";

/** Files smaller than this are not worth a warning. */
const NOTABLE_DISK = 50e6;

/**
 * @param {import("../../lib/api.js").Size} size
 * @param {Pick<import("../../lib/api.js").Finished, "forecasts" | "budget">} finished
 */
export function forecast({ pegs, discs }, { forecasts, budget }) {
  if (discs > forecasts.length) return [];
  const { seconds, memory, disk } = forecasts[discs - 1];
  const bytes = (/** @type {number} */ bytes) => showBytes(bytes, 2);
  const isQuick = seconds < 1;
  const sentences = [
    isQuick ? W.instant() : W.forecast({ time: duration(seconds, 1), memory: bytes(memory) }),
    disk > NOTABLE_DISK && W.disk({ disk: bytes(disk) }),
    !isQuick && memory > budget && h("strong", {}, W.tight({ budget: bytes(budget) })),
    discs === forecasts.length && pegs > 3 && W.largest({ pegs }),
  ];
  return sentences.flatMap((sentence) => (sentence ? [sentence, " "] : []));
}
