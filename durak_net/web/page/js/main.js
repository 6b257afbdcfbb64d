// Starts the page.

import { loadLanguage } from "./i18n.js";
import { arrive, forgetUpdates } from "./pacer.js";
import { prefs, remember } from "./prefs.js";
import { startDrawing } from "./screen.js";
import { connect, showWith } from "./session.js";

const RETRY_TIME = 1000;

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
  startDrawing();
  showWith({ arrive, forgetUpdates });
  connect(guest);
}

const guest = invitedGuest();
start();
