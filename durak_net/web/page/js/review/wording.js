// A review in words. A test holds them to the terminal's, in coach/review/.

/** @import {Judged, Mistake, Replay, Reviewed, Weighing} from "../types.js" */

import { _, phrases, wordsFor } from "../i18n.js";
import { tellBout, tellResult, tellTeams } from "../narration.js";
import { reasonText } from "../prompts.js";
import { cardText, fillMove, trumpsText } from "../words.js";

/** @param {Replay} replay */
export function namesOf({ players }) {
  return players.map(({ name, bot_name }) => wordsFor("bots", bot_name) || name);
}

/**
 * What has just happened.
 * @param {Replay} replay
 * @param {number} at
 */
export function tellStep(replay, at) {
  const { move, act, ended, outcome, attacker } = replay.steps[at];
  const names = namesOf(replay);
  if (move && act) return [fillMove(phrases()[act].told, move, cardText, names[move.seat - 1])];
  const opening = [...(replay.teams ? [tellTeams(names)] : []), trumpsText(replay.trump)];
  const told = ended ? tellBout(ended, names) : opening;
  if (outcome) return [...told, ...tellResult({ outcome }, names)];
  return [...told, _("{name} has the lead.", { name: names[attacker - 1] })];
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
export function placeText({ steps }, at) {
  const starts = steps.flatMap(({ move, outcome }, index) => (move || outcome ? [] : [index]));
  return _("Bout {bout} of {bouts}, move {move} of {moves}", {
    bout: starts.filter((start) => start <= at).length,
    bouts: starts.length,
    move: steps[at].played,
    moves: steps[steps.length - 1].played,
  });
}

/**
 * What was played, what was better, and why.
 * @param {Mistake} mistake
 */
export function mistakeLines({ bout, played, best, advice, obvious_act }) {
  const values = (/** @type {Judged} */ judged) => ({
    bout,
    move: fillMove(phrases()[judged.act].named, judged.move),
    chance: chanceText(judged),
  });
  return [
    _("Bout {bout}, played: {move} ({chance}).", values(played)),
    _("Better: {move} ({chance}).", values(best)),
    advice ? reasonText(advice, obvious_act) : "",
  ];
}

/** @param {Judged} judged */
function chanceText({ chance, proven }) {
  const percent = Math.round(100 * chance);
  if (proven) return chance === 0.5 ? _("a draw, proven") : _("{percent}%, proven", { percent });
  // Only a proof may claim certainty.
  return _("about {percent}%", { percent: Math.max(1, Math.min(99, percent)) });
}

/** @param {Weighing | Reviewed | null} verdict */
export function verdictText(verdict) {
  if (!verdict) return _("The host is getting the review ready…");
  if (verdict.type === "weighing") {
    return _("Thinking: {done} of {total} choices weighed.", {
      done: verdict.done,
      total: verdict.total,
    });
  }
  if (!verdict.choices) return _("This seat had no choice to make, so there is nothing to review.");
  return verdict.mistakes.length
    ? _("The moves that cost most, judged by what could be known then:")
    : _("No move clearly cost anything, judged by what could be known then.");
}

/** @param {string} code */
export function refusalText(code) {
  if (code === "not-yours") return _("The host no longer has this game, so it cannot review it.");
  if (code === "too-fast") return _("Too many reviews at once: wait a few seconds.");
  return wordsFor("refusals", code) || _("The host could not finish the review.");
}
