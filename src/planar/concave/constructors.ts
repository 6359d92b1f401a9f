import { isList, readObject, readPoints } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { PointList, VectorLike } from '../../base/types.ts';
import { Vector } from '../math/vector.ts';
import { hullCore } from '../shapes/convex-hull.ts';
import { copyCollider, Placed, readDirection } from '../shapes/placed.ts';
import { type Collider, convex, type Shape, seal } from '../shapes/shape.ts';
import { engine } from './engine.ts';
import { Compound, member } from './shapes/compound.ts';
import { type Chain, turn } from './shapes/edges.ts';
import { HalfSpace } from './shapes/half-space.ts';
import { Outline, Sides } from './shapes/outline.ts';
import { checkRings, openChain, readRings } from './shapes/rings.ts';

/** Everything on or behind a line through the origin: solid on the side opposite `normal`. */
export function halfSpace(options: { normal: VectorLike }): Shape {
  const { normal } = readObject(options, 'halfSpace options', '{ normal: [0, 1] }');
  const up = readDirection(normal, 'normal', new Vector(), 'INVALID_SHAPE');
  return new HalfSpace({ type: 'halfSpace', normal: Array.from(normal) }, engine, up, 0);
}

/** The union of some colliders, which may be compounds. Results name the top-level child as `part`. */
export function compound(options: {
  children: readonly Collider[];
}): Shape & { readonly children: readonly Collider[] } {
  const { children } = readObject(options, 'compound options', '{ children: [{ shape, position }] }');
  if (!Array.isArray(children) || children.length === 0) {
    refuse('INVALID_SHAPE', 'compound children', 'a list of at least one collider', children);
  }
  const members = Array.from(children, (child, part) => {
    const { shape, frame } = new Placed().read(child, `children[${part}]`);
    return member(shape, part, frame);
  });
  const identity = { type: 'compound', children: children.map(copyCollider) };
  return seal(new Compound(identity, engine, members), identity);
}

/**
 * A solid polygon, convex or not, wound either way. Repeated and collinear points are fine; rings that cross are
 * refused. Results name an edge as `triangle`: the index of its first point, counting on through the holes.
 */
export function polygon(options: { points: PointList; holes?: ArrayLike<PointList> }): Shape {
  const { points, holes } = readObject(options, 'polygon options', '{ points: [[0, 0], [1, 0], [0, 1]] }');
  if (holes !== undefined && !isList(holes)) refuse('INVALID_SHAPE', 'holes', 'a list of lists of points', holes);
  const { given, chains } = readRings([points, ...Array.from(holes ?? [])]);
  const identity = { type: 'polygon', points: given[0], holes: holes && given.slice(1) };
  const outline = new Outline(identity, engine, chains, Sides.Solid, 0);
  checkRings(outline.edges);
  return chains.length === 1 && turnsOnlyLeft(chains[0]) ? convex(identity, hullCore(given[0], 0)) : outline;
}

function turnsOnlyLeft({ points, numbers }: Chain): boolean {
  return numbers.every((_, i) => turn(points, i, (i + 1) % numbers.length, (i + 2) % numbers.length) >= 0);
}

/** The options of `polyline`. */
export interface PolylineOptions {
  points: PointList;
  /** Joins the last point to the first. The loop stays hollow. */
  closed?: boolean;
  /** Collides only with what is in front: right of the way from point to point, so outside an anticlockwise loop. */
  oneSided?: boolean;
}

/** A chain of segments, without ghost corners. Results name a segment as `triangle`: the index of its first point. */
export function polyline(options: PolylineOptions): Shape {
  const { closed, oneSided, points: list } = readObject(options, 'polyline options', '{ points: [[0, 0], [1, 0]] }');
  for (const [name, flag] of Object.entries({ closed, oneSided })) {
    if (flag !== undefined && typeof flag !== 'boolean') refuse('INVALID_SHAPE', name, 'true or false', flag);
  }
  const points = readPoints(list, 'points', 2);
  const chain = openChain(points, closed ?? false);
  if (chain.numbers.length < 2) refuse('INVALID_SHAPE', 'points', 'at least two different points', list);
  const identity = { type: 'polyline', points, closed, oneSided };
  return new Outline(identity, engine, [chain], oneSided ? Sides.Front : Sides.Both, 0);
}
