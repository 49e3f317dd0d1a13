// The page as its users meet it. One server and one browser serve every test, for speed.

import { after, describe } from "node:test";
import { accessibility } from "./accessibility.js";
import { chinese } from "./chinese.js";
import { lessons } from "./lessons.js";
import { play } from "./play.js";
import { openSite } from "./site.js";
import { verify } from "./verify.js";

const site = await openSite();
after(site.close);

for (const suite of [play, lessons, verify, chinese, accessibility])
  describe(suite.name, () => suite(site));
