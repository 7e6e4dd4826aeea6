import { getOrMake } from '../base/collections.js';
import type { RoomPlan } from '../features/rooms/index.js';
import type { World } from '../game/world.js';
import type { Pixels } from '../render/atlas.js';
import type { Renderer } from '../render/renderer.js';
import { imagesOf, type Loaded, loadFile, type Source } from './loading.js';
import { sourcesOf, urlsInUse, urlsOfFrames, urlsOfRoom } from './sources.js';

/** So much of what only code names outlasts a room, so that shots and their sounds load once. A 1080p image is more. */
const KEPT_BYTES = 4_000_000;
/** And so much of it stays within a room, where a long story would otherwise gather all its scenes and voices. */
const KEPT_BYTES_IN_ROOM = 100_000_000;
const FIRST_RETRY_MILLISECONDS = 1000;
const LONGEST_RETRY_MILLISECONDS = 16_000;

/** What a loader needs of its view. */
export interface LoaderHost {
  audio: () => BaseAudioContext;
  /** Shows the world and plays its sounds, and then calls `update`. */
  refresh(): void;
  onProgress(done: number): void;
  onError(error: unknown): void;
  /** These two come once the first files have. */
  renderer?: Renderer;
  speaker?: { readonly missing: readonly string[] };
}

function bytesOf(file: Loaded | undefined): number {
  if (!file) return Infinity;
  return 'data' in file ? file.data.length : 'length' in file ? file.length * file.numberOfChannels * 4 : 0;
}

/**
 * Keeps the files that a view needs, and frees the rest. It only reads the world, and works from what that is now, so
 * it does not matter whether a step, a load or a rewind has led there.
 */
export class Loader {
  sources: Map<string, Source>;
  /** By URL, like all that follows. */
  readonly files = new Map<string, Loaded>();
  /** What the atlas holds. A preloaded image waits outside it. */
  images = new Map<string, Pixels>();
  private readonly downloads = new Map<string, Promise<void>>();
  /** Something that is needed has not come, so the clock must stand. */
  holds = false;
  /** The room that `needed` is for. Without one, the next update works it out anew. */
  room: RoomPlan | undefined;
  private needed = new Set<string>();
  /** What was drawn or played before it had loaded, the latest first. */
  private unforeseen = new Set<string>();
  /** With the room in which each was asked for. */
  private readonly preloaded = new Map<string, string>();
  /** The downloads of this hold. */
  private readonly awaited = new Set<string>();
  private readonly waiters: [resolve: () => void, reject: (error: unknown) => void][] = [];
  /** Where a transition leads. */
  private nextRoom: string | null | undefined;
  private progress = -1;
  /** The images have come, and no atlas can be made of them. */
  private isRefused = false;
  private failures = 0;
  /** The step in which `unforeseen` was last cut down. Once a step, so that a picture of any size gets whole. */
  private trimmedIn = -1;
  /** Set from a failure until the next try. */
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly world: World,
    readonly byRoom: boolean,
    readonly host: LoaderHost,
    private readonly signal: AbortSignal,
  ) {
    this.sources = sourcesOf(world, byRoom);
    signal.addEventListener('abort', () => {
      clearTimeout(this.retryTimer);
      this.files.clear();
      this.images.clear();
      for (const [, reject] of this.waiters) reject(signal.reason);
    });
  }

  /** Starts what is needed, and hands it over once all has come. If it returns true, draw and call it again. */
  update(): boolean {
    if (this.signal.aborted) return false;
    const { world, host, files, awaited } = this;
    const { current, transition } = world.rooms;
    if (!this.room || (this.byRoom && this.room !== current.plan)) this.enter(current.plan);
    // A failure shows when the room is entered.
    if (transition?.room && transition.room !== this.nextRoom) this.preload(transition.room).catch(() => {});
    this.nextRoom = transition?.room;
    const asked = [...urlsOfFrames(world, host.renderer?.missing ?? []), ...(host.speaker?.missing ?? [])];
    this.holds ||= asked.length > 0;
    if (!this.holds) {
      for (const [resolve] of this.waiters.splice(0)) resolve();
      return false;
    }
    this.unforeseen = new Set([...asked.filter((url) => !this.needed.has(url)), ...this.unforeseen]);
    const lacking = [...new Set([...this.needed, ...asked])].filter((url) => !files.has(url));
    for (const url of lacking) {
      if (!awaited.has(url)) this.download(url).catch((error) => awaited.has(url) && this.fail(error));
      awaited.add(url);
    }
    const before = this.progress;
    this.progress = 1 - lacking.length / (awaited.size || 1);
    if (this.progress !== before) host.onProgress(this.progress);
    if (lacking.length > 0 || this.isRefused) return false;
    this.trim(asked);
    return this.handOver();
  }

  /** Resolves once nothing is lacking. What has failed is tried again at once. */
  ready(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.waiters.push([resolve, reject]);
      this.retry();
    });
  }

  async preload(room: string): Promise<void> {
    this.signal.throwIfAborted();
    const { rooms } = this.world;
    const urls = urlsOfRoom(this.world, rooms.plans.get(room));
    for (const url of urls) this.preloaded.set(url, rooms.current.name);
    await Promise.all(urls.map((url) => this.files.has(url) || this.download(url)));
  }

  private enter(plan: RoomPlan): void {
    const { world } = this;
    this.endAttempt();
    this.awaited.clear();
    this.room = plan;
    this.holds = true;
    for (const url of this.beyond(KEPT_BYTES)) this.unforeseen.delete(url);
    for (const [url, askedIn] of this.preloaded) if (askedIn !== plan.name) this.preloaded.delete(url);
    this.needed = new Set(
      this.byRoom ? [...urlsOfRoom(world, plan), ...(this.host.renderer ? urlsInUse(world) : [])] : this.sources.keys(),
    );
  }

  /** Those of `unforeseen` that do not fit in so many bytes. */
  private beyond(budget: number): string[] {
    let spare = budget;
    return [...this.unforeseen].filter((url) => {
      const bytes = bytesOf(this.files.get(url));
      if (bytes > spare) return true;
      spare -= bytes;
      return false;
    });
  }

  private trim(asked: readonly string[]): void {
    const excess = this.beyond(KEPT_BYTES_IN_ROOM);
    const { stepCount } = this.world.clock;
    if (excess.length === 0 || this.trimmedIn === stepCount) return;
    this.trimmedIn = stepCount;
    const used = new Set([...asked, ...urlsInUse(this.world)]);
    for (const url of excess) if (!used.has(url)) this.unforeseen.delete(url);
  }

  private download(url: string): Promise<void> {
    return getOrMake(this.downloads, url, async () => {
      const source = this.sources.get(url) as Source;
      const file = await loadFile(source, this.host.audio).finally(() => this.downloads.delete(url));
      if (this.signal.aborted) return;
      // A hot reload has changed the file meanwhile.
      if (this.sources.get(url) === source) this.files.set(url, file);
      else this.awaited.delete(url);
      if (this.holds) this.host.refresh();
    });
  }

  private handOver(): boolean {
    const { files, images: before, host } = this;
    const isUsed = (url: string): boolean => this.needed.has(url) || this.unforeseen.has(url);
    const images = imagesOf([...files].filter(([url]) => isUsed(url)));
    try {
      if (images.size !== before.size || [...images.keys()].some((url) => !before.has(url))) {
        host.renderer?.use(host.renderer.pack(images, this.world.drawList.frames));
      }
    } catch (error) {
      this.isRefused = true;
      this.fail(error);
      return false;
    }
    for (const url of files.keys()) if (!isUsed(url) && !this.preloaded.has(url)) files.delete(url);
    this.endAttempt();
    this.awaited.clear();
    this.images = images;
    this.failures = 0;
    this.holds = false;
    return true;
  }

  private fail(error: unknown): void {
    if (this.retryTimer || this.signal.aborted) return;
    const delay = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** this.failures++, LONGEST_RETRY_MILLISECONDS);
    this.retryTimer = setTimeout(() => this.retry(), delay);
    if (this.waiters.length === 0) this.host.onError(error);
    for (const [, reject] of this.waiters.splice(0)) reject(error);
  }

  private retry(): void {
    this.endAttempt();
    for (const url of this.awaited) if (!this.files.has(url)) this.awaited.delete(url);
    this.host.refresh();
  }

  private endAttempt(): void {
    clearTimeout(this.retryTimer);
    this.retryTimer = undefined;
    this.isRefused = false;
  }
}
