// A real `hanoi serve` on a free port, and a real Chromium to visit it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const PROGRAM = process.env.HANOI ?? join(import.meta.dirname, "../../../../target/debug/hanoi");
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export async function openSite() {
  const dir = mkdtempSync(join(tmpdir(), "hanoi-web-"));
  const options = ["serve", "--port", "0", "--dir", dir, "--threads", "1", "--memory", "3G"];
  const server = spawn(PROGRAM, options, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [greeting] = await once(server.stdout, "data");
  const [address] = String(greeting).match(/http:\S+/);
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });

  /** Runs `use` on a new visitor's page, and fails if the page logs any error. */
  async function visit(hash, { settling = 0, ...settings }, use) {
    const usual = { ...LAPTOP, locale: "en-GB", reducedMotion: "reduce" };
    const context = await browser.newContext({ ...usual, ...settings });
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    // A refused request is logged too, but that is how the page learns of bad input.
    page.on("console", (line) => {
      const isRefusal = /status of (400|413|422)/.test(line.text());
      if (line.type() === "error" && !isRefusal) errors.push(line.text());
    });
    try {
      await page.waitForTimeout(settling);
      await page.goto(address + hash);
      await page.locator("main .view, main .columns").first().waitFor();
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }

  async function close() {
    await browser.close();
    server.kill();
    await once(server, "exit");
    rmSync(dir, { recursive: true });
  }

  return { address, visit, close };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const see = (page, text) => page.getByText(text).first().waitFor();

/** Waits for the first board that can be played or watched to show a position. */
export const showing = (page, word) =>
  page.locator(`:is(.stage, .floor) > .board[data-position="${word}"]`).first().waitFor();

export async function enter(field, text) {
  await field.fill(String(text));
  await field.press("Enter");
}

/** Goes to another address of the same page, and waits for the new view. */
export async function go(page, hash) {
  const old = await page.locator("main h1").elementHandle();
  await page.evaluate((hash) => location.assign(hash), hash);
  await old.waitForElementState("hidden");
}
