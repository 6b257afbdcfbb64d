// One sentence on what I can do.

/** @import {Seat, Update, View} from "../types.js" */

import { _ } from "../i18n.js";
import { state } from "../state.js";
import { cardText } from "../words.js";
import { can, movesWith } from "./moves.js";

/** @param {Update} update */
export function promptFor({ room, you, view }) {
  if (!view) return "";
  if (room.paused) return _("The game is paused.");
  if (state.asking) return question(view, state.asking);
  if (state.picked) return _("Choose cards of one rank to play together.");
  if (!you.seat && you.wants_seat) {
    return _("You are watching, and get a seat when one is free at a deal.");
  }
  if (!you.seat) return _("You are watching.");
  if (view.out.includes(you.seat))
    return _("You are out, so you are not the fool. The others play on.");
  if (room.seats[you.seat - 1].status === "resting") return _("A bot is playing for you.");
  if (you.passing_bout) return _("You pass for the rest of this bout.");
  if (you.will_pass) return _("You have nothing to throw in, so you pass.");
  const thinker = room.seats[view.waiting[0] - 1];
  return options(view) || (thinker ? waitingFor(thinker) : "");
}

/** @param {Seat} seat */
function waitingFor({ name, status, stand_in }) {
  return status === "away" && !stand_in
    ? _("{name} is away, and the game waits.", { name })
    : _("{name} is thinking…", { name });
}

/**
 * @param {View} view
 * @param {string} card
 */
function question(view, card) {
  const values = { card: cardText(card) };
  return movesWith(view, card).some((move) => move.kind === "transfer")
    ? _("Beat with {card}, or transfer?", values)
    : _("Which card does {card} beat?", values);
}

/** @param {View} view */
function options(view) {
  if (can(view, "take")) {
    if (can(view, "beat")) {
      return can(view, "transfer")
        ? _("Your move: beat, transfer or take.")
        : _("Your move: beat or take.");
    }
    return can(view, "transfer") ? _("Your move: transfer or take.") : _("You must take.");
  }
  if (can(view, "pass")) {
    return can(view, "attack")
      ? _("Your move: throw in or pass.")
      : _("You have nothing to throw in: pass.");
  }
  if (!can(view, "attack")) return "";
  return view.table.length ? _("You may throw in.") : _("Your lead: play any card.");
}
