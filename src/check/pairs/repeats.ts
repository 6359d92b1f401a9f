// Assemblies repeat themselves: the same bolt sits the same way in many copies of a bracket. Such pairs are measured
// once, and whatever their placements differ by is added to the error.
import type { Vec3 } from '../../core/types.ts';
import { bounds, type Shape } from '../../index.ts';
import { hypot } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { groupBy, memoize } from '../collections.ts';
import { type Part, sizeOf, transformOf } from '../parts/part.ts';
import type { Candidate } from './judge.ts';
import type { Measure } from './measure.ts';

/** Placements are alike if they agree to this share of the smaller part's size, a few steps of float32. */
const LIKENESS = 2 ** -19;

/** A pair seen from its larger part. */
export interface Arrangement {
  candidate: Candidate;
  larger: Part;
  /** The middle of the smaller part, then its three axes at the length of its size. Empty for a pair that is never grouped. */
  frame: number[];
}

export function groupRepeats(candidates: Candidate[]): Arrangement[][] {
  let count = 0;
  const factsOf = memoize((shape: Shape) => {
    const { min, max } = bounds({ shape });
    const middle = new Vector().copyList(min.map((low, axis) => (low + max[axis]) / 2));
    return { number: count++, size: sizeOf(shape), middle };
  });
  const placed = memoize(transformOf);
  const keys = new Map<Arrangement, unknown>();
  for (const candidate of candidates) {
    const { a, b, rule } = candidate;
    const order = factsOf(a.shape).size - factsOf(b.shape).size || factsOf(a.shape).number - factsOf(b.shape).number;
    const [larger, smaller] = order >= 0 ? [a, b] : [b, a];
    const { number, size, middle } = factsOf(smaller.shape);
    // A convex pair is measured sooner than it is looked up, and exactly.
    if ((a.shape.core && b.shape.core) || size === 0) {
      keys.set({ candidate, larger, frame: [] }, candidate);
      continue;
    }
    const relative = transformOf(larger).setRelative(placed(larger), placed(smaller));
    const axes = [new Vector(size, 0, 0), new Vector(0, size, 0), new Vector(0, 0, size)];
    const vectors = [relative.transformPoint(middle, new Vector()), ...axes.map((axis) => relative.rotate(axis, axis))];
    const frame = vectors.flatMap((vector) => vector.toTuple());
    // The offset keeps round numbers, which are the commonest, away from the edges of the cells.
    const cells = frame.map((x) => Math.floor(x / (LIKENESS * size) + Math.SQRT1_2));
    const key = `${factsOf(larger.shape).number} ${number} ${rule?.index} ${cells}`;
    keys.set({ candidate, larger, frame }, key);
  }
  return groupBy(keys.keys(), (arrangement) => keys.get(arrangement));
}

/** The most that any point of the smaller part lies apart in two arrangements. */
export function mismatchOf(from: Arrangement, to: Arrangement): number {
  const [x, y, z, ...turns] = from.frame.map((value, i) => value - to.frame[i]);
  return hypot(x, y, z) + Math.sqrt(turns.reduce((sum, turn) => sum + turn * turn, 0));
}

/** The measure of one arrangement, carried over to another. */
export function carryOver(measure: Measure, from: Arrangement, to: Arrangement): Measure {
  const [source, target] = [transformOf(from.larger), transformOf(to.larger)];
  const moved = (point: Vec3): Vec3 => {
    const vector = new Vector(...point);
    return target.transformPoint(source.inverseTransformPoint(vector, vector), vector).toTuple();
  };
  const normal = new Vector(...measure.normal);
  target.rotate(source.unrotate(normal, normal), normal);
  const [first, second] = [moved(measure.pointA), moved(measure.pointB)];
  const isSwapped = (from.larger === from.candidate.a) !== (to.larger === to.candidate.a);
  const [pointA, pointB] = isSwapped ? [second, first] : [first, second];
  if (isSwapped) normal.negate(normal);
  return { ...measure, error: measure.error + mismatchOf(from, to), normal: normal.toTuple(), pointA, pointB };
}
