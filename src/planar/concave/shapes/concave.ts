import type { BoxTree } from '../../../bvh/tree.ts';
import type { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Finding, Matrix, RayQuery } from '../../shapes/engine.ts';
import type { Placed } from '../../shapes/placed.ts';
import { type Identity, Shape } from '../../shapes/shape.ts';

/** @internal The order in which two shapes are taken apart: the lower first. */
export const enum Rank {
  Compound,
  Polyline,
  Polygon,
  HalfSpace,
  Convex,
}

/** @internal Working memory for one piece of a shape. */
export interface Slot {
  readonly placed: Placed;
  /** To be rewritten by a shape whose pieces have no cores of their own. */
  readonly core: Core;
  /** The region of interest, in the shape's model space. */
  readonly min: Vector;
  readonly max: Vector;
}

/** @internal A shape that the convex solvers take piece by piece. */
export abstract class Concave extends Shape {
  abstract readonly rank: Rank;
  /** Over the first pieces. */
  abstract readonly tree: BoxTree;
  /** How many pieces follow those of the tree, and have no bounds. */
  abstract readonly unbounded: number;
  /** A convex polygon around the shape, or null if it is unbounded. */
  abstract readonly envelope: Core | null;

  /** Writes a piece into the slot, whose `placed` starts as a copy of the whole. */
  abstract placePiece(piece: number, slot: Slot): void;
  abstract raycast(ray: RayQuery): boolean;
  abstract closestPoint(point: Vector, finding: Finding): void;
  abstract bounds(frame: Frame, min: Vector, max: Vector): void;
  abstract mapped(matrix: Matrix, identity: Identity): Shape;
  abstract rounded(radius: number, identity: Identity): Shape;
}

/** @internal */
export function rankOf({ core, shape }: Placed): Rank {
  return core !== null ? Rank.Convex : (shape as Concave).rank;
}
