// English and Traditional Chinese. Each phrase is written as a pair, so neither can be forgotten.
//
// In a phrase, `{n}` is a value and `{n:move}` is a number with its English noun: "1 move".

import { recall, remember } from "./memory.js";

const preferred = recall("language") ?? navigator.languages.find((code) => /^(en|zh)/.test(code));
let isChinese = preferred?.startsWith("zh") ?? false;
announce();

function announce() {
  document.documentElement.lang = isChinese ? "zh-Hant-TW" : "en";
}

export function switchLanguage() {
  isChinese = !isChinese;
  remember("language", isChinese ? "zh" : "en");
  announce();
}

/** @param {[string, string]} pair */
export function phrase(pair) {
  return (/** @type {Record<string, string | number | bigint>} */ values = {}) =>
    pair[Number(isChinese)].replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, noun) => {
      const value = values[name];
      const text = typeof value === "string" ? value : count(value);
      return noun ? `${text} ${noun}${text === "1" ? "" : "s"}` : text;
    });
}

/**
 * @template {Record<string, [string, string]>} Table
 * @param {Table} table
 * @returns {{[Key in keyof Table]: (values?: Record<string, string | number | bigint>) => string}}
 */
export function phrases(table) {
  const entries = Object.entries(table).map(([key, pair]) => [key, phrase(pair)]);
  return Object.fromEntries(entries);
}

/** An exact count, with its thousands marked. @param {string | number | bigint} number */
export function count(number) {
  // Both languages group digits by threes, and this spares loading Intl for the first view.
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * A number of moves, with a star if it is not proved to be the fewest.
 * @param {{moves: string, basis: import("./api.js").Basis}} tower
 */
export function fewestKnown({ moves, basis }) {
  return count(moves) + (basis === "conjecture" ? "*" : "");
}

/** A time in its largest unit, such as "585 billion years". @param {number} seconds */
export function duration(seconds, digits = 3) {
  const units = { year: 365.25 * 86400, day: 86400, hour: 3600, minute: 60, second: 1 };
  const small = { millisecond: 1e-3, microsecond: 1e-6, nanosecond: 1e-9 };
  const sizes = Object.entries({ ...units, ...small });
  const [unit, size] = sizes.find(([, size]) => seconds >= size) ?? sizes[sizes.length - 1];
  const format = new Intl.NumberFormat(isChinese ? "zh-TW" : "en", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumSignificantDigits: digits,
    notation: seconds / size >= 1e6 ? "compact" : "standard",
    compactDisplay: "long",
  });
  return format.format(seconds / size).replace(/ ?([萬億兆]) /, " $1");
}

/** Words that several views use. */
export const COMMON = phrases({
  pegs: ["Pegs", "柱數"],
  discs: ["Discs", "圓盤數"],
  moves: ["Moves", "步數"],
  fewest: ["Fewest moves", "最少步數"],
  pegCount: ["{n:peg}", "{n} 柱"],
  discCount: ["{n:disc}", "{n} 個圓盤"],
  moveCount: ["{n:move}", "{n} 步"],
  restart: ["Start again", "重新開始"],
  changedAddress: [
    "The address asks for a puzzle that cannot be shown here, so this is another.",
    "網址裡的題目無法在這裡顯示，先換成另一題。",
  ],
  close: ["Close", "關閉"],
  goal: ["Goal", "目標"],
  solved: ["Solved", "完成"],
  conjectured: [
    "* The fewest known. That nothing is shorter is the Frame–Stewart conjecture.",
    "* 目前已知最少的步數。「不可能更少」仍是 Frame–Stewart 猜想。",
  ],
});
