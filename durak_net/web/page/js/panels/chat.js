// What people say.

/** @import {Update} from "../types.js" */

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "../session.js";
import { state } from "../state.js";
import { textForm } from "./fields.js";

const CHAT_CHARACTERS = 200;

/** @param {Update} update */
export function chat({ you }) {
  const lines = state.chat.map(({ name, text }) =>
    name
      ? h("p.said", { class: name === you.name && "mine" }, h("b", {}, name), " ", text)
      : h("p.happened", {}, text),
  );
  const input = {
    "aria-label": _("Message"),
    placeholder: _("Message"),
    maxlength: CHAT_CHARACTERS,
    enterkeyhint: "send",
  };
  return [
    h(
      "div.scroll",
      { tabindex: 0 },
      h(
        "div.lines",
        { role: "log" },
        lines.length ? lines : h("p.faint", {}, _("Nobody has said anything yet.")),
      ),
    ),
    textForm(input, _("Send"), (text) => send({ type: "say", text })),
  ];
}
