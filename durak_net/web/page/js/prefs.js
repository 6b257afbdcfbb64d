// What this browser remembers. With storage blocked, it lasts until the page is closed.

const KEY = "durak";

export const NO_PLACE = { table: "", token: "", watch: false, left: false };

export const prefs = {
  name: "",
  language: "",
  fourColours: false,
  bySuit: false,
  sound: true,
  vibration: true,
  autoPass: true,
  /** The last line of chat that has been read. */
  read: { table: "", number: 0 },
  place: NO_PLACE,
};
Object.assign(prefs, stored());

/** @param {Partial<typeof prefs>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  try {
    // Another tab may have saved since this one loaded.
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Private browsing, or a full disk.
  }
}

/** @param {boolean} watch whether a reload should leave the player without a seat */
export function rememberWatching(watch) {
  remember({ place: { ...prefs.place, watch } });
}

/** @returns {Partial<typeof prefs>} */
function stored() {
  try {
    const saved = Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    return Object.fromEntries(
      saved.filter(
        ([name, value]) => value !== null && typeof value === typeof Reflect.get(prefs, name),
      ),
    );
  } catch {
    return {};
  }
}
