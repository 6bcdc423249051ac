// A soft chime when the turn comes to this screen. It is made here, so there is no file to load.

import { byId } from "../common/dom.js";
import { recall, remember } from "../common/local-storage.js";

const NOTES_HZ = [660, 880];
const NOTE_GAP_S = 0.11;
const ATTACK_S = 0.015;
const RING_S = 0.45;
const LOUDNESS = 0.07;
let isOn = recall("sound") !== "false";
/** @type {AudioContext | undefined} */
let audio;

export function setUpSound() {
  const control = byId("sound");
  control.setAttribute("aria-pressed", String(isOn));
  control.onclick = () => {
    isOn = !isOn;
    control.setAttribute("aria-pressed", String(isOn));
    remember("sound", String(isOn));
    wake().then(chime);
  };
  // A browser lets a page start its audio only while someone is pressing something.
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake, true);
}

async function wake() {
  try {
    if (isOn) audio ??= new AudioContext();
    await (isOn ? audio?.resume() : audio?.suspend());
  } catch {
    // Audio is blocked or missing, and the table needs none.
  }
}

export function chime() {
  // Notes given to a context that is not running would all sound together once it is.
  if (!isOn || audio?.state !== "running") return;
  for (const [place, pitch] of NOTES_HZ.entries()) {
    const start = audio.currentTime + place * NOTE_GAP_S;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + ATTACK_S);
    volume.gain.exponentialRampToValueAtTime(LOUDNESS / 100, start + RING_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_S);
  }
}
