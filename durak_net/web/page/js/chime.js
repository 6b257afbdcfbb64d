// "Your move": two soft notes and a buzz. Browsers allow both only after a first touch or key.

import { prefs } from "./prefs.js";

const NOTES = [659, 880];

/** @type {AudioContext | null} */
let audio = null;
let touched = false;

export function allowChime() {
  touched = true;
  if (!prefs.sound) return;
  audio ??= new AudioContext();
  // A phone suspends it during sleep.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export const canVibrate = "vibrate" in navigator;

export function chime() {
  if (prefs.vibration && touched && canVibrate) navigator.vibrate(60);
  if (!prefs.sound || audio?.state !== "running") return;
  for (const [index, frequency] of NOTES.entries()) {
    const start = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.12, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}
