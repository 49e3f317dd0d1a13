// The library's sentences in the visitor's language.
//
// The library finds every fault and says it in English. This is a catalogue of those sentences: each
// entry has a telling part of one, in which `{name}` stands for a value, and then the Chinese. A third
// item replaces English that speaks of the command line. The tests draw each from a real server.

import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { phrase, phrases } from "./language.js";

const W = phrases({
  start: ["The start: ", "起始盤面："],
  goal: ["The goal: ", "目標："],
  untranslated: ["", "程式的英文說明："],
});

/** @type {[string, string, string?][]} */
const CATALOGUE = [
  // Positions
  [
    "disc {disc} is on peg {peg}, but there are only {n} pegs",
    "圓盤 {disc} 在 {peg} 柱，但這一題只有 {n} 根柱子。",
  ],
  ["character {n} is 0,", "第 {n} 個字是 0，但柱子要從 1 或 A 開始編號。"],
  [
    "character {n} is {symbol}; a word",
    "第 {n} 個字是 {symbol}。盤面要全用字母（ABB）或全用數字（122）。",
  ],
  ["the bracket at character {n}", "第 {n} 個字的括號沒有成對。"],
  ["brackets do not match", "括號沒有成對。正確的寫法像是 [[3],[2,1],[]]。"],
  [
    "a list of pegs can be read in two ways",
    "這樣看不出圓盤的順序。請寫成 ABB 或 [[3],[2,1],[]]。",
    "A list of pegs can be read in two ways. Write ABB, or [[3],[2,1],[]].",
  ],
  ["list {list}: item {n},", "第 {list} 柱的第 {n} 項不是整數。"],
  ["list {list} has a disc 0", "第 {list} 柱有圓盤 0，但最小的圓盤是 1。"],
  ["disc {disc} is in list {list} and again", "圓盤 {disc} 出現了兩次。"],
  ["disc {disc} is missing", "少了圓盤 {disc}。"],
  [
    "in list {list}, disc {disc} lies on the smaller disc {other};",
    "第 {list} 柱的圓盤 {disc} 壓在較小的圓盤 {other} 上。每一柱請由下往上寫。",
    "In list {list}, disc {disc} lies on the smaller disc {other}. Write each peg bottom first.",
  ],
  [
    "the stacks list {listed} pegs, but the puzzle has {n}$",
    "這裡寫了 {listed} 根柱子，但這一題有 {n} 根。",
  ],
  ["needs at least {n} pegs", "至少要有 {n} 根柱子。"],
  [
    "differ in their number of discs: {start} and {goal}$",
    "起始盤面有 {start} 個圓盤，目標卻有 {goal} 個。",
  ],

  // Lists of moves
  [
    "it holds a program",
    "這是程式，不是步驟。這裡不會執行程式。",
    "This is a program, not a list of moves. Programs are never run.",
  ],
  ["final answer, from line {n},", "第 {n} 行起的最終答案裡沒有步驟，前面的只是草稿。"],
  [
    "it holds no list of moves",
    "這段文字裡讀不到任何步驟。",
    "No moves could be read in this text.",
  ],
  [
    "the sentence on line {n} may",
    "第 {n} 行的句子提到一步，看不出是說明還是步驟。請刪掉它，或改成和其他步驟一樣的寫法。",
  ],
  [
    "two ways: with pegs from",
    "看不出柱子是從 0 還是從 1 開始編號。請改用字母，例如「A C」。",
    "It is not clear whether the pegs count from 0 or from 1. Use letters, such as “A C”.",
  ],
  ["line {n} moves a disc", "第 {n} 行沒有用字母或數字寫出兩根柱子。"],
  ["line {n} stands in the list", "第 {n} 行夾在步驟中間，卻讀不出是哪一步。"],

  // Limits
  [
    "takes {least} to {most} discs here, not {n}$",
    "這裡的圓盤數要在 {least} 到 {most} 之間，不能是 {n}。",
  ],
  [
    "takes {least} to {most} pegs here, not {n}$",
    "這裡的柱數要在 {least} 到 {most} 之間，不能是 {n}。",
  ],
  ["takes 0 to {most} moves here, not {n}$", "這裡最多只能處理 {most} 步，這份有 {n} 步。"],
  ["a request is at most {size}$", "文字太長了，最多只能有 {size}。"],
  [
    "needs over {need} of memory",
    "需要的記憶體超過了可用的 {need}。",
    "It needs more than the {need} of memory that is at hand.",
  ],
  [
    "(?:needs|need an estimated) {need} of memory, but the budget is {budget}(?:;|$)",
    "需要 {need} 記憶體，但只有 {budget} 可用。",
    "It needs {need} of memory, but only {budget} is at hand.",
  ],

  // Proofs
  ["a proof is already running", "已經有一個驗證在進行，請先取消它。"],
  ["only the machine that runs the server", "只有執行 hanoi 的那台電腦可以開始或取消驗證。"],
  ["another hanoi job is working in {folder}$", "另一個 hanoi 程式正在使用資料夾 {folder}。"],
  ["the folder of proofs cannot be read", "現在無法讀取驗證結果的資料夾。"],
  ["No space left on device", "磁碟空間不足。"],

  // What a number rests on
  ["the classical proof by induction", "依據：數學歸納法。"],
  ["^Bousch, {year}$", "依據：Bousch 於 {year} 年發表的證明。"],
  ["a count of the moves that each disc must make", "依據：計算每個圓盤至少要移動幾次。"],
  ["Menon's counting bound.*search agrees", "依據：Menon 的計數下界，電腦搜尋的結果也相符。"],
  ["Menon's counting bound", "依據：Menon 的計數下界。"],
  ["a recorded run of hanoi verify", "依據：hanoi 的電腦搜尋，證明檔已通過查核。"],
  ["^the Frame-Stewart conjecture$", "依據：Frame–Stewart 猜想。"],
];

/** One of the library's sentences. One that is not in the catalogue stays English. @param {string} text */
export function translated(text) {
  const [, end, rest] = text.match(/^(?:the (start|goal): )?(.*)$/s) ?? [];
  const place = end && (end === "start" ? W.start() : W.goal());
  const sentence = `${end ? rest : rest.replace(/^./, (first) => first.toUpperCase())}.`;
  for (const [part, chinese, english = "{sentence}"] of CATALOGUE) {
    const found = rest.match(part.replace(/\{(\w+)\}/g, "(?<$1>.+?)"));
    if (found)
      return h("span", {}, place, phrase([english, chinese])({ ...found.groups, sentence }));
  }
  return h("span", {}, place, W.untranslated(), h("span", { lang: "en" }, sentence));
}

/** The reason for a refusal. Any other failure is thrown on. @param {unknown} error */
export function reasonOf(error) {
  if (error instanceof Refusal && error.message) return translated(error.message);
  throw error;
}
