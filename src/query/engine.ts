// Shapes that are not convex carry their queries with them, so that a bundle without such a shape holds none of the code.
import { BaseShape, type Engine } from '../geometry/shape.ts';
import type { SubShapeTree } from '../geometry/sub-shapes.ts';
import { findImpact } from './cast/visitor.ts';
import { findContacts } from './contact/visitor.ts';
import { findIntersection } from './visitors/intersection.ts';
import { findSeparation } from './visitors/separation.ts';
import { findBounds, findClosestPoint, findRayHit } from './visitors/single.ts';

const engine: Engine = {
  intersects: findIntersection,
  distance: findSeparation,
  cast: findImpact,
  contacts: findContacts,
  raycast: findRayHit,
  closestPoint: findClosestPoint,
  bounds: findBounds,
};

/** A shape that is not convex. */
export abstract class ConcaveShape extends BaseShape {
  /** @internal */
  declare readonly tree: SubShapeTree;

  /** @internal */
  constructor(tree: SubShapeTree) {
    super(null, engine, tree);
  }
}
