import { Scratch } from '../core/context.ts';

const SWEEPS = 4;

const spreads = /* @__PURE__ */ new Scratch(() => new Float64Array(9));

/** Writes three orthonormal axes, a row each, along which the first `count` of the flat `points` are uncorrelated. */
export function principalAxes(points: Float64Array, count: number, axes: Float64Array): void {
  const spread = spreads.get();
  measureSpread(points, count, spread);
  for (let i = 0; i < 9; i++) axes[i] = i % 4 === 0 ? 1 : 0;
  // Jacobi's method converges quadratically, and its rotations keep the axes orthonormal wherever it stops.
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    decorrelate(0, 1, spread, axes);
    decorrelate(0, 2, spread, axes);
    decorrelate(1, 2, spread, axes);
  }
}

function measureSpread(points: Float64Array, count: number, spread: Float64Array): void {
  let meanX = 0;
  let meanY = 0;
  let meanZ = 0;
  for (let at = 0; at < 3 * count; at += 3) {
    meanX += points[at];
    meanY += points[at + 1];
    meanZ += points[at + 2];
  }
  meanX /= count;
  meanY /= count;
  meanZ /= count;
  for (let i = 0; i < 9; i++) spread[i] = 0;
  for (let at = 0; at < 3 * count; at += 3) {
    const x = points[at] - meanX;
    const y = points[at + 1] - meanY;
    const z = points[at + 2] - meanZ;
    spread[0] += x * x;
    spread[1] += x * y;
    spread[2] += x * z;
    spread[4] += y * y;
    spread[5] += y * z;
    spread[8] += z * z;
  }
  spread[3] = spread[1];
  spread[6] = spread[2];
  spread[7] = spread[5];
}

/** Turns axes `p` and `q` in their plane until the points are uncorrelated along them. */
function decorrelate(p: number, q: number, spread: Float64Array, axes: Float64Array): void {
  const shared = spread[3 * p + q];
  if (Math.abs(shared) <= Number.EPSILON * (spread[4 * p] + spread[4 * q])) return;
  const ratio = (spread[4 * q] - spread[4 * p]) / (2 * shared);
  const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.sqrt(ratio * ratio + 1));
  if (Number.isNaN(tangent)) return;
  const cosine = 1 / Math.sqrt(tangent * tangent + 1);
  const sine = tangent * cosine;
  const r = 3 - p - q;
  const withP = spread[3 * r + p];
  const withQ = spread[3 * r + q];
  spread[4 * p] -= tangent * shared;
  spread[4 * q] += tangent * shared;
  spread[3 * p + q] = spread[3 * q + p] = 0;
  spread[3 * r + p] = spread[3 * p + r] = cosine * withP - sine * withQ;
  spread[3 * r + q] = spread[3 * q + r] = sine * withP + cosine * withQ;
  for (let i = 0; i < 3; i++) {
    const alongP = axes[3 * p + i];
    axes[3 * p + i] = cosine * alongP - sine * axes[3 * q + i];
    axes[3 * q + i] = sine * alongP + cosine * axes[3 * q + i];
  }
}
