// What a proof leaves: the table of minima, and its files.

import { proofs } from "../../lib/api.js";
import { badge, button, table } from "../../lib/controls.js";
import { download, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { COMMON, count } from "../../lib/language.js";
import { W } from "./words.js";

/** @import {Finished} from "../../lib/api.js" */

/** The largest size comes first, since it is the news. @param {number} pegs @param {Finished["sizes"]} sizes */
export function minimaTable(pegs, sizes) {
  const heading = h("h2", {}, W.minima());
  if (sizes.length === 0) return [heading, h("p", { class: "aside" }, W.noMinima())];
  const rows = sizes.map(({ discs, minimum, frame_stewart }) => [
    discs,
    count(minimum),
    count(frame_stewart),
    minimum === frame_stewart ? badge("good", "check", W.yes()) : badge("bad", "cross", W.no()),
  ]);
  const lines = sizes.map(
    (size) => `${pegs},${size.discs},${size.minimum},${size.frame_stewart}\n`,
  );
  const onPress = () =>
    download(`minima-${pegs}-pegs.csv`, `pegs,discs,minimum,frame_stewart\n${lines.join("")}`);
  return [
    h("div", { class: "row apart" }, heading, button("CSV", { icon: "download", onPress })),
    table(W.minima(), [COMMON.discs(), W.minimum(), "Frame–Stewart", W.agree()], rows.reverse()),
  ];
}

/** @param {number} pegs @param {Finished["files"]} files */
export function fileList(pegs, files) {
  const isText = (/** @type {{name: string}} */ { name }) => Number(name.endsWith(".txt"));
  files.sort(
    (a, b) => isText(b) - isText(a) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  const links = files.map(({ name, bytes }) => {
    const link = { href: proofs.fileAddress(pegs, name), download: name };
    return h(
      "li",
      {},
      h("a", link, icon("download"), h("span", {}, name), h("small", {}, showBytes(bytes))),
    );
  });
  return h("div", { class: "card" }, h("h2", {}, W.files()), h("ul", { class: "files" }, ...links));
}

/** In the units of the library's messages and of `--memory`. @param {number} bytes */
export function showBytes(bytes, digits = 3) {
  const power = Math.max(Math.floor(Math.log2(bytes) / 10), 0);
  const number = Number((bytes / 1024 ** power).toPrecision(digits));
  return `${number} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}
