// The edge of the table under my thumb: one large button, and small ones when they apply.

/** @import {Playing} from "../types.js" */
/** @typedef {{name: string, label: string, act?: () => void}} Action */

import { h, icon } from "../dom.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { seatWish } from "../panels/players.js";
import { send } from "../session.js";
import { change, hasControls, state } from "../state.js";
import { capital } from "../words.js";
import { can, gatherable, gathering, isMyMove, played } from "./moves.js";
import { play } from "./play.js";
import { countdown, role } from "./seats.js";

/** @param {Playing} update */
export function rail(update) {
  const { room, you, view } = update;
  const seat = you.seat && room.seats[you.seat - 1];
  const small = extras(update);
  return h(
    "div.rail",
    { class: small.filter(Boolean).length > 1 && "crowded" },
    h(
      "div.me",
      {},
      h("span.line", {}, h("span.name", {}, you.name), seat && countdown(seat, room)),
      you.seat && role(view, you.seat),
    ),
    h("div.extras", {}, small),
    bigButton(update),
  );
}

/** @param {Playing} update */
function bigButton(update) {
  const { name, label, act } = mainAction(update);
  const isMove = name === "take" || name === "pass";
  // Gold says "press me", which is bad advice while a card can still be played.
  const quiet =
    ["cancel", "seat"].includes(name) ||
    (isMove && update.view.legal.some((m) => played(m).length));
  return h(
    "button.big",
    {
      class: [quiet && "quiet", state.hint?.move.kind === name && "hinted"],
      "data-key": name,
      "aria-disabled": !act && "true",
      "data-means": name,
      onclick: act,
    },
    label,
  );
}

/**
 * @param {Playing} update
 * @returns {Action}
 */
function mainAction(update) {
  const { room, you, view } = update;
  const { picked } = state;
  if (picked?.length) {
    const label = ngettext("Play {count} card", "Play {count} cards", picked.length);
    const act = () => play(update, { kind: gathering(view).kind, cards: picked });
    return { name: "together", label, act };
  }
  if (picked || state.asking) {
    return {
      name: "cancel",
      label: _("Cancel"),
      act: () => change({ asking: null, picked: null }),
    };
  }
  if (room.paused && hasControls(update)) {
    return {
      name: "resume",
      label: _("Resume the game"),
      act: () => send({ type: "pause", on: false }),
    };
  }
  if (!you.seat) return { name: "seat", ...seatWish(update) };
  if (view.out.includes(you.seat)) {
    const act = room.hurrying ? undefined : () => send({ type: "hurry" });
    return { name: "hurry", label: _("Hurry the bots"), act };
  }
  if (room.seats[you.seat - 1].status === "resting") {
    return {
      name: "back",
      label: _("Take my seat back"),
      act: () => send({ type: "rest", on: false }),
    };
  }
  const kind = you.seat === view.defender ? "take" : "pass";
  const label = kind === "take" ? capital(pgettext("move", "take")) : passLabel(update);
  if (!can(view, kind)) return { name: "wait", label };
  return { name: kind, label, act: () => play(update, { kind, cards: [] }) };
}

/** @param {Playing} update */
function passLabel({ view }) {
  if (view.seat !== view.attacker) return capital(pgettext("move", "pass"));
  return view.taking
    ? capital(pgettext("pass after take", "done"))
    : capital(pgettext("pass when all is beaten", "done"));
}

/** @param {Playing} update */
function extras(update) {
  const { room, you, view } = update;
  const bout = { game: room.game, bout: view.bout, on: !you.passing_bout };
  const gather = () => change({ picked: state.picked ? null : [], asking: null });
  return [
    (you.passing_bout || (can(view, "pass") && can(view, "attack"))) &&
      extra(
        "pass-bout",
        "skip",
        _("Pass all"),
        () => send({ type: "pass-bout", ...bout }),
        you.passing_bout,
      ),
    gatherable(view).length > 0 &&
      extra("several", "several", _("Several"), gather, state.picked !== null),
    room.setup.hints &&
      isMyMove(update) &&
      extra("hint", "hint", _("Hint"), () => send({ type: "ask-hint" })),
  ];
}

/**
 * @param {string} name
 * @param {string} picture
 * @param {string} label
 * @param {() => void} onclick
 * @param {boolean} [pressed] for a button that stays down
 */
function extra(name, picture, label, onclick, pressed) {
  const props = { "data-key": name, "aria-pressed": pressed?.toString(), onclick };
  return h("button.extra", props, icon(picture), label);
}
