import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { enter, go, PHONE, press, see, showing } from "./site.js";

const THREE_DISCS = ["AC", "AB", "CB", "AC", "BA", "BC", "AC"];

async function centre(page, peg) {
  const box = await page.getByRole("button", { name: `Peg ${peg}:` }).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export function play({ visit }) {
  it("is played to the end by dragging, with animation", () =>
    visit("#play?discs=3", { reducedMotion: "no-preference" }, async (page) => {
      for (const [from, to] of THREE_DISCS) {
        await page.mouse.move(...(await centre(page, from)));
        await page.mouse.down();
        await page.mouse.move(...(await centre(page, to)), { steps: 2 });
        await page.mouse.up();
      }
      await showing(page, "CCC");
      await see(page, "Perfect! You did it in 7 moves");
    }));

  it("is played to the end by tapping, on a phone", () =>
    visit("#play?discs=2", PHONE, async (page) => {
      for (const peg of "ACCBACBC") await page.touchscreen.tap(...(await centre(page, peg)));
      await see(page, "You did it in 4 moves! It can be done in 3.");
    }));

  it("is played to the end by keyboard, with undo and redo", () =>
    visit("#play?discs=3", {}, async (page) => {
      await page.getByRole("button", { name: "Peg A:" }).focus();
      for (const key of ["Enter", "ArrowLeft", "Space"]) await page.keyboard.press(key);
      await showing(page, "AAC");
      await page.keyboard.type("z");
      await showing(page, "AAA");
      await page.keyboard.type(`y12${THREE_DISCS.slice(2).join("").toLowerCase()}`);
      await see(page, "Perfect! You did it in 7 moves");
    }));

  it("says why a move is illegal, and when a move is a detour", () =>
    visit("#play?discs=3", {}, async (page) => {
      await page.keyboard.type("b");
      await see(page, "Peg B is empty");
      await page.keyboard.type("abab");
      await see(page, "Disc 2 is bigger than disc 1");
      await showing(page, "AAB");
      await see(page, "Detour: 1 extra · 7 to go");
    }));

  it("gives hints that lead to the goal in the fewest moves", () =>
    visit("#play?pegs=4&from=ABBADD&to=BCCAAA", {}, async (page) => {
      for (let left = 11; left > 0; left--) {
        await see(page, `On a shortest path · ${left} to go`);
        await press(page, "Hint");
        const hint = await page.locator(".message[data-tone=hint]").textContent();
        await page.keyboard.type(
          hint
            .match(/from (.) to (.)/)
            .slice(1)
            .join(""),
        );
      }
      await see(page, "Perfect! You did it in 11 moves");
    }));

  it("plays, pauses, steps and scrubs through a solution, and goes on from it", () =>
    visit("#play?discs=5", {}, async (page) => {
      await press(page, "Solution");
      await press(page, "Pause");
      await page.getByRole("slider").fill("15");
      await showing(page, "ABBBB");
      await press(page, "One move on");
      await showing(page, "CBBBB");
      await press(page, "Play on from here");
      await see(page, "On a shortest path · 15 to go");
    }));

  it("keeps the puzzle and the hidden minimum in the address", () =>
    visit("", {}, async (page) => {
      await enter(page.getByRole("spinbutton", { name: "Pegs" }), 5);
      await press(page, "Random");
      await page.getByRole("switch").check();
      const from = new URLSearchParams(page.url()).get("from");
      assert.match(from, /^(?!AAAA)[A-E]{4}$/);
      await page.reload();
      await showing(page, from);
      assert.match(await page.locator(".score").innerText(), /Fewest moves\s+\?/);
      assert.equal(await page.getByText(/to go|^Solution$/).count(), 0);
    }));

  it("keeps a game over a reload, with its marks and its undone moves", () =>
    visit("#play?discs=3", {}, async (page) => {
      await page.keyboard.type("abacbcz");
      await see(page, "no nearer");
      await page.reload();
      await showing(page, "ACB");
      await see(page, "no nearer");
      await page.getByRole("link", { name: "Learn" }).click();
      await page.reload();
      await page.getByRole("link", { name: "Play" }).click();
      await press(page, "Redo");
      await showing(page, "ACC");
    }));

  it("opens a game of the first saved format, as far as its moves are legal", () =>
    visit("", {}, async (page) => {
      await page.addInitScript(() => {
        const puzzle = { pegs: 3, from: "AAAA", to: "CCCC" };
        const saved = { puzzle, moves: ["AC?", "AB", "AB"], at: 3, borrowedFrom: null };
        sessionStorage.setItem("hanoi.game.1", JSON.stringify(saved));
      });
      await page.reload();
      await showing(page, "AABC");
    }));

  it("takes a puzzle of one's own, and explains a wrong one", () =>
    visit("", {}, async (page) => {
      await press(page, "Your own");
      await page.getByRole("textbox", { name: "Start" }).fill("abz");
      await see(page, "letters from A to C");
      await page.getByRole("textbox", { name: "Start" }).fill("[[3],[2,1],[]]");
      await press(page, "Play this puzzle");
      await see(page, "The start has 3 discs");
      await page.getByRole("textbox", { name: "Goal" }).fill("baa");
      await press(page, "Play this puzzle");
      await see(page, "On a shortest path · 5 to go");
    }));

  it("replays a pasted list with its faults marked, and exports moves", () =>
    visit("#play?discs=2", {}, async (page) => {
      await press(page, "Paste");
      await page.getByRole("dialog").getByRole("textbox").fill("<b>no idea</b>");
      await press(page, "Replay");
      await see(page, "No moves could be read");
      await page.getByRole("dialog").getByRole("textbox").fill("[A C] [C B] [A B] [B C]");
      await press(page, "Replay");
      await see(page, "Move 3 is not allowed. Disc 2 is bigger than disc 1");
      await press(page, "Next fault");
      await see(page, "Disc 1 from A to C. That brings the goal no nearer.");
      await press(page, "Next fault");
      await press(page, "Export");
      const saved = page.waitForEvent("download");
      await press(page, "Save as a file");
      assert.equal(readFileSync(await (await saved).path(), "utf8"), "1 3\n3 2\n");
    }));

  it("gives no praise for a solution that was only watched", () =>
    visit("#play?discs=3", {}, async (page) => {
      await press(page, "Solution");
      await press(page, "Pause");
      await page.getByRole("slider").fill("7");
      await press(page, "Play on from here");
      await see(page, "with some played for you");
    }));

  it("says in every view when the address asks for one disc too many, and not before", () =>
    visit("", {}, async (page) => {
      for (const [address, most] of Object.entries({
        "#play?pegs=4": 11,
        "#graph?pegs=5": 4,
        "#split?pegs=3": 64,
        "#split?show=worksheet": 15,
        "#verify?pegs=8": 28,
      })) {
        await go(page, `${address}&discs=${most}`);
        assert.equal(await page.locator(".notice").count(), 0, address);
        await go(page, `${address}&discs=${most + 1}`);
        await see(page, "cannot be shown here");
      }
    }));

  it("takes the pegs from a goal, and keeps the minimum hidden on the graph", () =>
    visit("#play?to=BD&hide=1", {}, async (page) => {
      await showing(page, "AA");
      await page.getByRole("link", { name: "Graph" }).click();
      const back = page.getByRole("link", { name: "Play from here" });
      assert.equal(await back.getAttribute("href"), "#play?pegs=4&from=AA&to=BD&hide=1");
    }));

  it("shows a bad address as text, and offers a tower instead", () =>
    visit(`#play?from=${encodeURIComponent("<img src=x>")}`, {}, async (page) => {
      await see(page, "cannot be played");
      await showing(page, "AAAA");
      assert.equal(await page.locator(".notices img").count(), 0);
    }));

  it("speaks the browser's language, and switches without losing the game", () =>
    visit("#play?discs=3", { locale: "zh-TW" }, async (page) => {
      await page.keyboard.type("ac");
      await see(page, "在最短路徑上 · 還要 6 步");
      assert.equal(await page.locator("html").getAttribute("lang"), "zh-Hant-TW");
      await press(page, "English");
      await see(page, "On a shortest path · 6 to go");
      await page.reload();
      await see(page, "Fewest moves");
    }));
}
