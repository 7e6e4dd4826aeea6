import type { Result } from './measure.js';

export const TABLE_HEAD = '| Work | Medians | Ratio | At most | 99th percentiles |\n|---|---|---|---|---|';

function rounded(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
}

export function tableRow({ work, ours, theirs, unit, target }: Result): string {
  const ratio = ours.median / theirs.median;
  const pair = (a?: number, b?: number): string =>
    a === undefined || b === undefined ? '' : `${rounded(a)} / ${rounded(b)} ${unit}`;
  const verdict = target === undefined ? '' : `${rounded(target)}${ratio > target ? ', **missed**' : ''}`;
  return `| ${work} | ${pair(ours.median, theirs.median)} | ${rounded(ratio)} | ${verdict} | ${pair(ours.p99, theirs.p99)} |`;
}

const [WIDTH, ROW, LEFT, TOP] = [760, 30, 250, 48];
/** A bar longer than this many times ours is cut, or the rest could not be told apart. */
const LONGEST_BAR = 16;

/** A bar chart of the charted results, as SVG. */
export function chart(results: readonly Result[]): string {
  const ours = { name: 'Tickstage', time: results[0].ours.median };
  const bars = [ours, ...results.map(({ charted, theirs }) => ({ name: charted, time: theirs.median }))];
  const pixels = (time: number): number => Math.min(time / ours.time / LONGEST_BAR, 1) * (WIDTH - LEFT - 90);
  const rows = bars
    .sort((a, b) => a.time - b.time)
    .map((bar, index) => {
      const [y, width] = [TOP + index * ROW, Math.round(pixels(bar.time))];
      const cut = `<path d="M${LEFT + width - 20} ${y - 1}l-8 22" stroke="#fff" stroke-width="5"/>`;
      return (
        `<text x="${LEFT - 10}" y="${y + 15}" text-anchor="end">${bar.name}</text>` +
        `<rect x="${LEFT}" y="${y}" width="${width}" height="20" fill="${bar === ours ? '#e8590c' : '#8b97a8'}"/>` +
        (bar.time > ours.time * LONGEST_BAR ? cut : '') +
        `<text x="${LEFT + width + 8}" y="${y + 15}">${rounded(bar.time)} ms</text>`
      );
    });
  const title = '10,000 y-sorted walkers: main-thread time of a frame (median; shorter is better)';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${TOP + bars.length * ROW + 8}" width="${WIDTH}" font-family="sans-serif" font-size="14" fill="#1c2430">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="16" y="28" font-weight="bold">${title}</text>`,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
