import { readObject, readPoints } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { PointList } from '../../core/types.ts';
import { type Chain, chainOf, same } from '../geometry/edges.ts';
import { Outline, Sides } from '../geometry/outline.ts';
import { type BaseShape, concave, type Shape } from '../geometry/shape.ts';
import { engine } from '../query/engine.ts';

/** The options of `polyline`. */
export interface PolylineOptions {
  points: PointList;
  /** Joins the last point to the first. The loop stays hollow. */
  closed?: boolean;
  /** Collides only with what is in front: right of the way from point to point, so outside an anticlockwise loop. */
  oneSided?: boolean;
}

/** A polyline's points without repeats. Of equal points the last is kept: its edge is the one that has a length. */
function openChain(points: Float64Array, closed: boolean): Chain {
  const count = points.length / 2;
  const isRepeated = (i: number): boolean => (closed || i + 1 < count) && same(points, i, (i + 1) % count);
  const kept = Array.from({ length: count }, (_, i) => i).filter((i) => !isRepeated(i));
  return chainOf(points, kept, 0, closed && kept.length > 2);
}

export type Polyline = BaseShape &
  Readonly<{ type: 'polyline'; points: Float64Array; closed?: boolean; oneSided?: boolean }>;

/** A chain of segments, without ghost corners. Results name a segment as `triangle`: the index of its first point. */
export function polyline(options: PolylineOptions): Shape {
  const { closed, oneSided, points: list } = readObject(options, 'polyline options', '{ points: [[0, 0], [1, 0]] }');
  for (const [name, flag] of Object.entries({ closed, oneSided })) {
    if (flag !== undefined && typeof flag !== 'boolean') refuse('INVALID_SHAPE', name, 'true or false', flag);
  }
  const points = readPoints(list, 'points', 2);
  const chain = openChain(points, closed ?? false);
  if (chain.numbers.length < 2) refuse('INVALID_SHAPE', 'points', 'at least two different points', list);
  const fields = { type: 'polyline' as const, points, closed, oneSided };
  return concave(fields, new Outline([chain], oneSided ? Sides.Front : Sides.Both, 0), engine);
}
