// ECMAScript lets engines round Math.sin, Math.pow and their kin differently. These use only + − × ÷ and
// square roots, which IEEE 754 fixes to the last bit, so a recording plays the same everywhere.

const RADIANS_PER_DEGREE = Math.PI / 180;

/** An angle in [0, 360). */
export function wrapDegrees(degrees: number): number {
  const rest = degrees % 360;
  return rest < 0 ? (rest + 360) % 360 : rest + 0;
}

/** The Taylor series of sin x / x (`offset` 1) or cos x (`offset` 0); nine terms exhaust a double within 45°. */
function series(squared: number, offset: number): number {
  let sum = 1;
  for (let n = 16 + offset; n > offset; n -= 2) sum = 1 - (sum * squared) / (n * (n - 1));
  return sum;
}

function sineAfterQuarterTurns(degrees: number, turns: number): number {
  const angle = degrees % 360;
  const quarter = Math.round(angle / 90);
  const x = (angle - quarter * 90) * RADIANS_PER_DEGREE;
  const quadrant = (quarter + turns) & 3;
  const size = quadrant & 1 ? series(x * x, 0) : x * series(x * x, 1);
  return quadrant & 2 ? 0 - size : size + 0;
}

export function sin(degrees: number): number {
  return sineAfterQuarterTurns(degrees, 0);
}

export function cos(degrees: number): number {
  return sineAfterQuarterTurns(degrees, 1);
}

/** x + s·x³/3 + x⁵/5 + s·x⁷/7 …: atan for `sign` −1 and atanh for 1, for |x| up to 0.2. */
function oddSeries(x: number, sign: number): number {
  let sum = 0;
  for (let n = 25; n > 0; n -= 2) sum = 1 / n + sign * x * x * sum;
  return x * sum;
}

function atanOfFraction(tangent: number): number {
  if (tangent === 1) return 45;
  const ofHalf = tangent / (1 + Math.sqrt(1 + tangent * tangent));
  const ofQuarter = ofHalf / (1 + Math.sqrt(1 + ofHalf * ofHalf));
  return (4 * oddSeries(ofQuarter, -1)) / RADIANS_PER_DEGREE;
}

/** Where a vector points: 0 is right and 90 is up, with y growing downward. */
export function direction(dx: number, dy: number): number {
  if (dx === 0 && dy === 0) return 0;
  const across = Math.abs(dx);
  const up = Math.abs(dy);
  const acute = across >= up ? atanOfFraction(up / across) : 90 - atanOfFraction(across / up);
  const upper = dx < 0 ? 180 - acute : acute;
  return wrapDegrees(dy > 0 ? -upper : upper);
}

export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let rest = Math.abs(exponent), square = base; rest > 0; rest = Math.floor(rest / 2), square *= square) {
    if (rest % 2 === 1) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

function log2(value: number): number {
  let doublings = 0;
  let rest = value;
  for (; rest > Math.SQRT2; rest /= 2) doublings++;
  for (; rest < Math.SQRT1_2; rest *= 2) doublings--;
  return doublings + (2 * oddSeries((rest - 1) / (rest + 1), 1)) / Math.LN2;
}

export function pow(base: number, exponent: number): number {
  if (Number.isInteger(exponent)) return wholePower(base, exponent);
  if (!(base >= 0) || Number.isNaN(exponent)) return Number.NaN;
  const doublings = exponent * (base === 0 ? -Infinity : base === Infinity ? base : log2(base));
  if (!Number.isFinite(doublings)) return Math.max(doublings, 0);
  const nearest = Math.round(doublings);
  const x = (doublings - nearest) * Math.LN2;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * x) / n;
  return sum * wholePower(2, nearest);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function lerp(from: number, to: number, amount: number): number {
  return amount === 1 ? to : from + (to - from) * amount;
}
