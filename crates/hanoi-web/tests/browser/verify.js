import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { enter, press, see } from "./site.js";

const target = (page) => page.getByRole("spinbutton", { name: "Discs up to" });

export function verify({ visit }) {
  it("explains a wrong entry beside its field, and starts nothing", () =>
    visit("#verify", {}, async (page) => {
      await target(page).fill("lots");
      await press(page, "Run");
      const problem = page.locator(`#${await target(page).getAttribute("aria-describedby")}`);
      assert.equal(await problem.textContent(), "Enter a whole number from 1 to 38.");
      assert.ok(await page.locator("[data-state]").isHidden());
    }));

  it("offers only sizes that have been finished, and says what to expect", () =>
    visit("#verify?pegs=4&discs=30", {}, async (page) => {
      await see(page, "Expect roughly 30 seconds and 520 MiB of memory.");
      await enter(page.getByRole("spinbutton", { name: "Pegs" }), 5);
      await see(page, "Its files take about 6.9 GiB.");
      await see(page, "The page goes no further on 5 pegs.");
      assert.equal(await target(page).inputValue(), "26");
    }));

  it("runs, survives a reload, cancels and resumes", () =>
    visit("#verify?pegs=4&discs=12", {}, async (page) => {
      await press(page, "Run");
      await see(page, "Finished here: 4 pegs, up to 12 discs.");
      // This would take minutes, so it is sure to be running when it is cancelled.
      await enter(target(page), 33);
      await press(page, "Resume");
      await see(page, /(Searching|tables for) [23]\d discs/);
      await page.getByRole("row", { name: "19 257 257 yes" }).waitFor();
      await page.reload();
      await see(page, "Proving 4 pegs, up to 33 discs");
      await press(page, "Cancel");
      await see(page, "Stopped. What was finished is kept.");
      const kept = await page.getByText(/Finished here: 4 pegs, up to (19|2\d|3\d)/).textContent();
      const next = Number(kept.match(/(\d+) discs/)[1]) + 1;
      await enter(target(page), next);
      await press(page, "Resume");
      await page.getByRole("link", { name: "Play" }).click();
      await page.locator(".notice", { hasText: `the minimum for up to ${next} discs` }).waitFor();
      await page.getByRole("link", { name: "Verify" }).click();
      await page.getByRole("row", { name: "20 289 289 yes" }).waitFor();
      const saved = page.waitForEvent("download");
      await page.getByRole("link", { name: "four-pegs.txt" }).click();
      assert.match(readFileSync(await (await saved).path(), "utf8"), /^15 129 /m);
    }));

  it("shows the two positions of a heat map's cell", () =>
    visit("#verify?pegs=4", {}, async (page) => {
      assert.deepEqual(await page.locator(".reading code").allTextContents(), ["AAAAAA", "CCCCCC"]);
      await see(page, "17 moves");
      await page.getByRole("application", { name: "adj" }).press("ArrowRight");
      assert.deepEqual(await page.locator(".reading code").allTextContents(), ["AAAAAA", "AAAAAC"]);
      assert.equal(await page.locator(".between strong").textContent(), "1 move");
    }));

  it("plots the corridors of five pegs", () =>
    visit("#verify?pegs=5&discs=21", {}, async (page) => {
      await press(page, "Run");
      await page.getByRole("row", { name: "21 127 127 yes" }).waitFor();
      await page.getByRole("row", { name: "20 empty" }).waitFor();
    }));
}
