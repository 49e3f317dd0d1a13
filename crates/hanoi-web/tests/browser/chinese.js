import assert from "node:assert/strict";
import { it } from "node:test";
import { go, press, see } from "./site.js";

const TAIWAN = { locale: "zh-TW" };

const puzzle = (from, to) => ["puzzle", { pegs: 3, from, to }];
const list = (text) => ["replay", { pegs: 3, from: "AA", to: "CC", text }];

/** Questions that the library refuses, each with part of what a pupil should be told. */
const FAULTS = [
  [puzzle("ABZ"), "起始盤面：圓盤 1 在 Z 柱，但這一題只有 3 根"],
  [puzzle("AA", "10"), "目標：第 2 個字是 0"],
  [puzzle("A甲"), "第 2 個字是 '甲'"],
  [puzzle("[AB"), "第 1 個字的括號"],
  [puzzle("[[2,1],[],[]"), "括號沒有成對"],
  [puzzle("0,1,1"), "看不出圓盤的順序"],
  [puzzle("[[2,1],[?],[]]"), "第 2 柱的第 1 項"],
  [puzzle("[[0],[],[]]"), "第 1 柱有圓盤 0"],
  [puzzle("[[2,1],[1],[]]"), "圓盤 1 出現了兩次"],
  [puzzle("[[3],[1],[]]"), "少了圓盤 2"],
  [puzzle("[[3],[1,2],[]]"), "第 2 柱的圓盤 2 壓在較小的圓盤 1 上"],
  [puzzle("[[1],[],[],[]]"), "寫了 4 根柱子，但這一題有 3 根"],
  [puzzle("[[1],[]]"), "至少要有 3 根"],
  [puzzle("AAA", "BB"), "有 3 個圓盤，目標卻有 2 個"],
  [puzzle("A".repeat(13)), "在 1 到 12 之間，不能是 13"],
  [["graph", { pegs: 9, discs: 1 }], "柱數要在 3 到 8 之間"],
  [list("不知道"), "讀不到任何步驟"],
  [
    list("def hanoi(n, a, b, c):\n    if n == 0:\n        return\n    hanoi(n - 1, a, c, b)"),
    "程式",
  ],
  [list("A B\nB A\n".repeat(5001)), "最多只能處理 10000 步"],
  [list(" ".repeat(2 ** 20)), "最多只能有 1 MiB"],
];

export function chinese({ visit }) {
  it("gives the library's refusals in Chinese", () =>
    visit("", TAIWAN, async (page) => {
      for (const [question, expected] of FAULTS) {
        const told = await page.evaluate(async (question) => {
          const { ask } = await import("/lib/api.js");
          const { reasonOf, translated } = await import("/lib/reasons.js");
          const unread = (replay) => translated(replay.whyUnreadable);
          return (await ask(...question).then(unread, reasonOf)).textContent;
        }, question);
        assert.ok(told.includes(expected) && !/[a-z]{3}/.test(told), `${expected}: ${told}`);
      }
    }));

  it("explains a pasted list in Chinese", () =>
    visit("#play?discs=2", TAIWAN, async (page) => {
      await press(page, "貼上");
      await page.getByRole("dialog").getByRole("textbox").fill("[[1,0,1],[7,0,2]]");
      await press(page, "重播");
      await see(page, "第 2 步不合規則。 這一題沒有圓盤 7。");
      await see(page, "格式讀取第 1 行。 柱子從 0 開始編號。");
    }));

  it("says in Chinese what each number rests on", () =>
    visit("", TAIWAN, async (page) => {
      for (const [pegs, discs] of [
        [3, 5],
        [4, 5],
        [5, 5],
        [5, 15],
        [8, 40],
        [5, 22],
        [5, 64],
      ]) {
        await go(page, `#split?pegs=${pegs}&discs=${discs}`);
        assert.match(await page.locator(".standing .aside").first().innerText(), /^依據：/);
      }
    }));

  it("warns of a proof that memory cannot hold, and says so again when it stops", () =>
    visit("#verify?pegs=4&discs=37", TAIWAN, async (page) => {
      await see(page, /目前只有 [\d.]+ GiB 記憶體可用/);
      await page.getByRole("button", { name: /^(開始|繼續)驗證$/ }).click();
      await see(page, /需要 [\d.]+ GiB 記憶體，但只有 [\d.]+ GiB 可用/);
    }));
}
