// A few synthesised notes, so that sound costs no download.
import { visible } from "../device";
import type { Event } from "../gen/corazones/table/v1/table_pb";
import { settings } from "../settings";

let audio: AudioContext | undefined;

// Browsers let sound start only from something that the user does.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (settings.peek().sound === "off") return;
    audio ??= new AudioContext();
    void audio.resume();
  });
}

function play(notes: number[], seconds: number): void {
  if (settings.peek().sound === "off" || audio?.state !== "running") return;
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + i * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

export const chime = (): void => play([659, 880], 0.35);

export function soundOf({ kind }: Event): void {
  if (!visible.peek()) return;
  if (kind.case === "cardPlayed") play(kind.value.breaksHearts ? [466, 330] : [196], 0.09);
  if (kind.case === "trickTaken" && kind.value.points >= 13) play([220, 165], 0.4);
  if (kind.case === "handScored" && kind.value.moonShooter) play([392, 494, 587, 784, 988, 1175], 0.9);
  if (kind.case === "gameEnded") play([523, 659, 784], 0.6);
}
