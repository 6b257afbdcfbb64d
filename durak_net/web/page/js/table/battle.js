// The middle of the table: the bout, the stock and the discard pile.

/** @import {Pair, Playing, View} from "../types.js" */
/** @import {Spot} from "./layout.js" */

import { face, pairLabel, suitSign } from "../cards.js";
import { h, icon } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { openSheet } from "../sheets.js";
import { flash, state } from "../state.js";
import { capital, spokenCard, trumpsText } from "../words.js";
import { battleSpots } from "./layout.js";
import { can, movesWith } from "./moves.js";
import { playOnto } from "./play.js";

const THICKEST_PILE = 4;

/** @param {Playing} update */
export function battle(update) {
  const { table } = update.view;
  const spots = battleSpots(table.length + Number(can(update.view, "transfer")));
  return h(
    "section.battle",
    { "aria-label": _("Cards on the table") },
    spots.map((spot, index) =>
      table[index] ? pair(update, table[index], spot) : transferSpot(update, spot),
    ),
  );
}

/**
 * @param {Playing} update
 * @param {Pair} cards
 * @param {Spot} spot
 */
function pair(update, cards, spot) {
  const { view } = update;
  const [attack, defence] = cards;
  const open = !defence && can(view, "take");
  const label = _("Beat {card}", { card: spokenCard(attack) });
  return h(
    "div.pair",
    { key: attack, vars: spot, "data-target": open && attack, "data-means": spot.x + spot.y },
    h("span.unseen", {}, pairLabel(cards)),
    cards.map((card) => card && face(card, view.trump)),
    isTarget(view, attack) && targetButton(update, attack, label),
  );
}

/**
 * @param {Playing} update
 * @param {Spot} spot
 */
function transferSpot(update, spot) {
  const label = capital(pgettext("move", "transfer"));
  const explain = () => flash(_("To transfer, play a card of the attack's rank."));
  return h(
    "div.pair",
    { key: "transfer", vars: spot, "data-target": "transfer", "data-means": spot.x + spot.y },
    h("div.spot", { onclick: explain, "aria-hidden": "true" }, icon("transfer"), label),
    isTarget(update.view, "transfer") && targetButton(update, "transfer", label),
  );
}

/**
 * Whether the card in the player's fingers can go there.
 * @param {View} view
 * @param {string} target
 */
function isTarget(view, target) {
  const moves = movesWith(view, state.dragged ?? state.asking ?? "");
  return moves.some(({ kind, cards }) => (kind === "beat" ? cards[0] : kind) === target);
}

/**
 * @param {Playing} update
 * @param {string} target
 * @param {string} label
 */
function targetButton(update, target, label) {
  const onclick = () => state.asking && playOnto(update, state.asking, target);
  return h("button.target", { "aria-label": label, onclick });
}

/** @param {View} view */
export function stock({ stock: count, shown, trump }) {
  const label = [
    trumpsText(trump),
    ngettext("The stock has {count} card.", "The stock has {count} cards.", count),
    count && shown && _("The last of them is {card}.", { card: spokenCard(shown) }),
  ];
  return h(
    "div.stock",
    { role: "img", "aria-label": label.filter(Boolean).join(" ") },
    h(
      "div.pile",
      { class: !count && "bare" },
      count > 0 && shown ? face(shown, trump) : suitSign(trump),
      backs(count - 1),
    ),
    h("span.tag", {}, count || _("trump")),
  );
}

/** @param {View} view */
export function discard({ discard: count, last_bout }) {
  const size = ngettext(
    "The discard pile has {count} card.",
    "The discard pile has {count} cards.",
    count,
  );
  return h(
    "button.discard",
    {
      "aria-label": `${_("Last bout")}. ${size}`,
      title: _("Last bout"),
      disabled: !last_bout,
      onclick: () => openSheet("bouts"),
    },
    h("span.pile", { class: !count && "bare" }, backs(count)),
    h("span.tag", { class: !count && "hidden" }, count),
  );
}

/** @param {number} count */
function backs(count) {
  const length = Math.min(THICKEST_PILE, Math.ceil(count / 4));
  return Array.from({ length }, (_back, index) => h("i.back", { vars: { nth: index } }));
}
