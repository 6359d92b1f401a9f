// Elementary functions with the same bits in every JavaScript engine. ECMAScript fixes the rounding of + - * / %
// and `Math.sqrt`, which are all that these use, and leaves that of `Math.sin` and its like to the engine.
// Each reduces its argument and sums a Taylor series, and is good to a few units in the last place.

// A quarter turn in three parts (Cody and Waite 1980). The first two have 33 bits, so their small multiples are exact.
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;
const LARGEST_REDUCED = 1e5;
/** The arctangents of 0, 1/4, 1/2, 3/4 and 1. */
const ARCTANGENTS = [0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, 0.7853981633974483];

/** An angle with its sine and cosine. They are fields because V8 boxes a double that is passed to a call. */
export interface Angle {
  angle: number;
  sin: number;
  cos: number;
}

/** A large angle less its whole turns, by exact arithmetic on integers. It is right to rounding up to 1e60. */
function reduce(angle: number): number {
  const scaled = angle * 2 ** 280;
  if (!Number.isFinite(scaled)) return angle % (2 * Math.PI);
  const turn = 0x6487ed5110b4611a62633145c06e0e68948127044533e63a0105df531d89cd9128a5043n;
  const rest = BigInt(scaled) % turn;
  return Number(rest - ((2n * rest) / turn) * turn) / 2 ** 280;
}

/** Sets `sin` and `cos` from `angle`, and allocates nothing. */
export function setSinCos(of: Angle): void {
  const angle = Math.abs(of.angle) > LARGEST_REDUCED ? reduce(of.angle) : of.angle;
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5);
  const x = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  const x2 = x * x;
  const x4 = x2 * x2;
  const x8 = x4 * x4;
  const sinHead = -1 / 6 + x2 * (1 / 120) + x4 * (-1 / 5040 + x2 * (1 / 362880));
  const sinTail = -1 / 39916800 + x2 * (1 / 6227020800) + x4 * (-1 / 1307674368000);
  const cosHead = -1 / 2 + x2 * (1 / 24) + x4 * (-1 / 720 + x2 * (1 / 40320));
  const cosTail = -1 / 3628800 + x2 * (1 / 479001600) + x4 * (-1 / 87178291200 + x2 * (1 / 20922789888000));
  const sine = x + x * x2 * (sinHead + x8 * sinTail);
  const cosine = 1 + x2 * (cosHead + x8 * cosTail);
  // The whole quarter turns are applied by arithmetic: a branch on them is mispredicted half the time.
  const sign = 1 - (quarters & 2);
  const odd = quarters & 1;
  of.cos = sign * ((1 - odd) * cosine - odd * sine);
  of.sin = sign * ((1 - odd) * sine + odd * cosine);
}

const scratch: Angle = { angle: Number.NaN, sin: Number.NaN, cos: Number.NaN };

export function sin(angle: number): number {
  scratch.angle = angle;
  setSinCos(scratch);
  return scratch.sin;
}

export function cos(angle: number): number {
  scratch.angle = angle;
  setSinCos(scratch);
  return scratch.cos;
}

export function tan(angle: number): number {
  return sin(angle) / scratch.cos;
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  const slope = rise === run ? Math.sign(rise) : Math.min(rise, run) / Math.max(rise, run);
  const nearest = Math.floor(4 * slope + 0.5);
  const t = (4 * slope - nearest) / (4 + slope * nearest);
  const t2 = t * t;
  const tail = -1 / 11 + t2 * (1 / 13 + t2 * (-1 / 15 + t2 / 17));
  const series = -1 / 3 + t2 * (1 / 5 + t2 * (-1 / 7 + t2 * (1 / 9 + t2 * tail)));
  let angle = ARCTANGENTS[nearest | 0] + (t + t * t2 * series);
  if (rise > run) angle = Math.PI / 2 - angle;
  if (x < 0 || 1 / x < 0) angle = Math.PI - angle;
  return y < 0 || 1 / y < 0 ? -angle : angle;
}

export const atan = (slope: number): number => atan2(slope, 1);
export const asin = (sine: number): number => atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
export const acos = (cosine: number): number => atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);

export const square = (x: number): number => x * x;

/** The length of a vector of up to four components, even where their squares overflow or underflow. */
export function hypot(x: number, y: number, z = 0, w = 0): number {
  const squared = x * x + y * y + z * z + w * w;
  if (squared > 1e-280 && squared < 1e280) return Math.sqrt(squared);
  const scale = squared < 1 ? 2 ** 600 : 2 ** -600;
  return Math.sqrt(square(x * scale) + square(y * scale) + square(z * scale) + square(w * scale)) / scale;
}

/** The least integer `n` with `2 ** n >= x`, for a positive `x`. Whole powers of two are exact in every engine. */
export function ceilLog2(x: number): number {
  // The engine's logarithm is only a guess here, which the comparison puts right.
  const nearest = Math.round(Math.log2(x));
  return x > 2 ** nearest ? nearest + 1 : nearest;
}

export function log2(x: number): number {
  const whole = ceilLog2(x * Math.SQRT1_2);
  if (!Number.isFinite(whole)) return whole;
  const rest = x / 2 ** whole;
  const t = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let k = 21; k > 0; k -= 2) sum = 1 / k + t * t * sum;
  return whole + 2 * t * sum * Math.LOG2E;
}

/** For a positive `base`. Its relative error is the rounding of `exponent * log2(base)`. */
export function pow(base: number, exponent: number): number {
  const power = exponent * log2(base);
  const whole = Math.round(power);
  const rest = Number.isFinite(power) ? (power - whole) * Math.LN2 : 0;
  let sum = 1;
  for (let k = 14; k > 0; k--) sum = 1 + (rest * sum) / k;
  return sum * 2 ** whole;
}
