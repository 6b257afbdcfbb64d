// The review of the game just played. Loaded only when it is opened.

/** @import {Replay, Reviewed, ToPage, Update, Weighing} from "../types.js" */

import { h, icon } from "../dom.js";
import { _ } from "../i18n.js";
import { button } from "../panels/fields.js";
import { overhear, post } from "../session.js";
import { addSheet, closeSheet, openSheet } from "../sheets.js";
import { change, state } from "../state.js";
import { board } from "./board.js";
import { mistakeLines, placeText, refusalText, tellStep, verdictText } from "./wording.js";

const SWIPE = 40; // pixels

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => stepBout(-1),
  ArrowDown: () => stepBout(1),
  Home: () => go(0),
  End: () => go(Number.POSITIVE_INFINITY),
  KeyM: nextMistake,
};

let review = begin(0, "");
let pressed = { x: 0, y: 0 };

const link = document.createElement("link");
const styled = new Promise((resolve) => {
  link.onload = link.onerror = resolve;
});
link.rel = "stylesheet";
link.href = new URL("../../css/review.css", import.meta.url).href;
document.head.append(link);
addSheet("review", (update) => [_("Review"), body(update)]);
addEventListener("keydown", onKey);
overhear(hear);

export async function openReview() {
  const { record } = state;
  if (!record) return;
  if (record.text !== review.record) review = begin(record.game, record.text);
  ask();
  await styled;
  openSheet("review");
}

/**
 * @param {number} game
 * @param {string} record its text, since a table that has gone back uses a number twice
 */
function begin(game, record) {
  return {
    game,
    record,
    at: 0,
    /** @type {Replay | null} */
    replay: null,
    /** @type {Weighing | Reviewed | null} */
    verdict: null,
    refusal: "",
    waiting: false,
  };
}

function ask() {
  if (review.waiting || review.verdict?.type === "reviewed") return;
  review.waiting = post({ type: "ask-review", game: review.game });
  review.refusal = review.waiting ? "" : "offline";
  change();
}

/** @param {ToPage} message */
function hear(message) {
  // A lost connection takes its review with it. The record comes again with the next one.
  if (message.type === "welcome") review.waiting = false;
  if (!("game" in message) || message.game !== review.game) return;
  if (message.type === "record" && state.sheet === "review") ask();
  if (message.type === "replay") review.replay = message;
  if (message.type === "weighing" || message.type === "reviewed") review.verdict = message;
  if (message.type === "no-review")
    Object.assign(review, { refusal: message.reason, waiting: false });
  change();
}

const mistakes = () => (review.verdict?.type === "reviewed" ? review.verdict.mistakes : []);

/** @param {number} at */
function go(at) {
  review.at = Math.max(0, Math.min(at, (review.replay?.steps.length ?? 1) - 1));
  change();
}

/** @param {number} direction */
function step(direction) {
  go(review.at + direction);
}

/** @param {number} direction */
function stepBout(direction) {
  let at = review.at + direction;
  while (review.replay?.steps[at]?.move) at += direction;
  go(at);
}

function nextMistake() {
  const next = mistakes().find((mistake) => mistake.step > review.at) ?? mistakes()[0];
  if (next) go(next.step);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const act = KEYS[event.code];
  if (state.sheet !== "review" || !act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}

/** @param {PointerEvent} event a swipe turns the page, and a tap goes by its side of the board */
function onRelease({ clientX, clientY, currentTarget }) {
  const [x, y] = [clientX - pressed.x, clientY - pressed.y];
  const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  if (Math.abs(x) > Math.max(SWIPE, Math.abs(y))) step(-Math.sign(x));
  else if (Math.hypot(x, y) < SWIPE / 4) step(clientX < left + width / 3 ? -1 : 1);
}

/** @param {Update} update */
function body(update) {
  const { replay, at } = review;
  const mistake = mistakes().find((each) => each.step === at);
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    pressed = { x: event.clientX, y: event.clientY };
  };
  return [
    nextDeal(update),
    h(
      "div.scroll",
      { tabindex: 0, onpointerdown, onpointerup: onRelease },
      replay && board(replay, replay.steps[at], mistake),
    ),
    h(
      "div.guidance",
      {},
      replay &&
        h(
          "div.caption",
          { "aria-live": "polite", class: mistake && "mistaken" },
          (mistake ? mistakeLines(mistake) : [tellStep(replay, at).join(" ")]).map((line) =>
            h("p", {}, line),
          ),
        ),
      verdict(),
      replay && stepper(replay),
    ),
  ];
}

/** @param {Update} update */
function nextDeal({ room }) {
  const dealt = room.phase === "playing" && room.game > review.game;
  const label = _("The next game has been dealt. Back to the table");
  return h("div.dealt", { role: "alert" }, dealt && button(label, closeSheet, "big"));
}

function verdict() {
  if (review.refusal) {
    const retry = review.refusal !== "not-yours" && button(_("Try again"), ask);
    return h("div.verdict", { role: "alert" }, h("p", {}, refusalText(review.refusal)), retry);
  }
  const jump = (/** @type {import("../types.js").Mistake} */ { step: at, bout }) =>
    h(
      "button.button",
      { "aria-pressed": `${at === review.at}`, "data-means": at, onclick: () => go(at) },
      _("Bout {bout}", { bout }),
    );
  return h("div.verdict", {}, h("p", {}, verdictText(review.verdict)), mistakes().map(jump));
}

/** @param {Replay} replay */
function stepper(replay) {
  /** @type {(name: string, label: string, direction: number, move: typeof step) => import("../dom.js").Tag} */
  const arrow = (name, label, direction, move) =>
    h(
      "button.tool",
      {
        class: direction < 0 && "backwards",
        "aria-label": label,
        title: label,
        "data-means": label,
        onclick: () => move(direction),
      },
      icon(name),
    );
  return h(
    "div.stepper",
    {},
    arrow("skip", _("Previous bout"), -1, stepBout),
    arrow("next", _("Previous move"), -1, step),
    h("p", {}, placeText(replay, review.at)),
    arrow("next", _("Next move"), 1, step),
    arrow("skip", _("Next bout"), 1, stepBout),
  );
}
