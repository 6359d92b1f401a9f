// Two points of a piece cannot share a hull when the chord between them strays. A good cut severs many such chords.
import { unitInterval } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { between, heightOver, type Plane } from '../geometry/polygon.ts';
import { type Sample, SQUARE_STEPS, scatter } from '../geometry/sampling.ts';
import type { Solid } from '../solid/solid.ts';
import type { Stray } from '../stray.ts';

export interface Chord {
  from: Sample;
  to: Sample;
  /** A point of the chord that strays, and by how much more than is harmless. */
  middle: Vector;
  excess: number;
}

const MOST_TRIES = 300;
const MOST_CHORDS = 120;
const FEW_CHORDS = 40;

/** Chords that stray by less than this share of the tolerance are harmless. */
const HARMLESS = 0.7;

export function findChords(solid: Solid, ends: Sample[], stray: Stray, tolerance: number): Chord[] {
  const harmless = HARMLESS * Math.min(tolerance, stray.lower);
  const chords: Chord[] = [];
  const consider = (from: Sample, to: Sample, share: number): void => {
    const middle = between(from.point, to.point, share);
    const excess = solid.strayBeyond(middle, harmless) - harmless;
    if (excess > 0) chords.push({ from, to, middle, excess });
  };
  for (let i = 0; i < MOST_TRIES && chords.length < MOST_CHORDS; i++) {
    const [from, to] = SQUARE_STEPS.map((step) => ends[Math.floor(scatter(i, step) * ends.length)]);
    consider(from, to, 0.3 + 0.4 * scatter(i, Math.SQRT2));
  }
  // Where a piece only just strays, chance finds no chord.
  const aimed = chords.length < FEW_CHORDS ? passingNear(stray.worst, ends).slice(0, FEW_CHORDS) : [];
  for (const { from, to, share } of aimed) consider(from, to, share);
  return chords;
}

/** For each end, its chord that comes nearest to `target`, and where; the nearest first. */
function passingNear(target: Vector, ends: Sample[]): { from: Sample; to: Sample; share: number }[] {
  const [toTarget, along] = [new Vector(), new Vector()];
  const passes = ends.map((from) => {
    const pass = { from, to: from, share: 0, squared: Number.POSITIVE_INFINITY };
    toTarget.subtract(target, from.point);
    for (const to of ends) {
      along.subtract(to.point, from.point);
      const share = unitInterval(along.dot(toTarget) / along.dot(along));
      along.addScaled(toTarget, along, -share);
      if (along.dot(along) >= pass.squared) continue;
      pass.to = to;
      pass.share = share;
      pass.squared = along.dot(along);
    }
    return pass;
  });
  return passes.sort((a, b) => a.squared - b.squared);
}

export function severedExcess(chords: Chord[], plane: Plane): number {
  let sum = 0;
  for (const { from, to, excess } of chords) {
    if (heightOver(plane, from.point) > 0 !== heightOver(plane, to.point) > 0) sum += excess;
  }
  return sum;
}
