import { type Note, synthesise } from './synth.js';

function arpeggio(wave: Note['wave'], pitches: readonly number[], gap: number, length: number): Note[] {
  return pitches.map((pitch, i) => ({ wave, pitch, start: i * gap, length, volume: 0.22 }));
}

/** A loop of a melody over one bass note to every four beats. A pitch of 0 is a rest. */
function tune(melody: readonly number[], bass: readonly number[], beat: number): Buffer {
  const notes = [...arpeggio('sine', melody, beat, beat * 3), ...arpeggio('triangle', bass, beat * 4, beat * 5)];
  return synthesise(
    notes.filter(({ pitch }) => pitch > 0),
    melody.length * beat,
  );
}

export const sounds = {
  jump: synthesise([{ wave: 'square', pitch: 60, slideTo: 79, length: 0.14, volume: 0.2 }]),
  swish: synthesise([{ wave: 'noise', pitch: 96, slideTo: 70, length: 0.15, volume: 0.18 }]),
  hit: synthesise([
    { wave: 'noise', pitch: 72, slideTo: 45, length: 0.12 },
    { wave: 'triangle', pitch: 55, slideTo: 31, length: 0.18, volume: 0.5 },
  ]),
  coin: synthesise(arpeggio('square', [81, 88], 0.06, 0.2)),
  chime: synthesise([
    { wave: 'sine', pitch: 72, length: 0.9 },
    { wave: 'sine', pitch: 91, length: 0.3, volume: 0.08 },
  ]),
  fanfare: synthesise(arpeggio('triangle', [67, 72, 76, 79, 76, 84], 0.1, 0.5)),
  day: tune(
    [
      72, 76, 79, 76, 81, 0, 76, 72, 77, 81, 79, 77, 74, 0, 79, 0, 76, 79, 84, 79, 81, 77, 74, 0, 71, 74, 79, 74, 72, 0,
      0, 0,
    ],
    [48, 45, 41, 43, 48, 41, 43, 48],
    0.22,
  ),
  night: tune([69, 0, 72, 76, 74, 0, 69, 0, 65, 0, 69, 72, 71, 0, 64, 0], [45, 38, 41, 40], 0.42),
};
