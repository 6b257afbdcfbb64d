// Whose move it is, what I can do, and hints. A test holds them to words/prompts.py.

/** @import {Act, Advice, Hint, Play, Update, View} from "./types.js" */

import { phrases, wordsFor } from "./i18n.js";
import { actOf, cardText, fillMove, own } from "./words.js";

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
