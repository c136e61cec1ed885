/** The chime for a player's turn: two soft notes, made on the spot. */

const NOTES_HZ = [659, 880];

/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  // Browsers keep a page silent until it has been touched, and would play the notes late.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * 0.12;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}
