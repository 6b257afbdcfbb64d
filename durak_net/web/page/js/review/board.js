// One step of a finished game, with every hand open.

/** @import {Card, Mistake, Play, Replay, Step} from "../types.js" */

import { face, stillPairs, suitSign } from "../cards.js";
import { h, icon } from "../dom.js";
import { ngettext, pgettext } from "../i18n.js";
import { spokenCard, trumpsText } from "../words.js";
import { namesOf } from "./wording.js";

/**
 * The others in the order of play, then the table, then my hand.
 * @param {Replay} replay
 * @param {Step} step
 * @param {Mistake} [mistake] that was made from here
 */
export function board(replay, step, mistake) {
  const { seat, players, trump } = replay;
  const others = players.slice(1).map((_player, nth) => ((seat + nth) % players.length) + 1);
  const stock = ngettext("The stock has {count} card.", "The stock has {count} cards.", step.stock);
  return h(
    "div.board",
    { vars: { rows: players.length } },
    others.map((other) => hand(replay, step, other)),
    h(
      "div.middle",
      {},
      h(
        "span.tag",
        { role: "img", "aria-label": `${trumpsText(trump)} ${stock}`, title: stock },
        suitSign(trump),
        step.stock,
      ),
      stillPairs(step.table, trump),
    ),
    hand(replay, step, seat, mistake),
  );
}

/**
 * @param {Replay} replay
 * @param {Step} step
 * @param {number} seat
 * @param {Mistake} [mistake]
 */
function hand(replay, step, seat, mistake) {
  const [name, cards] = [namesOf(replay)[seat - 1], step.hands[seat - 1]];
  const names = (/** @type {Play | undefined} */ move, /** @type {Card} */ card) =>
    move?.cards.includes(card);
  const held = (/** @type {Card} */ card) =>
    h(
      "span",
      {
        key: card,
        role: "img",
        "aria-label": spokenCard(card),
        class: names(mistake?.best.move, card)
          ? "better"
          : names(mistake?.played.move, card) && "worse",
      },
      face(card, replay.trump),
    );
  return h(
    "div.open-hand",
    { role: "group", "aria-label": name, class: step.move?.seat === seat && "moved" },
    h("div.holder", {}, h("b.name", {}, name), role(step, seat)),
    h("div.cards", { vars: { gaps: Math.max(1, cards.length - 1) } }, cards.map(held)),
  );
}

/**
 * @param {Step} step
 * @param {number} seat
 */
function role({ outcome, out, attacker, defender }, seat) {
  const tag = (/** @type {string} */ look, /** @type {string} */ text) =>
    h("small", {}, icon(look), text);
  if (outcome?.fools.includes(seat)) return tag("fool", pgettext("tally", "fool"));
  if (out.includes(seat)) return tag("done", pgettext("role", "out"));
  if (seat === defender) return tag("defend", pgettext("role", "defends"));
  return seat === attacker && tag("attack", pgettext("role", "attacks"));
}
