// The words of the Verify view.

import { phrases } from "../../lib/language.js";

export const W = phrases({
  title: ["Prove the fewest moves", "證明最少步數"],
  about: [
    "The Frame–Stewart method gives a short solution. Could there be a shorter one? This computer can search until every shorter one is ruled out.",
    "Frame–Stewart 方法能給出很短的解。還會有更短的嗎？這台電腦可以一直搜尋，直到排除所有更短的可能。",
  ],
  target: ["Discs up to", "最多幾個圓盤"],
  run: ["Run", "開始驗證"],
  resume: ["Resume", "繼續驗證"],
  cancel: ["Cancel", "取消"],
  guest: [
    "Only the computer that runs hanoi can start or cancel a proof. You can watch from here.",
    "只有執行 hanoi 的那台電腦可以開始或取消驗證。你可以在這裡觀看。",
  ],
  refused: ["This cannot be started:", "無法開始："],
  nothingYet: ["Nothing is proved here for {pegs} pegs yet.", "{pegs} 柱還沒有任何驗證結果。"],
  already: ["Finished here: {pegs} pegs, up to {n:disc}.", "已完成：{pegs} 柱，{n} 個圓盤以內。"],
  seconds: ["{n} s", "{n} 秒"],
  instant: ["This takes a moment.", "馬上就能完成。"],
  forecast: [
    "Expect roughly {time} and {memory} of memory.",
    "預計大約需要 {time}和 {memory} 記憶體。",
  ],
  disk: ["Its files take about {disk}.", "結果檔案約佔 {disk}。"],
  tight: [
    "Only {budget} of memory is at hand, so it may stop early.",
    "目前只有 {budget} 記憶體可用，可能無法完成。",
  ],
  largest: [
    "The page goes no further on {pegs} pegs. The command hanoi verify can try more.",
    "這是網頁在 {pegs} 柱的上限。想挑戰更多圓盤，請使用 hanoi verify 指令。",
  ],
  elapsed: ["Time: {time}", "時間：{time}"],
  progress: ["Progress of this stage", "這個階段的進度"],
  matrices: ["Building tables for {n:disc}", "正在建立 {n} 個圓盤的距離表"],
  corridor: ["Searching the corridor of {n:disc}", "正在搜尋 {n} 個圓盤的走廊"],
  lemma: ["Proving a lemma about {n:disc}", "正在證明 {n} 個圓盤的引理"],
  searching: ["Searching {n:disc}", "正在搜尋 {n} 個圓盤"],
  working: ["Working", "計算中"],
  safe: [
    "You can reload or close this page. The proof goes on.",
    "重新整理或關閉網頁都沒關係，驗證會繼續進行。",
  ],
  counterexample: ["The shorter solution", "更短的解"],

  minima: ["Minima against Frame–Stewart", "最少步數與 Frame–Stewart 數"],
  noMinima: ["Run a proof, and its results appear here.", "開始驗證後，結果會出現在這裡。"],
  minimum: ["Minimum", "最少步數"],
  agree: ["Agree", "是否相符"],
  yes: ["yes", "相符"],
  no: ["no", "不符"],
  files: ["Result files", "結果檔案"],

  heatTitle: ["The distances behind the proof", "證明背後的距離表"],
  heatAbout: [
    "On four pegs the proof is built from two tables of distances. Each row is a position on pegs A and B. Point at a cell, or use the arrow keys, to see its two positions.",
    "四柱的證明建立在兩張距離表上。每一橫列是只用 A、B 兩柱的一種盤面。指向一格或使用方向鍵，就能看到它的兩個盤面。",
  ],
  adj: ["to pegs A and C", "到 A、C 兩柱"],
  skew: ["to pegs C and D", "到 C、D 兩柱"],
  heatMap: ["Heat map of {name}; the arrow keys choose a cell", "{name} 的熱圖；用方向鍵選擇格子"],

  corridorTitle: ["Corridor sizes", "走廊的大小"],
  corridorAbout: [
    "A corridor holds every position that a shorter solution could pass through, looking at only some of its discs. The proof adds one disc at a time. When the last corridor is empty, no shorter solution exists.",
    "只看一部分圓盤時，更短的解可能經過的所有盤面，合稱為「走廊」。證明每次加入一個圓盤；最後一條走廊是空的，就表示沒有更短的解。",
  ],
  threePegs: [
    "Three pegs have a quicker proof, from the distances between the corners of their graph. Corridors check the small sizes a second time.",
    "三柱有更快的證明，只需要狀態圖三個角之間的距離。走廊則用來把圓盤少的情形再檢查一次。",
  ],
  noCorridors: [
    "No corridors yet. They appear as a proof runs, though small sizes need none.",
    "還沒有走廊。驗證進行時會陸續出現；圓盤少的時候則不需要走廊。",
  ],
  positions: ["Positions, on a logarithmic scale", "盤面數（對數刻度）"],
  empty: ["empty", "空的"],
});
