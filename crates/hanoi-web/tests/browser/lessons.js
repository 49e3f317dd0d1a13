import assert from "node:assert/strict";
import { it } from "node:test";
import { enter, go, PHONE, press, see, showing } from "./site.js";

export function lessons({ visit }) {
  it("leads through the lesson", () =>
    visit("#learn", {}, async (page) => {
      const next = () => page.getByRole("link", { name: "Next" }).click();
      await page.keyboard.type("ac");
      await press(page, "One more disc");
      await page.keyboard.type("abacbc");
      await see(page, "3 moves, and that is the fewest!");
      await next();
      await see(page, "2 × 7 + 1 = 15");
      await page.getByRole("button", { name: "Move the biggest" }).click();
      await showing(page, "CBBB");
      await next();
      await see(page, "− 1 = 31");
      await next();
      await see(page, "4 is even, so disc 1 goes round A → B → C → A");
      await next();
      await see(page, "585 billion years");
      await page.getByLabel("Moves a second").fill("0,5");
      await see(page, "Enter a number");
      await page.getByLabel("Moves a second").fill("1,000,000,000");
      await see(page, "585 years");
      await next();
      await see(page, "18,433");
      await press(page, "Go to the end");
      await see(page, "Done in 13 moves");
    }));

  it("shows the best splits, and costs and plays any other", () =>
    visit("#split?pegs=4&discs=4", {}, async (page) => {
      assert.deepEqual(await page.locator(".split h3").allTextContents(), ["(2, 1)", "(1, 2)"]);
      await enter(page.getByRole("spinbutton", { name: "Pile 1" }), 0);
      await see(page, "2 × 0 + 2 × 7 + 1 = 15");
      await see(page, "6 moves more than the best");
      await press(page, "Go to the end");
      await showing(page, "DDDD");
      await go(page, "#split?pegs=5&discs=64");
      assert.match(
        await page.locator("main").innerText(),
        /Fewest known moves\s+1,535\s+Conjectured/,
      );
    }));

  it("finds an entry of Pascal's triangle in the table", () =>
    visit("#split?show=table", {}, async (page) => {
      await page.getByRole("button", { name: "On 4 pegs, the step is +4 for 3 discs" }).click();
      assert.deepEqual(await page.locator(".picked").allTextContents(), ["9+4", "13+4", "17+4"]);
    }));

  it("brings a run of the triangle into sight on a phone, however short the table", () =>
    visit("#split?show=table&discs=8", PHONE, async (page) => {
      for (const name of ["On 8 pegs, the step is +1 ", "On 5 pegs, the step is +8 "]) {
        await page.getByRole("button", { name }).click();
        await page.waitForFunction(() => {
          const cells = [...document.querySelectorAll(".picked")];
          const isSeen = (cell) => {
            const { left, right, top, height } = cell.getBoundingClientRect();
            return [left + 4, right - 4].every((x) =>
              cell.contains(document.elementFromPoint(x, top + height / 2)),
            );
          };
          return cells.length > 0 && cells.every(isSeen);
        });
      }
      assert.equal(await page.locator(".picked").count(), 10);
    }));

  it("prints the largest worksheet on one page, and its answers on another", () =>
    visit("#split?show=worksheet&pegs=8&discs=15", {}, async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.equal(await page.getByRole("button").count(), 0);
      for (const format of ["A4", "Letter"]) {
        const pdf = (await page.pdf({ format })).toString("latin1");
        assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2, format);
      }
    }));

  it("finds the game on the graph, and sets the discs from a vertex", () =>
    visit("#play?discs=3", {}, async (page) => {
      await page.keyboard.type("ac");
      await page.getByRole("link", { name: "Graph" }).click();
      await see(page, "27 dots and 39 lines");
      await showing(page, "AAC");
      await page.locator(".vertex", { hasText: "CBB" }).click();
      await showing(page, "CBB");
      await page.locator(".ends strong", { hasText: "3" }).waitFor();
      assert.equal((await page.locator("path.route").getAttribute("d")).split("M").length - 1, 3);
    }));
}
