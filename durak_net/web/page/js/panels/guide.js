// The rules with pictures. The host writes them, for the options of this table.

/** @import {Block, Example} from "../types.js" */

import { face, stillPairs, suitSign } from "../cards.js";
import { h } from "../dom.js";
import { _, currentLanguage } from "../i18n.js";
import { change, state } from "../state.js";
import { spokenCard, trumpsText } from "../words.js";

export async function loadGuide() {
  const options = Object.entries(state.update?.room.setup.options ?? {});
  const query = new URLSearchParams(options.map(([name, value]) => [name, `${value}`]));
  state.guide = null;
  try {
    const answer = await fetch(`/guide/${currentLanguage()}.json?${query}`);
    change({ guide: await answer.json() });
  } catch {
    change({ guide: "failed" });
  }
}

export function guide() {
  if (!state.guide) return h("p.faint", {}, _("Connecting…"));
  if (state.guide === "failed") return h("p", {}, _("The connection is lost. Reconnecting…"));
  return [
    chapter(_("On this screen"), touchHelp(), true),
    state.guide.map(({ title, blocks }) => chapter(title, blocks.map(block), false)),
  ];
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child} body
 * @param {boolean} open
 */
function chapter(title, body, open) {
  return h("details", { open }, h("summary", {}, title), body);
}

function touchHelp() {
  return [
    h(
      "p",
      {},
      _(
        "Tap a card to play it, or drag it onto the card that it beats. Playable cards stand higher, and trumps have a star. Tap the discard pile to see the last bout.",
      ),
    ),
    h(
      "p.keyboard",
      {},
      _(
        "Keys: the arrows choose, Enter plays, Space gathers cards of one rank. T takes, P passes, B passes for the whole bout, H gives a hint, C opens the chat.",
      ),
    ),
  ];
}

/** @param {Block} part */
function block(part) {
  if (part.type === "example") return example(part);
  return [part.type === "entry" && h("h3", {}, part.heading), h("p", {}, asText(part.text))];
}

/** @param {Example} moment */
function example({ trump, table, hand, playable, caption }) {
  const held = (/** @type {string} */ card) => {
    const label = playable.includes(card)
      ? `${spokenCard(card)}, ${_("playable")}`
      : spokenCard(card);
    const props = {
      role: "img",
      "aria-label": label,
      class: playable.includes(card) && "playable",
    };
    return h("span", props, face(card, trump));
  };
  return h(
    "figure",
    {},
    h(
      "div.picture",
      {},
      h("span.tag", { role: "img", "aria-label": trumpsText(trump) }, suitSign(trump), _("trump")),
      stillPairs(table, trump),
      h("div.spread", { role: "group", "aria-label": _("Your hand") }, hand.map(held)),
    ),
    h("figcaption", {}, asText(caption)),
  );
}

/** @param {string} text whose suit signs a phone would draw as emoji */
function asText(text) {
  return text.replace(/[♣♦♥♠]/g, "$&\ufe0e");
}
