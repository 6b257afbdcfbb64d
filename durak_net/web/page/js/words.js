// Cards, moves and events as words. The sentences are the terminal's, and shared vectors hold the
// choice among them to durak_net/words/.

/** @import {Act, Advice, Bout, Card, Dealt, Hint, Move, Moved, Notice, Outcome, Play, TableEvent, Update, View} from "./types.js" */
/** @typedef {(card: Card) => string} Spelling */

import { _, fill, ngettext, pgettext, phrases, tableSettings, wordsFor } from "./i18n.js";
import { cardsOn, rankOf, suitOf } from "./table/moves.js";

/** @type {Record<string, string>} U+FE0E asks for the sign and not the emoji */
const SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/** @param {Play} move the mover's cards that it names */
const own = ({ kind, cards }) => (kind === "beat" ? cards.slice(1) : cards);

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
  return wordsFor("narration", "trumps", { suit: wordsFor("suits", suit) });
}

/** @param {number} count */
export function cardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {string | number} value of an option, or a bot's level */
export function valueName(value) {
  const values = tableSettings().flatMap((setting) => setting.values);
  const known = values.find((each) => each.value === value);
  return known?.name ?? (wordsFor("values", value) || `${value}`);
}

/**
 * The update with the bots' names as I would write them.
 * @param {Update} update
 */
export function inMyAlphabet(update) {
  for (const player of [...update.room.seats, ...update.room.unseated]) {
    player.name = wordsFor("bots", player.bot_name ?? "") || player.name;
  }
  return update;
}

/**
 * @param {string} code
 * @param {string} [name] of whom it speaks
 */
export function refusalText(code, name = "") {
  return wordsFor("refusals", code, { name }) || _("The host refused that ({code}).", { code });
}

/** @param {string} code */
export function farewellText(code) {
  return wordsFor("farewells", code) || _("The host closed the connection ({code}).", { code });
}

/**
 * A move as players think of it: they have two words for an attack and three for a pass.
 * @param {Play} move of the seat whose view this is
 * @param {View} view
 */
export function actOf({ kind }, view) {
  const closing = kind === "pass" && view.seat === view.attacker;
  const closes = view.taking ? "taken" : "beaten";
  return actTold({ move: { kind }, lead: !view.table.length, closes: closing ? closes : null });
}

/**
 * @param {{move: Pick<Move, "kind">} & Pick<Moved, "lead" | "closes">} event
 * @returns {Act}
 */
export function actTold({ move, lead, closes }) {
  if (move.kind === "attack") return lead ? "lead" : "throw-in";
  return closes ? `pass-${closes}` : move.kind;
}

/**
 * @param {string} phrase one of `phrases()`
 * @param {Play} move
 * @param {Spelling} [spell]
 */
export function fillMove(phrase, move, spell = cardText, name = "") {
  const attack = move.cards.slice(0, 1).map(spell).join("");
  return fill(phrase, { name, attack, cards: own(move).map(spell).join(" ") });
}

/**
 * One sentence on whose move it is, and what I can do.
 * @param {Update} update
 * @param {View} view
 */
export function promptText(update, view) {
  const key = standing(update, view);
  return key ? wordsFor("prompts", key) : choicesText(view) || waitingText(update, view);
}

/**
 * @param {Play[]} answers the uses of one card
 * @param {View} view
 */
export function questionText(answers, view) {
  const values = { card: own(answers[0]).map(cardText).join(" ") };
  const key = acts(answers, view).join(" ");
  return wordsFor("questions", key, values) || wordsFor("questions", "beat", values);
}

/**
 * @param {Hint} hint
 * @param {View} view
 */
export function hintText(hint, view) {
  const advice = fillMove(phrases()[actOf(hint.move, view)].hint, hint.move);
  return `${advice} ${reasonText(hint, hint.obvious && actOf(hint.obvious, view))}`.trim();
}

/**
 * @param {Advice} advice
 * @param {Act | null} act of its obvious move
 */
export function reasonText({ reason, obvious, because: code, cards }, act) {
  const because = wordsFor("because", code ?? "", { cards: cards.map(cardText).join(" ") });
  if (!obvious || !act || !because) return wordsFor("hints", reason);
  const move = fillMove(phrases()[act].named, obvious);
  return wordsFor("departure", "sentence", { move, because });
}

/**
 * @param {Play[]} moves
 * @param {View} view
 */
function acts(moves, view) {
  const all = /** @type {Act[]} */ (Object.keys(phrases()));
  return all.filter((act) => moves.some((move) => actOf(move, view) === act));
}

/** @param {View} view */
function choicesText(view) {
  const offered = acts(view.legal, view).map((act) => phrases()[act]);
  if (offered.length < 2) return offered[0]?.alone ?? "";
  const offers = offered.map(({ offer }) => offer);
  const last = offers.pop() ?? "";
  return wordsFor("prompts", "choices", { choices: offers.join(", "), last });
}

/**
 * Why I have nothing to choose, whoever's move it is.
 * @param {Update} update
 * @param {View} view
 */
function standing({ room, you }, view) {
  if (room.paused) return "paused";
  if (view.over) return "over";
  if (!view.seat) return you.wants_seat ? "queued" : "watching";
  if (view.out.includes(view.seat)) {
    return view.options.teams === "on" ? "partner-plays-on" : "out";
  }
  if (room.seats[view.seat - 1].status === "resting") return "resting";
  if (you.passing_bout) return "passing-bout";
  return you.will_pass && "will-pass";
}

/**
 * @param {Update} update
 * @param {View} view
 */
function waitingText({ room }, view) {
  const seats = view.waiting.map((seat) => room.seats[seat - 1]);
  const away = seats.find((seat) => seat.status === "away" && !seat.stand_in);
  if (away) return wordsFor("prompts", "away", { name: away.name });
  if (seats.length === 1) return wordsFor("prompts", "thinking", { name: seats[0].name });
  return seats.length ? wordsFor("prompts", "others") : "";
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
      return [tellMove(event, names, spell)];
    case "bout-ended":
      return tellBout(event.bout, names);
    case "dealt":
      return view ? tellDeal(event, view, names, spell) : [];
    case "game-ended":
      return view ? tellResult(view, names, spell) : [];
    case "said":
      return [`${event.line.name}: ${event.line.text}`];
    case "notice":
      return [tellNotice(event)].filter(Boolean);
    default:
      return [];
  }
}

/** @param {Notice} notice */
function tellNotice({ what, name, about, value }) {
  const values = { name, about };
  if (what === "changed") values.about = settingText(about, value);
  if (what === "other-version") values.about = settingOf(about)?.label ?? about;
  return (about && wordsFor("notices-about", what, values)) || wordsFor("notices", what, values);
}

/** @param {string} key */
const settingOf = (key) => tableSettings().find(({ field }) => field === key.replaceAll("-", "_"));

/**
 * Such as "Deck: 24".
 * @param {string} key
 * @param {string} spelled the value as it is typed
 */
export function settingText(key, spelled) {
  const setting = settingOf(key);
  const spell = (/** @type {unknown} */ value) =>
    typeof value === "boolean" ? (value ? "on" : "off") : `${value}`;
  const known = setting?.values.find(({ value }) => spell(value) === spelled)?.name;
  const other = setting?.form === "seconds" ? _("{seconds} s", { seconds: spelled }) : spelled;
  return `${setting?.label ?? key}: ${known ?? other}`;
}

/**
 * @param {Moved} event
 * @param {string[]} names
 * @param {Spelling} spell
 */
export function tellMove(event, names, spell) {
  const { move } = event;
  return fillMove(phrases()[actTold(event)].told, move, spell, names[move.seat - 1]);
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
      : told("beaten-off", { name }),
    ...bout.out.map((seat) => told("out", { name: names[seat - 1] })),
  ];
}

/**
 * Who won, who lost, and the epaulettes.
 * @param {Pick<View, "outcome">} view
 * @param {string[]} names
 */
export function tellResult({ outcome }, names, spell = cardText) {
  if (!outcome) return [];
  const { winners, hung, last_fool, epaulettes } = outcome;
  const sentences = winners.length ? [tellSide(winners, names, "winner", "winners")] : [];
  sentences.push(tellFools(outcome, names));
  if (hung.length && last_fool) {
    const values = { name: names[last_fool - 1], cards: hung.map(spell).join(" ") };
    sentences.push(told(epaulettes === 1 ? "epaulette" : "epaulettes", values));
  }
  return sentences;
}

/**
 * @param {Outcome} outcome
 * @param {string[]} names
 */
export function tellFools({ fools }, names) {
  return fools.length ? tellSide(fools, names, "fool", "fools") : told("draw");
}

/** @param {string[]} names */
export function tellTeams(names) {
  const [odd, even] = [0, 1].map((side) => together(names.filter((_name, n) => n % 2 === side)));
  return told("teams", { odd, even });
}

/** @param {string[]} names such as "Olga, Nick and Ann" */
export function together(names) {
  const [first, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  return first ? told("and", { first, last }) : last;
}

/**
 * @param {number[]} seats
 * @param {string[]} names
 * @param {string} one
 * @param {string} several
 */
function tellSide(seats, names, one, several) {
  const side = together(seats.map((seat) => names[seat - 1]));
  return told(seats.length === 1 ? one : several, { name: side, names: side });
}

/**
 * @param {Dealt} dealt
 * @param {View} view
 * @param {string[]} names
 * @param {Spelling} spell
 */
function tellDeal({ leader, lowest, shown_to }, view, names, spell) {
  const sentences = view.options.teams === "on" ? [tellTeams(names)] : [];
  sentences.push(trumpsText(view.trump));
  if (shown_to && view.shown) {
    sentences.push(told("last-card", { name: names[shown_to - 1], card: spell(view.shown) }));
  }
  const name = names[leader - 1];
  if (!lowest) return [...sentences, told("first-lead", { name })];
  const key = suitOf(lowest) === view.trump ? "lowest-trump" : "lowest-card";
  return [...sentences, told(key, { name, card: spell(lowest) })];
}

/**
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
function told(key, values) {
  return wordsFor("narration", key, values);
}
