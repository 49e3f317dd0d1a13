// The Verify view. The server holds the proof, and this only shows what it reports, so nothing is
// lost when the page is.

import { proofs } from "../../lib/api.js";
import { button, enable, stepper } from "../../lib/controls.js";
import { fill, h, numberIn, succession } from "../../lib/dom.js";
import { COMMON } from "../../lib/language.js";
import { warnIfChanged } from "../../lib/notice.js";
import { reasonOf } from "../../lib/reasons.js";
import { corridorPlot } from "./corridors.js";
import { forecast } from "./forecast.js";
import { heatMaps } from "./heat.js";
import { jobPanel } from "./job.js";
import { fileList, minimaTable } from "./results.js";
import { refresh, startProof, watchProofs } from "./watch.js";
import { W } from "./words.js";

/** @import {Finished, Status} from "../../lib/api.js" */

/** @type {Finished} */
const NOTHING = { sizes: [], corridors: [], files: [], forecasts: [], budget: 0 };

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Leaves a part alone while its facts stay the same, so that a reader keeps their place in it.
 * @param {HTMLElement} part @param {unknown} facts
 * @param {() => import("../../lib/dom.js").Child[]} draw
 */
function redraw(part, facts, draw) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(part) !== text) fill(part, ...draw());
  drawnFrom.set(part, text);
}

/** @param {import("../../main.js").Visit} visit */
export async function build({ params, keep, limits, signal }) {
  let status = await proofs.status();
  const [least, most] = limits.pegs;
  const size = {
    pegs: numberIn(params, "pegs", { usual: status.job?.pegs ?? 4, least, most }),
    discs: 0,
  };
  const usual = status.job?.discs ?? 20;
  size.discs = numberIn(params, "discs", { usual, least: 1, most: limits.proof[size.pegs] });
  warnIfChanged(params, size);
  let finished = NOTHING;
  const nextResults = succession(signal);
  const heat = await heatMaps(limits.matrices);
  const panel = jobPanel();
  const [minima, picture, downloads] = [h("div", { class: "card minima" }), h("div"), h("div")];
  const pictures = h("div", { class: "stack" }, picture, downloads);
  const expected = h("p", { class: "aside" });
  const already = h("p", { class: "already" });
  const guest = h("p", { class: "aside" }, W.guest());

  const pegs = stepper(COMMON.pegs(), {
    value: size.pegs,
    least,
    most,
    onChange(pegs) {
      Object.assign(size, { pegs, discs: Math.min(size.discs, limits.proof[pegs]) });
      discs.set(size.discs, limits.proof[pegs]);
      finished = NOTHING;
      load();
    },
  });
  const discs = stepper(W.target(), {
    value: size.discs,
    least: 1,
    most: limits.proof[size.pegs],
    onChange(discs) {
      keep(Object.assign(size, { discs }));
      drawStatus();
    },
  });
  const run = button(W.run(), { icon: "run", kind: "primary", onPress: start });
  const cancel = button(W.cancel(), { icon: "stop", onPress: () => refresh(proofs.cancel()) });

  async function start() {
    const wrong = [pegs, discs].find((field) => !field.isValid());
    if (wrong) return wrong.input.focus();
    try {
      discs.complain();
      await startProof(size);
    } catch (error) {
      discs.complain(W.refused(), " ", reasonOf(error));
    }
  }

  function drawStatus() {
    const { job, local } = status;
    const wasStopped =
      job?.state === "cancelled" && job.pegs === size.pegs && job.discs === size.discs;
    const proved = finished.sizes.length;
    const resumes = wasStopped || (proved > 0 && proved < size.discs);
    fill(run.children[1], resumes ? W.resume() : W.run());
    enable(run, local && job?.state !== "running");
    enable(cancel, local && job?.state === "running");
    guest.hidden = local;
    fill(expected, ...forecast(size, finished));
    expected.hidden = job?.state === "running";
    panel.show(job?.state === "running" || job?.pegs === size.pegs ? job : null);
  }

  async function load() {
    keep(size);
    const [{ pegs }, signal] = [size, nextResults()];
    let trouble;
    const latest = await proofs.finished(pegs).catch((error) => {
      trouble = reasonOf(error);
      return NOTHING;
    });
    if (signal.aborted) return;
    finished = latest;
    const { sizes, corridors, files } = finished;
    const n = sizes.length;
    fill(already, trouble ?? (n ? W.already({ pegs, n }) : W.nothingYet({ pegs })));
    redraw(minima, [pegs, sizes], () => minimaTable(pegs, sizes));
    redraw(picture, [pegs, pegs !== 4 && corridors], () => [
      pegs === 4 ? heat : corridorPlot(pegs, corridors),
    ]);
    redraw(downloads, [pegs, files], () => [files.length > 0 && fileList(pegs, files)]);
    downloads.hidden = files.length === 0;
    drawStatus();
  }

  /** @param {Status} latest */
  function onStatus(latest) {
    const phase = (/** @type {Status} */ { job }) => `${job?.number} ${job?.state} ${job?.stage}`;
    const isNews = phase(latest) !== phase(status);
    status = latest;
    drawStatus();
    if (isNews && latest.job?.pegs === size.pegs) load();
  }

  await Promise.all([load(), watchProofs(onStatus, signal)]);
  const form = h(
    "div",
    { class: "card" },
    h("h2", {}, W.title()),
    h("p", { class: "aside" }, W.about()),
    h("div", { class: "toolbar" }, pegs.element, discs.element),
    already,
    expected,
    h("div", { class: "row" }, run, cancel),
    guest,
    panel.element,
  );
  return h("div", { class: "columns proof" }, h("div", { class: "stack" }, form, minima), pictures);
}
