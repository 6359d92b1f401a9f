import { isList, readObject } from '../../../core/checks.ts';
import { refuse } from '../../../core/errors.ts';
import type { PointList } from '../../../core/types.ts';
import { hullCore } from '../../convex/hull-core.ts';
import { type Chain, turn } from '../../geometry/edges.ts';
import { Outline, Sides } from '../../geometry/outline.ts';
import { type BaseShape, concave, convex, type Shape } from '../../geometry/shape.ts';
import { engine } from '../../query/engine.ts';
import { readRings } from './rings.ts';
import { checkRings } from './simplicity.ts';

export type Polygon = BaseShape & Readonly<{ type: 'polygon'; points: Float64Array; holes?: readonly Float64Array[] }>;

/**
 * A solid polygon, convex or not, wound either way. Repeated and collinear points are fine; rings that cross are
 * refused. Results name an edge as `triangle`: the index of its first point, counting on through the holes.
 */
export function polygon(options: { points: PointList; holes?: ArrayLike<PointList> }): Shape {
  const { points, holes } = readObject(options, 'polygon options', '{ points: [[0, 0], [1, 0], [0, 1]] }');
  if (holes !== undefined && !isList(holes)) refuse('INVALID_SHAPE', 'holes', 'a list of lists of points', holes);
  const { given, chains } = readRings([points, ...Array.from(holes ?? [])]);
  const fields = { type: 'polygon' as const, points: given[0], holes: holes && given.slice(1) };
  const outline = new Outline(chains, Sides.Solid, 0);
  checkRings(outline.edges);
  return chains.length === 1 && turnsOnlyLeft(chains[0])
    ? convex(fields, hullCore(given[0], 0))
    : concave(fields, outline, engine);
}

function turnsOnlyLeft({ points, numbers }: Chain): boolean {
  return numbers.every((_, i) => turn(points, i, (i + 1) % numbers.length, (i + 2) % numbers.length) >= 0);
}
