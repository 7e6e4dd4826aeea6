import type { Game } from '../api/game.js';
import { oneOf, onlyKeys, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import { Devices } from './devices/devices.js';
import { gamepadPoller } from './devices/gamepad.js';
import { listenToKeyboard } from './devices/keyboard.js';
import { listenToPointer } from './devices/pointer.js';
import { type Frames, runFrames } from './frame-loop.js';
import { Loader, type LoaderHost } from './loader.js';
import { Screen } from './screen.js';
import { checkBus, Speaker } from './speaker.js';
import { Stage } from './stage.js';
import type { MountOptions, View } from './view.js';
import type { ViewMedia } from './view-media.js';
import { withParts } from './view-parts.js';

const OPTIONS = [
  'parent',
  'scale',
  'pixelArt',
  'transparent',
  'run',
  'input',
  'whenHidden',
  'load',
  'onProgress',
  'onLoadError',
  'signal',
  'audioContext',
];

/** Shows a game on the page and runs it. Resolves once the images and sounds that it starts with have loaded. */
export async function mount(game: Game, options: MountOptions = {}): Promise<View> {
  const world = worldOf(game);
  onlyKeys(options, OPTIONS, 'mount');
  oneOf(options.scale ?? 'fit', ['fit', 'integer', 'fill', 'none'], 'The scale of mount');
  oneOf(options.whenHidden ?? 'pause', ['pause', 'run'], 'The whenHidden of mount');
  oneOf(options.load ?? 'all', ['all', 'byRoom'], 'The load of mount');
  if (typeof document === 'undefined')
    throw new TickstageError('mount needs a browser. In Node, leave it out and call game.step().');
  if (options.parent === null)
    throw new TickstageError('The parent of mount is null. Is that element on the page yet?');
  // Everything that a view sets up listens to this signal, so that one abort removes it all.
  const life = new AbortController();
  try {
    let audio: BaseAudioContext | undefined;
    const host: LoaderHost = {
      audio: () => (audio ??= audioContextFor(options, life.signal)),
      refresh: () => loader.update() && loader.update(),
      onProgress: (done) => options.onProgress?.(done),
      onError: (error) => (options.onLoadError ?? reportError)(error),
    };
    const loader = new Loader(world, options.load === 'byRoom', host, life.signal);
    await loader.ready();
    options.signal?.throwIfAborted();
    const view = createView(world, loader, options, life);
    // What the game's code starts with shows only once it has run.
    if (loader.holds) await loader.ready();
    options.signal?.throwIfAborted();
    return view;
  } catch (error) {
    life.abort();
    throw error;
  }
}

function audioContextFor({ audioContext, whenHidden }: MountOptions, signal: AbortSignal): BaseAudioContext {
  if (audioContext) return audioContext;
  const context = new AudioContext();
  const follow = (): unknown => Promise.allSettled([document.hidden ? context.suspend() : context.resume()]);
  if (whenHidden !== 'run') document.addEventListener('visibilitychange', follow, { signal });
  signal.addEventListener('abort', () => context.close());
  return context;
}

function createView(world: World, loader: Loader, options: MountOptions, life: AbortController): View {
  const {
    parent = document.body,
    scale = 'fit',
    pixelArt = true,
    transparent = false,
    run = true,
    input = true,
  } = options;
  const { signal } = life;
  const dispose = (): void => life.abort(new TickstageError('This view was disposed. Mount the game again.'));
  const stage = new Stage(world, scale, transparent);
  const screen = new Screen(world, stage, loader.images, { pixelArt, transparent, keepsPicture: !run }, signal);
  const volumes = new Map<string, number>();
  const { host } = loader;
  const { audio } = host;
  let speaker: Speaker | undefined;
  host.renderer = screen.renderer;
  // A hot reload may bring a game's first sound.
  host.audio = () => {
    host.speaker = speaker ??= new Speaker(world, audio(), loader.files, signal);
    for (const [bus, value] of volumes) speaker.setVolume(bus, value);
    return audio();
  };
  if (world.assets.sounds.all().length > 0) host.audio();
  if (!options.onProgress) host.onProgress = (done) => stage.showProgress(done);
  const devices = input ? new Devices(world, signal) : undefined;
  if (devices) {
    listenToKeyboard(devices, signal);
    listenToPointer(world, stage, devices, transparent, signal);
  }
  const pollGamepads = devices && gamepadPoller(devices);
  const poll = (): void => {
    devices?.reconcile();
    pollGamepads?.();
  };
  /** Lasts a frame longer than a hold, so that the picture which waited is seen before the next step replaces it. */
  let waited = false;
  const update = (): boolean => {
    const changed = loader.update();
    waited ||= run && loader.holds;
    return changed;
  };
  /** `view.render()` always draws, because a running view keeps no picture that could be read back. */
  let isAsked = false;
  const show = (lag: number): void => {
    speaker?.catchUp();
    // A frame at rest counts no draw calls.
    screen.renderer?.three.info.reset();
    do screen.show(world.rooms.ended || waited ? 0 : lag, isAsked);
    while (update());
    isAsked = false;
  };
  host.refresh = () => show(0);
  const step = (count: number, shown: boolean): void => {
    poll();
    for (let left = count; left > 0 && !signal.aborted; left--) {
      update();
      // The other players do not wait for this machine's images.
      if (!world.match && (waited || loader.holds)) break;
      // A fault that nobody listens for goes to the console, and the game goes on.
      try {
        const draw = shown && left === 1;
        if (world.match) world.match.tick({ draw });
        else world.game.step(1, { draw });
      } catch (error) {
        reportError(error);
      }
    }
    waited = run && loader.holds;
  };

  const media: ViewMedia = { screen, loader };
  world.views.add(media);
  signal.addEventListener('abort', () => world.views.delete(media));
  parent.append(stage.root);
  signal.addEventListener('abort', () => stage.root.remove());
  const settled = world.stepper.settled.stream.subscribe({
    next() {
      speaker?.catchUp();
      if (speaker?.missing.length) update();
    },
    complete: dispose,
  });
  // Without a frame loop, nothing else would fetch a sound that the page plays between steps.
  if (!run) settled.add(world.audio.played$.subscribe(() => queueMicrotask(() => speaker?.missing.length && update())));
  signal.addEventListener('abort', () => settled.unsubscribe());
  world.ensureStarted();
  loader.room = undefined;
  show(0);
  const frames: Frames = {
    speed: 1,
    step,
    show: (lag) => (frames.timer ? frames.timer(lag, () => show(lag)) : show(lag)),
  };
  const runsHidden = (): boolean => (options.whenHidden ? options.whenHidden === 'run' : !!world.match);
  if (run) settled.add(world.hooks.on('match', runFrames(frames, world.clock.stepsPerSecond, runsHidden, signal)));

  const view: View = {
    game: world.game,
    root: stage.root,
    canvas: stage.canvas,
    overlay: stage.overlay,
    get stats() {
      return screen.stats;
    },
    get loading() {
      return loader.holds;
    },
    ready: () => loader.ready(),
    preload: (room) => loader.preload(room),
    render() {
      signal.throwIfAborted();
      poll();
      isAsked = true;
      frames.show(0);
    },
    anchor(element, instance, anchorOptions) {
      const remove = screen.anchors.add(element, instance, anchorOptions);
      screen.anchors.place(world.drawing.refresh(), screen.lag, [element]);
      return remove;
    },
    setVolume(bus, value) {
      checkBus(world, bus, value);
      volumes.set(bus, value);
      speaker?.setVolume(bus, value);
    },
    volumeOf(bus) {
      checkBus(world, bus, 0);
      return volumes.get(bus) ?? 1;
    },
    get pads() {
      return world.inputs.map(({ player }) => devices?.seats.pads[player]);
    },
    assignPad(player, pad) {
      world.checkPlayer(whole(player, 'A player'));
      devices?.seats.assign(player, pad === undefined ? pad : whole(pad, 'The number of a pad', 1));
    },
    claimInput(claim) {
      if (typeof claim !== 'function') throw new TickstageError('claimInput needs a function.');
      devices?.claims.add(claim);
      return () => void devices?.claims.delete(claim);
    },
    signal,
    dispose,
  };
  return withParts({ devices, frames, runs: run, volumes }, view);
}
