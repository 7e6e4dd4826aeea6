import { override } from './support.js';

/** Stands between a view and its files. `hold` keeps a URL from arriving, and one in `broken` fails. */
export function network() {
  const asked: string[] = [];
  const broken = new Set<string>();
  const held = new Map();
  const pass = async (url) => {
    asked.push(url);
    await held.get(url);
    if (broken.has(url)) throw new Error('The network is down.');
  };
  const { decode } = HTMLImageElement.prototype;
  override(HTMLImageElement.prototype, 'decode', function (this: HTMLImageElement) {
    return pass(this.src).then(() => decode.call(this));
  });
  const realFetch = fetch;
  override(window, 'fetch', (url) => pass(url).then(() => realFetch(url)));
  const hold = (url) => {
    let release = () => {};
    held.set(url, new Promise<void>((resolve) => (release = resolve)));
    return release;
  };
  return { asked, broken, hold };
}
