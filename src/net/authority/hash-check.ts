import { getOrMake } from '../../base/collections.js';
import type { ServerMessage, Side } from '../protocol.js';
import { type Member, malformed } from './member.js';
import type { Referee } from './referee.js';

/** How long the hashes of a step wait for those of slower machines. */
const KEPT_STEPS = 600;
const EVIDENCE_MILLISECONDS = 5000;

type Witness = Member | 'referee';

interface Dispute {
  readonly step: number;
  readonly isFirst: boolean;
  readonly until: number;
  readonly witnesses: readonly [Witness, Member];
  readonly sides: [Side, Side];
  readonly waitsFor: Set<Witness>;
}

/** Compares the machines' hashes, and gathers both sides of a desync. */
export class HashCheck {
  /** By step: each machine's hash, or only the referee's. */
  private readonly hashes = new Map<number, Map<Witness, number>>();
  private disputes: Dispute[] = [];

  constructor(
    private readonly members: ReadonlySet<Member>,
    private readonly first: number,
    private readonly referee: Referee | undefined,
  ) {}

  takeReferees(step: number, hash: number): void {
    if (hash >= 0) this.hashes.set(step, new Map([['referee', hash]]));
  }

  take(member: Member, from: number, hashes: readonly (number | null)[], complete: number, now: number): void {
    if (from <= member.lastHash || from + hashes.length - 1 > complete)
      throw malformed('it has sent hashes twice, or of steps that are still open');
    member.lastHash = from + hashes.length - 1;
    for (const [index, hash] of hashes.entries()) {
      const step = from + index;
      if (hash === null || member.isDesynced || step < complete - KEPT_STEPS) continue;
      const known = this.referee ? this.hashes.get(step) : getOrMake(this.hashes, step, () => new Map());
      for (const [other, theirs] of known ?? []) {
        if (theirs !== hash && (other === 'referee' || !other.isDesynced)) this.open(step, other, member, now);
        if (member.isDesynced) return;
      }
      if (!this.referee) known?.set(member, hash);
    }
  }

  takeEvidence(member: Member, step: number, { save, recording }: Omit<Side, 'who'>): void {
    for (const { witnesses, sides, waitsFor } of this.disputes.filter((dispute) => dispute.step === step)) {
      if (waitsFor.delete(member)) sides[witnesses.indexOf(member)] = { who: member.who, save, recording };
    }
    if (this.disputes.some(({ waitsFor }) => waitsFor.has(member))) member.owes.add('evidence');
  }

  advance(complete: number, now: number): void {
    for (const step of this.hashes.keys()) {
      if (step >= complete - KEPT_STEPS) break;
      this.hashes.delete(step);
    }
    if (this.disputes.length === 0) return;
    const isOver = ({ until, waitsFor }: Dispute): boolean => now >= until || waitsFor.size === 0;
    for (const dispute of this.disputes.filter(isOver)) this.announce(dispute);
    this.disputes = this.disputes.filter((dispute) => !isOver(dispute));
  }

  private open(step: number, other: Witness, member: Member, now: number): void {
    const witnesses = [other, member] as const;
    const isPlayer = (each: Witness): boolean => each === 'referee' || each.player !== undefined;
    const sides = witnesses.map((each): Side => {
      if (each === 'referee') return { who: each, ...this.referee?.history.evidence(step) };
      return { who: each.who };
    }) as [Side, Side];
    const waitsFor = new Set(witnesses.filter((each) => this.members.has(each as Member)) as Member[]);
    // A referee's word counts against a player's, and a player's against a spectator's.
    const isEven = isPlayer(other) === isPlayer(member);
    for (const each of witnesses) if (each !== 'referee' && (isEven || !isPlayer(each))) each.isDesynced = true;
    for (const each of waitsFor) {
      each.owes.add('evidence');
      each.send({ type: 'needEvidence', step });
    }
    const isFirst = step === this.first || this.hashes.has(step - 1);
    this.disputes.push({ step, isFirst, until: now + EVIDENCE_MILLISECONDS, witnesses, sides, waitsFor });
  }

  /** To those whose world is in doubt and, if those are two players, to everybody. */
  private announce({ step, isFirst, witnesses, sides }: Dispute): void {
    const message: ServerMessage = { type: 'desync', step, isFirst, sides };
    const isEverybodys = sides.every(({ who }) => typeof who === 'number');
    for (const member of this.members) {
      if (isEverybodys ? member.isStarted : member.isDesynced && witnesses.includes(member)) member.send(message);
    }
  }
}
