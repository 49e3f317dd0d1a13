// The words of the Play view.

import { phrases } from "../../lib/language.js";

export const W = phrases({
  start: ["Start from", "起始盤面"],
  tower: ["Tower", "一座塔"],
  random: ["Random", "隨機"],
  own: ["Your own", "自訂"],
  hide: ["Hide the minimum", "隱藏最少步數"],
  hidden: ["?", "？"],
  undo: ["Undo", "復原"],
  redo: ["Redo", "重做"],
  hint: ["Hint", "提示"],
  solution: ["Solution", "看解答"],
  moveTower: [
    "Move every disc to peg {peg}, one at a time. Never put a disc on a smaller one.",
    "把所有圓盤移到 {peg} 柱。一次移一個，大圓盤不能放在小圓盤上面。",
  ],
  matchGoal: [
    "Make the discs look like the goal, one at a time. Never put a disc on a smaller one.",
    "把圓盤排成目標的樣子。一次移一個，大圓盤不能放在小圓盤上面。",
  ],
  tryThis: ["Move disc {disc} from {from} to {to}.", "把圓盤 {disc} 從 {from} 柱移到 {to} 柱。"],
  onTrack: ["On a shortest path · {n} to go", "在最短路徑上 · 還要 {n} 步"],
  offTrack: ["Detour: {extra} extra · {n} to go", "多繞了 {extra} 步 · 還要 {n} 步"],
  wonWithHelp: [
    "Solved in {n:move}, with some played for you.",
    "用 {n} 步完成，其中有些是播放的步驟。",
  ],
  perfect: [
    "Perfect! You did it in {n:move}, and nobody can do it in fewer.",
    "太棒了！你用 {n} 步完成，不可能更少了。",
  ],
  longer: [
    "You did it in {n:move}! It can be done in {fewest}. Try again?",
    "你用 {n} 步完成了！最少只要 {fewest} 步，再試一次嗎？",
  ],
  wonBlind: [
    "You did it in {n:move}! Do you think it can be done in fewer?",
    "你用 {n} 步完成了！你覺得還能更少嗎？",
  ],
  nothingToDo: ["The discs are already at the goal.", "圓盤已經在目標位置了。"],
  badAddress: [
    "The puzzle in the address cannot be played, so here is a tower.",
    "網址裡的題目無法使用，先換成一座塔。",
  ],

  yourMoves: ["Your moves", "你的步驟"],
  solutionMoves: ["A shortest way", "最短的走法"],
  pastedMoves: ["The pasted moves", "貼上的步驟"],
  howTo: ["Drag a disc, or tap one peg and then another.", "拖曳圓盤，或先點一根柱子再點另一根。"],
  pegKeys: ["pick up, put down", "拿起、放下"],
  undoKeys: ["undo, redo", "復原、重做"],
  wasteful: ["no nearer", "沒有更近"],
  illegal: ["not allowed", "不合規則"],
  playOn: ["Play on from here", "從這裡接著玩"],
  backToGame: ["Back to my game", "回到我的遊戲"],
  nextFault: ["Next fault", "下一個錯誤"],
  watching: ["This is a shortest way to the goal.", "這是走到目標的最短走法之一。"],
  wasted: ["That brings the goal no nearer.", "這一步沒有更接近目標。"],
  illegalAt: ["Move {n} is not allowed.", "第 {n} 步不合規則。"],
  optimalList: ["This list solves the puzzle in the fewest moves.", "這份步驟用最少步數完成了。"],
  solvedList: ["This list solves the puzzle in {n:move}.", "這份步驟用 {n} 步完成了。"],
  unfinishedList: ["This list stops before the goal.", "這份步驟還沒到達目標就結束了。"],

  paste: ["Paste", "貼上"],
  pasteTitle: ["Replay a list of moves", "重播一份步驟"],
  pasteLabel: ["Moves, from the start of this puzzle", "步驟（從這一題的起始盤面開始）"],
  pasteHelp: [
    "Write one move a line, such as “A C” or “1 3”. A chatbot’s whole answer works too.",
    "一行寫一步，例如「A C」或「1 3」。也可以貼上聊天機器人的整段回答。",
  ],
  replay: ["Replay", "重播"],
  readLine: ["Read as {format}, on line {first}.", "以 {format} 格式讀取第 {first} 行。"],
  readLines: [
    "Read as {format}, on lines {first} to {last}.",
    "以 {format} 格式讀取第 {first} 到 {last} 行。",
  ],
  pegsFrom: ["Pegs count from {n}.", "柱子從 {n} 開始編號。"],
  cutShort: ["The list was cut short.", "這份步驟沒有寫完。"],
  miscounted: [
    "The count before it, {n}, is not its length.",
    "開頭寫的步數 {n} 和實際的步數不同。",
  ],
  setAside: ["Set aside, outside the list: {n:move}.", "另有 {n} 步不在這份步驟裡，沒有採用。"],
  refused: ["This list cannot be replayed:", "無法重播這份步驟："],
  export: ["Export", "匯出"],
  exportTitle: ["Export your moves", "匯出你的步驟"],
  format: ["Format", "格式"],
  save: ["Save as a file", "存成檔案"],

  ownTitle: ["Make your own puzzle", "自訂題目"],
  ownHelp: [
    "Tap a disc to send it to the next peg, or type a peg letter for each disc, largest disc first.",
    "點一個圓盤，把它送到下一柱；或由大到小，輸入每個圓盤所在的柱子。",
  ],
  ownStart: ["Start", "起始盤面"],
  badWord: [
    "Write 1 to {most} letters from A to {last}, one for each disc.",
    "請輸入 1 到 {most} 個 A 到 {last} 的字母，每個圓盤一個。",
  ],
  unequal: [
    "The start has {n:disc}, so the goal needs as many.",
    "起始盤面有 {n} 個圓盤，目標也要一樣多。",
  ],
  begin: ["Play this puzzle", "開始玩這一題"],
});
