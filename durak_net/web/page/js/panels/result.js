// After a game: who went out in what order, the evening's tally, and the rematch.

/** @import {GameRecord, Playing} from "../types.js" */

import { h, icon } from "../dom.js";
import { _, pgettext } from "../i18n.js";
import { send } from "../session.js";
import { hasControls, state } from "../state.js";
import { farewellText, tellResult } from "../words.js";
import { bar } from "./bar.js";
import { button } from "./fields.js";
import { waitingText } from "./lobby.js";
import { seatWish } from "./players.js";

/** @param {Playing} update */
export function result(update) {
  const { room, view, you } = update;
  const names = room.seats.map((seat) => seat.name);
  const told = tellResult(view, names);
  const won = view.seat !== null && view.seat === view.winner;
  const [headline, ...rest] = won ? told : told.reverse();
  const lobby = () => send({ type: "open-lobby" });
  return h(
    "main.result",
    {},
    bar(update),
    h(
      "div.scroll",
      { tabindex: 0 },
      h(
        "div.panel",
        {},
        h(
          "div.medal",
          { class: !won && "fool" },
          icon(won ? "crown" : view.fool ? "fool" : "done"),
        ),
        h("h2", {}, headline),
        h("p.faint", {}, rest),
        standings(update),
        h(
          "div.buttons",
          {},
          saveButton(),
          hasControls(update) && !state.farewell && button(_("Change seats and options"), lobby),
          !you.seat && !state.farewell && wishButton(update),
        ),
      ),
    ),
    h("div.foot", {}, whatNext(update)),
  );
}

/** @param {Playing} update */
function wishButton(update) {
  const { label, act } = seatWish(update);
  return button(label, act);
}

/** @param {Playing} update */
function whatNext(update) {
  if (state.farewell) return h("p", {}, farewellText(state.farewell));
  if (update.room.deals_itself) return h("p", {}, _("The next game starts in a moment."));
  if (!hasControls(update)) return h("p", {}, waitingText(update));
  return button(_("Play again"), () => send({ type: "start" }), "big");
}

/** @param {Playing} update */
function standings({ room, view, you }) {
  const stayed = room.seats.map((_seat, index) => index + 1).filter((n) => !view.out.includes(n));
  const heads = [_("Player"), pgettext("tally", "wins"), pgettext("tally", "fool")];
  const row = (/** @type {number} */ number, /** @type {number} */ index) => {
    const { name, tally } = room.seats[number - 1];
    const place = view.out.includes(number) ? index + 1 : "–";
    return h(
      "tr",
      { class: number === you.seat && "mine" },
      h(
        "th",
        { scope: "row" },
        h("span.place", {}, number === view.fool ? icon("fool") : place),
        name,
      ),
      h("td", {}, tally.wins),
      h("td", {}, tally.fools),
    );
  };
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, [...view.out, ...stayed].map(row)),
  );
}

export function saveButton() {
  const { record } = state;
  return record && button(_("Save the game"), () => download(record));
}

/** @param {GameRecord} record */
function download({ game, text }) {
  const link = document.createElement("a");
  // Of plain text, a phone would make "game.durak.txt".
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${new Date().toLocaleDateString("sv")}-game-${game}.durak`;
  link.click();
}
