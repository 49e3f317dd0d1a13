// Times the first view for visitors with an empty cache: from the request to the painted board.

import { openSite } from "./site.js";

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
await site.close();
times.sort((a, b) => a - b);
console.log(
  `first view: median ${times[4]} ms, worst ${times[8]} ms, ${Math.round(bytes / 1000)} KB`,
);
