// How the latest proof is getting on.

import { button } from "../../lib/controls.js";
import { download, dress, fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pegName } from "../../lib/position.js";
import { translated } from "../../lib/reasons.js";
import { headline } from "./watch.js";
import { W } from "./words.js";

/** @import {Job} from "../../lib/api.js" */

const LOOKS = /** @type {const} */ ({
  running: ["busy", "restart"],
  verified: ["good", "verify"],
  cancelled: ["warn", "pause"],
  limited: ["warn", "warning"],
  refuted: ["bad", "warning"],
  failed: ["bad", "warning"],
});

export function jobPanel() {
  const news = h("div", { role: "status" });
  const bar = h("progress", { "aria-label": W.progress() });
  const [stage, time] = [h("span"), h("span")];
  const busy = h("div", {}, bar, h("p", {}, W.safe()));
  const element = h(
    "div",
    { hidden: true },
    news,
    h("p", { class: "row apart" }, stage, time),
    busy,
  );
  let shown = "";

  /** @param {Job | null} job */
  function show(job) {
    element.hidden = !job;
    if (!job) return;
    const isRunning = job.state === "running";
    busy.hidden = !isRunning;
    dress(bar, { max: job.total || false, value: job.total > 0 && job.done });
    fill(stage, isRunning && stageName(job.stage));
    fill(time, W.elapsed({ time: clock(job.seconds, isRunning) }));
    // Only a change of state is announced, and not every tick of the bar.
    if (shown === `${job.number} ${job.state}`) return;
    shown = `${job.number} ${job.state}`;
    const [tone, sign] = LOOKS[job.state];
    dress(element, { class: `job ${tone}`, "data-state": job.state });
    const moves = job.counterexample?.map(({ from, to }) => `${pegName(from)} ${pegName(to)}\n`);
    const onPress = () => download("shorter-solution.txt", moves?.join("") ?? "");
    fill(
      news,
      h("h3", {}, icon(sign), headline(job)),
      job.state !== "cancelled" && job.cause && h("p", {}, translated(job.cause)),
      moves && button(W.counterexample(), { icon: "download", onPress }),
    );
  }

  return { element, show };
}

/** The engines name their stages in English, so the kind and the size are picked out. @param {string} stage */
function stageName(stage) {
  const n = (stage.match(/(\d+) disc/) ?? stage.match(/\d+/))?.at(-1);
  if (!n) return W.working();
  if (/matri|table/.test(stage)) return W.matrices({ n });
  return (/lemma/.test(stage) ? W.lemma : /corridor/.test(stage) ? W.corridor : W.searching)({ n });
}

/** @param {number} seconds @param {boolean} isRunning */
function clock(seconds, isRunning) {
  if (seconds < 60 && !isRunning) return W.seconds({ n: seconds.toFixed(2) });
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return [hours, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
