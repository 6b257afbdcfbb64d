// Starts the page, and draws whichever screen the state calls for.

/** @import {Playing} from "./types.js" */

import { allowChime } from "./chime.js";
import { find, h, patch } from "./dom.js";
import { _, loadLanguage } from "./i18n.js";
import { onKey } from "./keys.js";
import { door, farewell, knocking } from "./panels/door.js";
import { lobby } from "./panels/lobby.js";
import { result } from "./panels/result.js";
import { sheet, syncSheet } from "./panels/sheet.js";
import { prefs, remember } from "./prefs.js";
import { connect } from "./session.js";
import { drawWith, state } from "./state.js";
import { remeasure } from "./table/layout.js";
import { isMyMove } from "./table/moves.js";
import { isCounting } from "./table/seats.js";
import { table } from "./table/table.js";

const RETRY_TIME = 1000;
const app = /** @type {HTMLElement} */ (find("#app"));

function screen() {
  const { update } = state;
  const lastGame = state.farewell === "finished" && update?.view;
  if (state.door) return door(state.door);
  if (state.farewell && !lastGame) return farewell(state.farewell);
  if (!update) return knocking();
  if (!update.view) return lobby(update);
  const playing = /** @type {Playing} */ (update);
  return update.room.phase === "over" ? result(playing) : table(playing);
}

function notes() {
  const { update, offline, bubble } = state;
  const refusal = (!update?.view || update.room.phase === "over") && !state.sheet && state.flash;
  return h(
    "div.notes",
    {},
    h(
      "div",
      { role: "alert" },
      update && offline && h("p.note.trouble", {}, _("The connection is lost. Reconnecting…")),
      refusal && h("p.note.trouble", {}, refusal),
    ),
    bubble && h("p.note", { "aria-hidden": "true" }, h("b", {}, bubble.name), " ", bubble.text),
  );
}

function draw() {
  const focused = document.activeElement;
  const paint = () => patch(app, [screen(), notes(), sheet()]);
  document.body.classList.toggle("four-colours", prefs.fourColours);
  const myMove = state.update && !state.farewell && isMyMove(state.update);
  document.title = myMove ? `${_("Your move")} · ${_("Durak")}` : _("Durak");
  paint();
  if (remeasure()) paint();
  syncSheet();
  // The keyboard and the screen reader must not be left on something that has gone.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    const home = find(".hand [tabindex='0']") ?? find("main h1");
    home?.focus({ preventScroll: true });
  }
}

/** A link may bring a name and a language, as that of `durak play --web` does. */
function invitedGuest() {
  const query = new URLSearchParams(location.search);
  const [name, language] = [query.get("name")?.slice(0, 100), query.get("lang")];
  history.replaceState(null, "", "/");
  if (language) remember({ language });
  if (name === undefined) return null;
  remember({ name });
  return { name, password: null, watch: false };
}

async function start() {
  try {
    await loadLanguage(prefs.language);
  } catch {
    setTimeout(start, RETRY_TIME);
    return;
  }
  drawWith(draw);
  addEventListener("resize", draw);
  addEventListener("keydown", onKey);
  addEventListener("click", allowChime, { capture: true });
  setInterval(() => state.update && isCounting(state.update.room) && draw(), 500);
  connect(guest);
}

const guest = invitedGuest();
start();
