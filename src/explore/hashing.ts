// Small hashes for the keys of situations. They stay below 2³⁰, where engines need no memory for a number.

export function mix(a: number, b: number): number {
  const first = Math.imul(a ^ (a >>> 15) ^ 0x2c1b3c6d, 0x85ebca6b) + Math.imul(b + 1, 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 16), 0xc2b2ae35);
  return (second ^ (second >>> 14)) & 0x3fffffff;
}

export function hashOfText(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return mix(hash, 0);
}

/** The most values that are read of one list, and how deep. */
const [MOST_ITEMS, MOST_DEPTH] = [256, 3];

/** Of plain data, with fractions rounded. Instances and other handles count only as being there. */
export function roughHash(value: unknown, depth = 0): number {
  if (typeof value === 'number') return Math.round(value) | 0;
  if (typeof value === 'string') return hashOfText(value);
  if (typeof value !== 'object' || value === null) return value ? 1 : 0;
  if (depth >= MOST_DEPTH) return 1;
  const items = Symbol.iterator in value ? value : value.constructor === Object ? Object.values(value) : [];
  let [hash, count] = [1, 0];
  for (const item of items as Iterable<unknown>) {
    if (++count > MOST_ITEMS) break;
    hash = mix(hash, roughHash(item, depth + 1));
  }
  return hash;
}
