// Cards and events as words. The sentences are those of the terminal.

/** @import {Bout, Card, Dealt, Hint, Move, TableEvent, Update, View} from "./types.js" */
/** @typedef {(card: Card) => string} Spelling */

import { _, ngettext, pgettext, wordsFor } from "./i18n.js";
import { cardsOn, played, rankOf, suitOf } from "./table/moves.js";

/** @type {Record<string, string>} U+FE0E asks for the sign and not the emoji */
const SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/** @param {Card} card */
export function rankText(card) {
  /** @type {Record<string, string>} */
  const faces = {
    J: pgettext("rank", "J"),
    Q: pgettext("rank", "Q"),
    K: pgettext("rank", "K"),
    A: pgettext("rank", "A"),
  };
  return faces[rankOf(card)] ?? rankOf(card);
}

/** @type {Spelling} */
export function cardText(card) {
  return rankText(card) + SIGNS[suitOf(card)];
}

/** @type {Spelling} */
export function spokenCard(card) {
  /** @type {Record<string, string>} */
  const faces = { J: _("jack"), Q: _("queen"), K: _("king"), A: _("ace") };
  const rank = faces[rankOf(card)] ?? rankOf(card);
  const suit = wordsFor("suits", suitOf(card));
  return pgettext("a card, for a screen reader", "{rank} of {suit}", { rank, suit });
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} suit */
export function trumpsText(suit) {
  return _("Trumps are {suit}.", { suit: wordsFor("suits", suit) });
}

/** @param {number} count */
export function cardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {string | number} value of an option, or a bot's level */
export function valueName(value) {
  return wordsFor("values", value) || `${value}`;
}

/** @param {string} code */
export function refusalText(code) {
  return wordsFor("refusals", code) || _("The host refused that ({code}).", { code });
}

/** @param {string} code */
export function farewellText(code) {
  return wordsFor("farewells", code) || _("The host closed the connection ({code}).", { code });
}

/** @param {Hint} hint */
export function hintText({ move, reason }) {
  const cards = played(move).map(cardText).join(" ");
  const attack = move.cards.slice(0, 1).map(cardText).join("");
  const advice = {
    attack: _("Hint: play {cards}.", { cards }),
    beat: _("Hint: beat {attack} with {cards}.", { attack, cards }),
    transfer: _("Hint: transfer with {cards}.", { cards }),
    take: _("Hint: take."),
    pass: _("Hint: pass."),
  };
  return `${advice[move.kind]} ${wordsFor("hints", reason)}`;
}

/**
 * @param {TableEvent} event
 * @param {Update} update
 * @param {Spelling} spell
 * @returns {string[]}
 */
export function narrate(event, { room, view }, spell) {
  const names = room.seats.map((seat) => seat.name);
  switch (event.type) {
    case "moved":
      return [tellMove(event.move, event.lead, names, spell)];
    case "bout-ended":
      return tellBout(event.bout, names);
    case "dealt":
      return view ? tellDeal(event, view, names, spell) : [];
    case "game-ended":
      return view ? tellResult(view, names) : [];
    case "said":
      return [`${event.line.name}: ${event.line.text}`];
    case "notice":
      return [wordsFor("notices", event.what, { name: event.name })].filter(Boolean);
    default:
      return [];
  }
}

/**
 * @param {Move} move
 * @param {boolean} lead
 * @param {string[]} names
 * @param {Spelling} spell
 */
function tellMove(move, lead, names, spell) {
  const values = {
    name: names[move.seat - 1],
    attack: move.cards.slice(0, 1).map(spell).join(""),
    cards: played(move).map(spell).join(" "),
  };
  return {
    attack: lead ? _("{name} leads {cards}.", values) : _("{name} throws in {cards}.", values),
    beat: _("{name} beats {attack} with {cards}.", values),
    transfer: _("{name} transfers with {cards}.", values),
    take: _("{name} takes.", values),
    pass: _("{name} passes.", values),
  }[move.kind];
}

/**
 * @param {Bout} bout
 * @param {string[]} names
 */
export function tellBout(bout, names) {
  const name = names[bout.defender - 1];
  const count = cardsOn(bout.table).length;
  return [
    bout.taken
      ? ngettext("{name} picks up {count} card.", "{name} picks up {count} cards.", count, { name })
      : _("{name} beats off the attack.", { name }),
    ...bout.out.map((seat) => _("{name} is out.", { name: names[seat - 1] })),
  ];
}

/**
 * @param {View} view
 * @param {string[]} names
 */
export function tellResult({ winner, fool }, names) {
  return [
    ...(winner ? [_("{name} wins.", { name: names[winner - 1] })] : []),
    fool ? _("{name} is the fool.", { name: names[fool - 1] }) : _("A draw: nobody is the fool."),
  ];
}

/**
 * @param {Dealt} dealt
 * @param {View} view
 * @param {string[]} names
 * @param {Spelling} spell
 */
function tellDeal({ leader, lowest, shown_to }, view, names, spell) {
  const told = [trumpsText(view.trump)];
  if (shown_to && view.shown) {
    const shown = { name: names[shown_to - 1], card: spell(view.shown) };
    told.push(_("{name} shows {card}, the last card dealt.", shown));
  }
  const lead = { name: names[leader - 1], card: lowest ? spell(lowest) : "" };
  if (!lowest) return [...told, _("{name} has the first lead.", lead)];
  if (suitOf(lowest) === view.trump) {
    return [...told, _("{name} has the lowest trump, {card}, and leads.", lead)];
  }
  return [...told, _("Nobody has a trump. {name} has the lowest card, {card}, and leads.", lead)];
}
