export const SCREEN = { width: 384, height: 216 };
export const ROOM_WIDTH = 576;
export const HORIZON = 88;
export const MOON = { x: 290, y: 28, radius: 8 };

/** Where feet can go. It lies high on the screen, so that the dialogue box covers only water. */
export const PLATFORM = { left: 14, right: 556, top: 120, bottom: 138 };

/** The places that the story sends people, and the train, to. */
const MARKS = {
  steps: [-12, 132],
  forecourt: [132, 132],
  office: [103, 119],
  greeting: [160, 129],
  post: [176, 124],
  watching: [226, 134],
  chair: [250, 130],
  interpreter: [310, 128],
  eels: [440, 137],
  sky: [440, 10],
  queue: [284, 121],
  carriage: [284, 114],
  west_lamp: [188, 122],
  middle_lamp: [352, 122],
  cab: [364, 123],
  cab_door: [384, 116],
  proposal: [385, 124],
  witness: [322, 134],
  lever: [510, 125],
  west: [-80, 110],
  halt: [408, 110],
  east: [800, 110],
} as const;

export type Mark = keyof typeof MARKS;

export function at(mark: Mark): { x: number; y: number } {
  const [x, y] = MARKS[mark];
  return { x, y };
}
