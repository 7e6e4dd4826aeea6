import { noise } from './bitmap.js';

const SAMPLES_PER_SECOND = 16_000;

const WAVES = {
  sine: (phase: number) => Math.sin(phase * 2 * Math.PI),
  triangle: (phase: number) => Math.abs((phase % 1) * 4 - 2) - 1,
  square: (phase: number) => (phase % 1 < 0.5 ? 0.5 : -0.5),
  noise: (phase: number) => noise(Math.floor(phase * 4), 0) * 2 - 1,
};

/** A note that dies away. Times are seconds, and pitches are MIDI numbers: 69 is 440 Hz. */
export interface Note {
  readonly wave: keyof typeof WAVES;
  readonly pitch: number;
  readonly slideTo?: number;
  readonly start?: number;
  readonly length: number;
  readonly volume?: number;
}

/** Mixes notes into a 16-bit mono WAV file. With `loopSeconds`, what rings past the end comes round to the start. */
export function synthesise(notes: readonly Note[], loopSeconds?: number): Buffer {
  const seconds = loopSeconds ?? Math.max(...notes.map(({ start = 0, length }) => start + length));
  const mix = new Float64Array(Math.round(seconds * SAMPLES_PER_SECOND));
  for (const { wave, pitch, slideTo = pitch, start = 0, length, volume = 0.3 } of notes) {
    const count = length * SAMPLES_PER_SECOND;
    for (let i = 0, phase = 0; i < count; i++) {
      phase += (440 * 2 ** ((pitch + ((slideTo - pitch) * i) / count - 69) / 12)) / SAMPLES_PER_SECOND;
      // A short attack, or each note would begin with a click.
      const envelope = Math.min(1, i / 60) * (1 - i / count) ** 2;
      mix[(Math.round(start * SAMPLES_PER_SECOND) + i) % mix.length] += WAVES[wave](phase) * envelope * volume;
    }
  }
  return toWav(mix);
}

function toWav(samples: Float64Array): Buffer {
  const file = Buffer.alloc(44 + samples.length * 2);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16); // The size of the format.
  file.writeUInt16LE(1, 20); // PCM.
  file.writeUInt16LE(1, 22); // Channels.
  file.writeUInt32LE(SAMPLES_PER_SECOND, 24);
  file.writeUInt32LE(SAMPLES_PER_SECOND * 2, 28); // Bytes a second.
  file.writeUInt16LE(2, 32); // Bytes a sample.
  file.writeUInt16LE(16, 34); // Bits a sample.
  file.write('data', 36);
  file.writeUInt32LE(samples.length * 2, 40);
  for (const [i, sample] of samples.entries()) file.writeInt16LE(Math.round(Math.tanh(sample) * 32_767), 44 + i * 2);
  return file;
}
