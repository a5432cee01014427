/** Quiet sounds, made on the spot, and the vibration. One switch mutes both. */

import { recall } from "./storage.ts";

/** Notes in hertz; 0 is the brush of a card. */
const TUNES = {
  card: [0],
  flip: [0, 0],
  shuffle: [0, 0, 0, 0, 0, 0],
  turn: [659, 880],
  good: [523, 659, 784],
  knock: [165, 165],
  bad: [294, 233],
  nudge: [880, 880, 1047],
  win: [523, 659, 784, 1047, 784, 1047],
};

export type Sound = keyof typeof TUNES;

const BUZZES: Partial<Record<Sound, number[]>> = { turn: [60], nudge: [80, 80, 80] };

let audio: AudioContext | undefined;
let touched = false;

// Browsers allow neither sound nor vibration before the first tap or key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    if (recall("sound", true) && audio?.state !== "running") setTimeout(wake);
  });
}

function wake() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function sound(name: Sound) {
  if (!touched || !recall("sound", true)) return;
  const buzz = BUZZES[name];
  if (buzz) navigator.vibrate?.(buzz);
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const hertz of TUNES[name]) {
    const source = hertz ? new OscillatorNode(audio, { frequency: hertz }) : brush(audio);
    const length = hertz ? 0.35 : 0.06;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(hertz ? 0.07 : 0.03, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    source.connect(volume).connect(audio.destination);
    source.start(at);
    source.stop(at + length);
    at += hertz ? 0.11 : 0.05;
  }
}

function brush(context: AudioContext) {
  const buffer = context.createBuffer(1, 800, 12000);
  buffer.getChannelData(0).set(Array.from({ length: 800 }, () => Math.random() * 2 - 1));
  return new AudioBufferSourceNode(context, { buffer });
}
