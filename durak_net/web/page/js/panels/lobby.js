// Before the deal.

/** @import {Update} from "../types.js" */

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "../session.js";
import { hasControls } from "../state.js";
import { bar } from "./bar.js";
import { button } from "./fields.js";
import { players } from "./players.js";
import { setup } from "./setup.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Update} update */
export function lobby(update) {
  return h(
    "main.lobby",
    {},
    bar(update),
    h(
      "div.scroll",
      { tabindex: 0 },
      h(
        "div.columns",
        {},
        h(
          "div",
          {},
          h("div.panel", {}, h("h2", {}, _("Players")), players(update)),
          !LOOPBACK.test(location.hostname) && invitation(),
        ),
        h("div.panel", {}, setup(update)),
      ),
    ),
    h(
      "div.foot",
      {},
      hasControls(update)
        ? button(_("Deal the cards"), () => send({ type: "start" }), "big")
        : h("p", {}, waitingText(update)),
    ),
  );
}

/** @param {Update} update */
export function waitingText({ room }) {
  const dealer = [...room.seats, ...room.watchers].find(({ person }) => person === room.controls);
  if (room.controls === null || !dealer) return _("The game starts when the host deals.");
  return _("{name} deals when everybody is ready.", { name: dealer.name });
}

function invitation() {
  return h(
    "div.panel.invitation",
    {},
    h("img", { src: "/qr.svg", alt: "", width: 116, height: 116 }),
    h(
      "p",
      {},
      _("Friends on this Wi-Fi can scan the code, or open:"),
      h("b", {}, `${location.origin}/`),
    ),
  );
}
