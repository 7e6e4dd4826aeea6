import type { InputLog } from '../input-log.js';
import { type Member, malformed, Refusal } from './member.js';
import type { Referee } from './referee.js';

/** How long a player has to give a save before the next is asked. */
const ANSWER_MILLISECONDS = 3000;
const GIVE_UP_MILLISECONDS = 20_000;
/** A save serves every newcomer for this many steps, so that they cannot keep a player saving. */
const FRESH_STEPS = 300;

interface Save {
  readonly step: number;
  readonly save: string;
}

interface Host {
  readonly log: InputLog;
  readonly referee: Referee | undefined;
  /** The players who have the world, the likeliest to answer first. */
  donors(): Member[];
  start(member: Member, step: number, save?: string): void;
  drop(member: Member, refusal: Refusal): void;
}

/** Gets a save of the world for those who join a running match: from the referee, or else from a player. */
export class Newcomers {
  /** `resumeAt` is a step that it can go on from if no save comes. */
  readonly waiting = new Map<Member, { readonly since: number; readonly resumeAt: number | undefined }>();
  private latest: Save | undefined;
  private readonly askedAt = new WeakMap<Member, number>();
  private nextRequestAt = 0;

  constructor(private readonly host: Host) {}

  take(step: number, save: string | undefined): void {
    if (step > this.host.log.complete) throw malformed('it has sent a save of a step that is still open');
    if (save === undefined || step < this.host.log.first) return;
    this.serve({ step, save });
    this.nextRequestAt = 0;
  }

  advance(now: number): void {
    const { host, waiting, latest } = this;
    const isFresh = latest && latest.step >= Math.max(host.log.first, host.log.complete - FRESH_STEPS);
    if (!isFresh) this.latest = undefined;
    if (waiting.size === 0) return;
    const save = this.latest ?? host.referee?.history.save();
    if (save) this.serve(save);
    else this.ask(now);
  }

  private serve(save: Save): void {
    this.latest = save;
    for (const member of this.waiting.keys()) this.host.start(member, save.step, save.save);
    this.waiting.clear();
  }

  private ask(now: number): void {
    const { host, waiting, askedAt } = this;
    const all = host.donors();
    const sound = all.filter(({ isDesynced }) => !isDesynced);
    const donors = sound.length > 0 ? sound : all;
    for (const [member, { since, resumeAt = -1 }] of waiting) {
      const isOver = now - since > GIVE_UP_MILLISECONDS;
      if (resumeAt >= host.log.first && (isOver || donors.length === 0)) {
        waiting.delete(member);
        host.start(member, resumeAt);
      } else if (isOver) host.drop(member, new Refusal('no-save', 'No player of this match could give its world.'));
    }
    const [donor] = donors
      .filter(({ owes }) => !owes.has('save'))
      .sort((a, b) => (askedAt.get(a) ?? -1) - (askedAt.get(b) ?? -1));
    if (!donor || now < this.nextRequestAt) return;
    askedAt.set(donor, now);
    this.nextRequestAt = now + ANSWER_MILLISECONDS;
    donor.owes.add('save');
    donor.send({ type: 'needSave' });
  }
}
