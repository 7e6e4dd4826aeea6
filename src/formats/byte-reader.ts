import type { Source } from './source.js';

/** Reads little-endian numbers from a part of a binary file. To read past its end is an error that names the place. */
export class ByteReader {
  private readonly view: DataView;
  private at = 0;

  constructor(
    private readonly source: Source,
    private readonly bytes: Uint8Array,
    /** As in `frame 3`. */
    public place = '',
    /** Where these bytes begin in the file. */
    private readonly start = 0,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  i16(): number {
    return this.view.getInt16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  peekRest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }

  /** A reader of the next bytes, which this one passes over. */
  part(length: number, place: string): ByteReader {
    const start = this.start + this.at;
    if (length < 0 || length > this.left) {
      this.source.fail(
        `${place}, byte ${start}`,
        `it is cut short or damaged: it claims ${length} bytes of ${this.left}`,
      );
    }
    return new ByteReader(this.source, this.take(length), place, start);
  }

  /** Returns where it was. */
  skip(length: number): number {
    if (length > this.left)
      this.fail(`it is cut short or damaged: ${length} more bytes are needed, and ${this.left} left`);
    this.at += length;
    return this.at - length;
  }

  fail(problem: string, cause?: unknown): never {
    return this.source.fail(`${this.place && `${this.place}, `}byte ${this.start + this.at}`, problem, cause);
  }
}
