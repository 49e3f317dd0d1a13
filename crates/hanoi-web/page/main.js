// The frame around the views: the header, the language and theme, and which view is showing.
//
// A view is built afresh from the address whenever the address or the language changes, so the
// address is all that a link, a reload or the Back button needs.

import { limits, Refusal } from "./lib/api.js";
import { button } from "./lib/controls.js";
import { h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { phrases, switchLanguage } from "./lib/language.js";
import { overReloads, recall, remember } from "./lib/memory.js";
import { notices, notify, withdrawComplaint, withdrawNotice } from "./lib/notice.js";
import * as play from "./views/play/index.js";

/**
 * What a view is given.
 * @typedef {object} Visit
 * @property {URLSearchParams} params what the address says
 * @property {(params: Record<string, string | number | false>) => void} keep rewrites the address
 * @property {import("./lib/api.js").Limits} limits
 * @property {AbortSignal} signal fires when the view is left
 */

const W = phrases({
  title: ["Tower of Hanoi", "河內塔"],
  views: ["Views", "頁面"],
  play: ["Play", "遊戲"],
  learn: ["Learn", "學習"],
  split: ["Split", "分盤"],
  graph: ["Graph", "狀態圖"],
  verify: ["Verify", "驗證"],
  otherLanguage: ["中文", "English"],
  otherCode: ["zh-Hant", "en"],
  theme: ["Switch between light and dark", "切換淺色或深色"],
  offline: [
    "The hanoi program does not answer. Check that it is running, and reload this page.",
    "hanoi 程式沒有回應。請確認它還在執行，再重新整理網頁。",
  ],
  failed: ["That did not work:", "無法完成："],
});

/** @satisfies {Record<string, () => Promise<{build: (visit: Visit) => Promise<HTMLElement>}>>} */
const VIEWS = {
  play: async () => play,
  learn: () => import("./views/learn/index.js"),
  split: () => import("./views/split/index.js"),
  graph: () => import("./views/graph/index.js"),
  verify: () => import("./views/verify/index.js"),
};
const NAMES = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));

const header = h("header", { class: "top" });
const main = h("main");
/**
 * The address at which each view was left, so that coming back finds it as it was.
 * @type {Record<string, string>}
 */
const addresses = Object.fromEntries(NAMES.map((name) => [name, `#${name}`]));
Object.assign(
  addresses,
  overReloads("addresses.1", () => addresses),
);
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.slice(1).split("?");
  const name = NAMES.find((name) => name === path) ?? "play";
  // With no address of its own, the graph opens at the position of the game.
  if (name === "play") addresses.graph = "#graph";
  const link = drawHeader(name);
  document.title = `${W[name]()} · ${W.title()}`;
  /** @type {Visit["keep"]} */
  const keep = (params) => {
    if (signal.aborted) return;
    const pairs = Object.entries(params).filter(([, value]) => value !== false);
    const query = new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]));
    addresses[name] = `#${name}?${query}`;
    link.href = addresses[name];
    history.replaceState(null, "", addresses[name]);
  };
  const module = await VIEWS[name]();
  const view = await module.build({ params: new URLSearchParams(query), keep, limits, signal });
  if (signal.aborted) return;
  main.dataset.view = name;
  const hadFocus = main.contains(document.activeElement);
  const heading = h("h1", { class: "unseen", tabindex: -1 }, W[name]());
  main.replaceChildren(heading, view);
  // A link within the old view is gone, so the keyboard's place moves to the top of the new one.
  if (hadFocus) heading.focus({ preventScroll: true });
}

/** Draws the header, keeping the keyboard's place in it. @param {keyof typeof VIEWS} current */
function drawHeader(current) {
  const stops = () => [...header.querySelectorAll("a, button")];
  const focused = document.activeElement ? stops().indexOf(document.activeElement) : -1;
  const links = NAMES.map((name) =>
    h(
      "a",
      { href: addresses[name], "aria-current": name === current && "page" },
      icon(name),
      W[name](),
    ),
  );
  const language = button(h("span", { lang: W.otherCode() }, W.otherLanguage()), {
    icon: "language",
    kind: "quiet",
    onPress() {
      switchLanguage();
      withdrawNotice();
      show();
    },
  });
  const theme = button(W.theme(), {
    icon: "theme",
    kind: "quiet bare",
    onPress() {
      remember("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
      applyTheme();
    },
  });
  header.replaceChildren(
    h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), W.title()),
    h("nav", { "aria-label": W.views() }, ...links),
    h("div", { class: "settings" }, language, theme),
  );
  /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus();
  return links[NAMES.indexOf(current)];
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const theme = recall("theme") ?? (prefersDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
}

addEventListener("unhandledrejection", async ({ reason }) => {
  const isUnanswered = reason instanceof Refusal && !reason.message;
  // Browsers have only their own words for a module that could not be fetched.
  const isOffline = isUnanswered || (reason instanceof TypeError && /import/i.test(reason.message));
  const reasons = !isOffline && (await import("./lib/reasons.js").catch(() => undefined));
  if (reasons) notify("bad", W.failed(), " ", reasons.translated(String(reason?.message)));
  else notify("bad", W.offline());
});
addEventListener("hashchange", () => {
  withdrawComplaint();
  show().then(() => scrollTo(0, 0));
});
prefersDark.addEventListener("change", applyTheme);
applyTheme();
document.body.append(header, main, notices);
await show();
// The view is built but not yet painted, and the look for a running proof must not hold that up.
setTimeout(async () => (await import("./views/verify/watch.js")).refresh(), 300);
