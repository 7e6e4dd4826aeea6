import { TickstageError } from '../index.js';

/** A text file without its byte order mark, and with plain newlines. */
export function decodeUtf8(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new TickstageError(`${file}: it is not UTF-8. Save it again with that encoding.`, { cause });
  }
}
