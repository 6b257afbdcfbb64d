// The evening's tally of everybody who has played, with the last game's players first.

/** @import {Child} from "../dom.js" */
/** @import {Outcome, Playing, Seat, Standing} from "../types.js" */
/** @typedef {{player: Seat | Standing, mark?: Child}} Line */

import { h, icon } from "../dom.js";
import { _, pgettext } from "../i18n.js";
import { teamOf } from "../table/moves.js";
import { teamName } from "../table/seats.js";
import { epauletteCount, scoreOf } from "./person.js";

/**
 * @param {Playing} update
 * @param {Outcome} outcome
 */
export function standings(update, { winners, fools, scores }) {
  const { room, view } = update;
  const teams = teamOf(view, 1) > 0;
  const seats = room.seats.map((_seat, index) => index + 1);
  const order = [...new Set([...view.out, ...seats])];
  const line = (/** @type {number} */ seat) => {
    const place = !teams && view.out.includes(seat) ? order.indexOf(seat) + 1 : "–";
    if (scores[seat - 1] === 0.5) return { player: room.seats[seat - 1], mark: icon("draw") };
    const crown = teams && winners.includes(seat) && icon("crown");
    return {
      player: room.seats[seat - 1],
      mark: fools.includes(seat) ? icon("fool") : crown || place,
    };
  };
  const side = (/** @type {number} */ team) =>
    group(
      update,
      teams,
      team > 0 && teamName(team),
      order.filter((seat) => teamOf(view, seat) === team).map(line),
    );
  /** @param {(Seat | Standing)[]} players those of them who have played this kind of game */
  const played = (players, /** @type {boolean} */ inTeams) =>
    players.filter(({ tally }) => scoreOf(tally, inTeams).games).map((player) => ({ player }));
  const others = played([...room.seats, ...room.unseated], !teams);
  const sides = winners.includes(2) ? [2, 1] : [1, 2];
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        [_("Player"), pgettext("tally", "wins"), pgettext("tally", "fool")].map((text) =>
          h("th", { scope: "col" }, text),
        ),
      ),
    ),
    (teams ? sides : [0]).map(side),
    group(update, teams, _("Played earlier"), played(room.unseated, teams)),
    group(update, !teams, teams ? _("Games without teams") : _("Team games"), others),
  );
}

/**
 * @param {Playing} update
 * @param {boolean} teams which games are counted: the two kinds are kept apart
 * @param {string | false} title
 * @param {Line[]} lines
 */
function group({ you }, teams, title, lines) {
  const row = (/** @type {Line} */ { player, mark }) => {
    const { name, tally, person } = player;
    const notes = [
      tally.epaulettes > 0 && epauletteCount(tally.epaulettes),
      mark &&
        "ready" in player &&
        player.ready &&
        h("span.tag.people", {}, icon("done"), _("Again")),
    ];
    const who = h("span.who", {}, h("span.name", {}, name), h("small", {}, notes));
    return h(
      "tr",
      { class: person === you.person && "mine" },
      h("th", { scope: "row" }, h("div", {}, h("span.place", {}, mark), who)),
      h("td", {}, scoreOf(tally, teams).wins),
      h("td", {}, scoreOf(tally, teams).fools),
    );
  };
  const heading = title && h("tr.heading", {}, h("th", { scope: "rowgroup", colspan: 3 }, title));
  return lines.length > 0 && h("tbody", {}, heading, lines.map(row));
}
