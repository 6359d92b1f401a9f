// The check itself: parts in, a plain report out. It neither reads files nor prints.
import type { Bounds, Vec3 } from '../../base/types.ts';
import { bounds, type Collider, distance, intersects, World } from '../../index.ts';
import { isBuried } from './containment.ts';

/** From the worst to the mildest. */
export const STATUSES = ['contained', 'overlapping', 'touching', 'near'] as const;

export type Status = (typeof STATUSES)[number];

export interface CheckedPair {
  a: string;
  b: string;
  status: Status;
  /** Negative in overlap. */
  distance: number;
  /** Null where there is no bound. */
  error: number | null;
  normal: Vec3;
  pointA: Vec3;
  pointB: Vec3;
}

/** What `--json` prints. Fields may be added to version 1, but never changed. */
export interface Report {
  version: 1;
  unit: string | null;
  parts: number;
  clearance: number | null;
  /** Null where each pair had its default. */
  tolerance: number | null;
  /** The worst first. */
  pairs: CheckedPair[];
}

export interface CheckOptions {
  unit: string | null;
  clearance?: number;
  tolerance?: number;
  isIgnored?(a: string, b: string): boolean;
  onProgress?(done: number, total: number): void;
}

type Part = Collider & { name: string };

/** A part with the measures that every one of its pairs needs. */
interface Measured {
  part: Part;
  box: Bounds;
  /** Half the diagonal of its own bounding box. */
  size: number;
  /** How far rounding in its file may have moved its surface. */
  rounding: number;
}

/** Float32, and text with seven digits, each move a coordinate by up to half of this share of it. */
const FILE_PRECISION = 1e-6;

/** Far from the origin the file is more likely precise than coarse, so no more than this share of a part is excused. */
const MOST_ROUNDING = 1e-3;

export function checkParts(parts: Part[], options: CheckOptions): Report {
  const { unit, clearance, tolerance, isIgnored, onProgress } = options;
  const measured = parts.map(measure);
  const mostRounding = measured.reduce((most, { rounding }) => Math.max(most, rounding), 0);
  const candidates = nearbyPairs(measured, Math.max(clearance ?? 0, tolerance ?? mostRounding)).filter(
    ([a, b]) => !isIgnored?.(a.part.name, b.part.name),
  );
  const pairs = candidates.flatMap(([a, b], done) => {
    onProgress?.(done, candidates.length);
    return checkPair(a, b, options) ?? [];
  });
  pairs.sort((p, q) => STATUSES.indexOf(p.status) - STATUSES.indexOf(q.status) || severity(p) - severity(q));
  return { version: 1, unit, parts: parts.length, clearance: clearance ?? null, tolerance: tolerance ?? null, pairs };
}

/** Whether a pair fails the check. Touching is a fit, unless a clearance was asked for. */
export function isFault({ status }: CheckedPair, { clearance }: Report): boolean {
  return status !== 'touching' || (clearance ?? 0) > 0;
}

/** Touching pairs differ only by rounding, and keep the order of the files. */
function severity({ status, distance }: CheckedPair): number {
  return status === 'touching' ? 0 : distance;
}

function measure(part: Part): Measured {
  const box = bounds(part);
  const { min, max } = bounds({ shape: part.shape });
  const size = Math.hypot(...max.map((high, axis) => high - min[axis])) / 2;
  const coordinates = [...min, ...max, ...box.min, ...box.max].filter(Number.isFinite);
  return { part, box, size, rounding: FILE_PRECISION * Math.max(0, ...coordinates.map(Math.abs)) };
}

/** The world finds the pairs whose boxes are close. They are measured afterwards, so that progress can be shown. */
function nearbyPairs(parts: Measured[], margin: number): [Measured, Measured][] {
  const world = new World<number>();
  for (const [data, { part }] of parts.entries()) {
    world.add({ shape: part.shape, position: part.position, rotation: part.rotation, data });
  }
  const found: number[][] = [];
  world.pairs({
    margin,
    filter: (a, b) => {
      found.push([Math.min(a.data, b.data), Math.max(a.data, b.data)]);
      return false;
    },
  });
  return found.sort((p, q) => p[0] - q[0] || p[1] - q[1]).map(([a, b]) => [parts[a], parts[b]]);
}

function checkPair(a: Measured, b: Measured, options: CheckOptions): CheckedPair | null {
  // Two parts without end, such as a floor and a wall, have no depth.
  if (Math.min(a.size, b.size) === Number.POSITIVE_INFINITY) return null;
  const rounding = Math.min(Math.max(a.rounding, b.rounding), MOST_ROUNDING * Math.min(a.size, b.size));
  const { clearance = 0, tolerance = rounding } = options;
  // A gap that was drawn as exactly the clearance must not fail for its rounding.
  const slack = Math.min(rounding, tolerance);
  // The search for a depth between concave parts is slow to settle what lies within the rounding. All else is exact.
  const isSearched = !(a.part.shape.core && b.part.shape.core) && intersects(a.part, b.part);
  const precision = isSearched ? slack / 4 : 0;
  const found = distance(a.part, b.part, {
    maxDistance: Math.max(clearance, tolerance),
    tolerance: precision || undefined,
  });
  const gap = found.distance;

  let status: Status;
  if (Math.abs(gap) <= tolerance) status = 'touching';
  else if (gap < 0) status = isBuried(a, b, rounding) || isBuried(b, a, rounding) ? 'contained' : 'overlapping';
  else if (gap < clearance - slack) status = 'near';
  else return null;

  const { normal, pointA, pointB } = found;
  const error = Number.isFinite(found.error) ? found.error : null;
  return { a: a.part.name, b: b.part.name, status, distance: gap, error, normal, pointA, pointB };
}
