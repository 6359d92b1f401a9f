// Cutting goes right through the solid, and so parts much that could have stayed whole. Merging mends that.

import type { Work } from '../core/work.ts';
import { square } from '../math/elementary.ts';
import { buildHull, type Hull } from '../math/hull/hull.ts';
import { Vector } from '../math/vector.ts';
import { between, unflatten } from './geometry/polygon.ts';
import { boxOf } from './geometry/polytope.ts';
import { SQUARE_STEPS, scatter } from './geometry/sampling.ts';
import { judgeHull, type Part } from './part.ts';
import type { Solid } from './solid/solid.ts';

/** When `maxParts` forces merges past the tolerance, the limit rises by at least this factor a round. */
const RELAXATION = 1.1;

const PROBES = 32;

interface Member extends Part {
  min: Vector;
  max: Vector;
}

interface Pair {
  a: Member;
  b: Member;
  /** The hull of both, and the volume that it adds; built once the pair is near enough to be tried. */
  hull: Hull | null;
  waste: number;
  /** The union cannot pass a limit below this. */
  needs: number;
}

/** Merges whatever stays within `tolerance`, and then as much more as `maxParts` demands. */
export function* mergeParts(
  solid: Solid,
  parts: Part[],
  tolerance: number,
  maxParts: number,
  onShare: (share: number) => void,
): Work<Part[]> {
  const merger = new Merger(solid, (count) => onShare(1 - count / parts.length));
  for (const part of parts) merger.add(part);
  yield* merger.mergeWithin(tolerance, 1);
  let limit = parts.reduce((most, { stray }) => Math.max(most, stray.lower), tolerance);
  while (merger.members.size > maxParts) {
    limit = Math.max(limit * RELAXATION, merger.leastNeeded());
    yield* merger.mergeWithin(limit, maxParts);
  }
  return [...merger.members];
}

class Merger {
  readonly members = new Set<Member>();
  private pairs: Pair[] = [];

  constructor(
    private readonly solid: Solid,
    private readonly onMerge: (partsLeft: number) => void,
  ) {}

  add(part: Part): void {
    const b = { ...part, ...boxOf(unflatten(part.hull.vertices)) };
    // Across a gap the union strays by half of it, unless a third part fills it; then that one merges first.
    for (const a of this.members) this.pairs.push({ a, b, hull: null, waste: 0, needs: gapBetween(a, b) / 2 });
    this.members.add(b);
  }

  leastNeeded(): number {
    return this.pairs.reduce((least, { needs }) => Math.min(least, needs), Number.POSITIVE_INFINITY);
  }

  /** Least wasteful first, until none stays within `limit` or only `fewest` parts are left. */
  *mergeWithin(limit: number, fewest: number): Work<void> {
    let open = yield* this.openPairs(limit);
    for (let pair = open.pop(); pair?.hull && this.members.size > fewest; pair = open.pop()) {
      const { a, b, hull } = pair;
      const union = yield* judgeHull(this.solid, hull, limit);
      if (union.stray.upper <= limit) {
        this.members.delete(a);
        this.members.delete(b);
        this.pairs = this.pairs.filter((other) => this.members.has(other.a) && this.members.has(other.b));
        this.add(union);
        this.onMerge(this.members.size);
        open = yield* this.openPairs(limit);
      } else {
        pair.needs = union.stray.lower > limit ? union.stray.lower : union.stray.upper;
      }
      yield;
    }
  }

  /** The pairs that may pass, with the most promising last. */
  private *openPairs(limit: number): Work<Pair[]> {
    const open = this.pairs.filter(({ needs }) => needs <= limit);
    for (const pair of open) {
      if (pair.hull) continue;
      const [a, b] = [pair.a.hull, pair.b.hull];
      pair.needs = Math.max(pair.needs, probeBetween(this.solid, a, b, limit));
      if (pair.needs > limit) continue;
      const points = new Float64Array(a.vertices.length + b.vertices.length);
      points.set(a.vertices);
      points.set(b.vertices, a.vertices.length);
      pair.hull = buildHull(points);
      pair.waste = pair.hull.volume - a.volume - b.volume;
      yield;
    }
    return open.filter(({ needs }) => needs <= limit).sort((p, q) => q.waste - p.waste);
  }
}

/** The largest stray found halfway between corners of the two. It rules out most pairs before their hull is built. */
function probeBetween(solid: Solid, a: Hull, b: Hull, limit: number): number {
  let most = 0;
  for (let i = 0; i < PROBES && most <= limit; i++) {
    const [from, to] = [a, b].map(({ vertices, sources }, k) =>
      new Vector().load(vertices, 3 * Math.floor(scatter(i, SQUARE_STEPS[k]) * sources.length)),
    );
    most = Math.max(most, solid.strayBeyond(between(from, to, 0.5), limit));
  }
  return most;
}

function gapBetween(a: Member, b: Member): number {
  const gap = (axis: 'x' | 'y' | 'z'): number => Math.max(0, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  return Math.sqrt(square(gap('x')) + square(gap('y')) + square(gap('z')));
}
