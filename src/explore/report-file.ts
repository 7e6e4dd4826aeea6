import * as v from 'valibot';
import { TickstageError } from '../base/errors.js';
import { Digest } from '../state/hash.js';
import type { ExploreReport } from './types.js';

const Envelope = v.object({
  format: v.literal('tickstage-report'),
  formatVersion: v.number(),
  checksum: v.string(),
  data: v.unknown(),
});
const FORMAT_VERSION = 1;

const checksumOf = (data: unknown): string => new Digest().text(JSON.stringify(data) ?? '').hex;

/** A report as JSON text, for `readReport`. Of a fault's error it keeps the name, the message and the stack of its cause. */
export function writeReport(report: ExploreReport): string {
  const faults = report.faults.map(({ error, ...finding }) => {
    const { name, message, cause } = error;
    return { error: { name, message, stack: (cause instanceof Error ? cause : error).stack }, ...finding };
  });
  const data = { ...report, faults };
  return JSON.stringify({
    format: 'tickstage-report',
    formatVersion: FORMAT_VERSION,
    checksum: checksumOf(data),
    data,
  });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads the text of `writeReport`. It refuses one that is cut off, edited or of a later version. */
export function readReport(text: string): ExploreReport {
  const envelope = parsed(text);
  if (!v.is(Envelope, envelope)) throw new TickstageError('This is no report of the explorer, or it is cut off.');
  if (envelope.formatVersion > FORMAT_VERSION)
    throw new TickstageError('This report is of a later version of Tickstage.');
  if (envelope.checksum !== checksumOf(envelope.data))
    throw new TickstageError('This report has been edited or damaged.');
  const report = envelope.data as ExploreReport;
  return {
    ...report,
    faults: report.faults.map((fault) => ({ ...fault, error: Object.assign(new Error(), fault.error) })),
  };
}
