// Times the first view for visitors with an empty cache, from the request to the painted board, and
// then each view at a small size and at its largest, from the change of address to the next frame.

import { openSite } from "./site.js";

const VIEWS = [
  "#play?pegs=3&discs=12",
  "#play?pegs=5&from=ABCDEABCDE&to=EDCBAEDCBA",
  ...[1, 2, 3, 4, 5, 6].map((step) => `#learn?step=${step}`),
  "#split",
  "#split?pegs=3&discs=13",
  "#split?pegs=8&discs=64",
  "#split?show=table&discs=64",
  "#split?show=worksheet&pegs=8&discs=15",
  "#graph?pegs=3&discs=3",
  "#graph?pegs=3&discs=6",
  "#graph?pegs=8&discs=3",
  "#verify",
];

const site = await openSite();
const times = [];
let bytes = 0;
for (let visitor = 0; visitor < 9; visitor++) {
  // A new window spends a second loading parts of the browser itself, which is not the page's time.
  await site.visit("", { settling: 1500 }, async (page) => {
    await page.getByText("On a shortest path").waitFor();
    // The page is blank until the frame is drawn, and its largest text comes with the board.
    const painted = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const observer = new PerformanceObserver((list) =>
            resolve(list.getEntries().at(-1).startTime),
          );
          observer.observe({ type: "largest-contentful-paint", buffered: true });
        }),
    );
    times.push(Math.round(painted));
    bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, load) => sum + (load.transferSize ?? 0), 0),
    );
  });
}
times.sort((a, b) => a - b);
console.log(
  `first view: median ${times[4]} ms, worst ${times[8]} ms, ${Math.round(bytes / 1000)} KB`,
);

await site.visit("", { settling: 1500 }, async (page) => {
  for (const address of VIEWS) {
    const time = await page.evaluate(async (address) => {
      const began = performance.now();
      await new Promise((resolve) => {
        new MutationObserver(resolve).observe(document.querySelector("main"), { childList: true });
        location.assign(address);
      });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return Math.round(performance.now() - began);
    }, address);
    console.log(`${address}: ${time} ms`);
  }
});
await site.close();
