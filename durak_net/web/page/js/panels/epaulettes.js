// The fool, with the last sixes sewn on.

/** @import {Outcome} from "../types.js" */

import { face } from "../cards.js";
import { h } from "../dom.js";

const INK = { fill: "none", stroke: "#2b2320", "stroke-width": 2.2, "stroke-linecap": "round" };
const [RED, BLUE, GOLD, SKIN] = ["#c8323f", "#2f6fc0", "#f5c451", "#f7d5b0"];

/** @param {Outcome} outcome */
export function epaulettes({ hung, epaulettes: count }) {
  const path = (/** @type {string} */ d, /** @type {string} */ fill) => h("path", { d, fill });
  const dot = (/** @type {number[]} */ [cx, cy, r], fill = GOLD) =>
    h("circle", { cx, cy, r, fill });
  return h(
    "div.jester",
    { "aria-hidden": "true" },
    h(
      "svg",
      { viewBox: "0 0 200 150" },
      path("M100 96 44 108q-20 5-22 42h78z", BLUE),
      path("m100 96 56 12q20 5 22 42h-78z", RED),
      path("m72 100 6 20 11-11 11 17 11-17 11 11 6-20-28-8z", "#fffdf8"),
      dot([100, 138, 3.5]),
      h(
        "g.head",
        {},
        dot([100, 74, 27], SKIN),
        path("M100 58Q88 26 100 8q14 20 8 50z", GOLD),
        path("M74 62Q68 42 46 50q10-34 38-18 13 8 16 24z", RED),
        path("M126 62q6-20 28-12-10-34-38-18-13 8-16 24z", BLUE),
        path("M72 56q28-12 56 0v8q-28-11-56 0z", "#fffdf8"),
        dot([45, 54, 5]),
        dot([155, 54, 5]),
        dot([100, 7, 5], RED),
        dot([83, 83, 5.5], "#f39a92"),
        dot([117, 83, 5.5], "#f39a92"),
        h("path", { d: "m85 69 9-3m21 3-9-3M91 92q9-8 18 0", ...INK }),
        h("path.eyes", { d: "M90 74v2m20-2v2", ...INK, "stroke-width": 4.5 }),
      ),
    ),
    hung
      .slice(0, count)
      .map((card, nth) => h("div.epaulette", { vars: { side: nth ? 1 : -1 } }, face(card))),
  );
}
