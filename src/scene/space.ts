import { type Cache, createCache } from '../convex/solvers/cache.ts';
import type { Quaternion, Vec3, VectorLike } from '../core/types.ts';
import type { Shape } from '../geometry/shape.ts';
import { timeOfImpact } from '../query/cast/time-of-impact.ts';
import { closestPoint } from '../query/closest-point.ts';
import { contacts } from '../query/contact/contacts.ts';
import { distance } from '../query/distance.ts';
import { bounds, support } from '../query/extremes.ts';
import { intersects } from '../query/intersects.ts';
import { raycast } from '../query/raycast.ts';
import type { Space } from '../world/space.ts';

export interface Spatial {
  shape: Shape;
  vector: Vec3;
  rotation: Quaternion;
  rotationLike: VectorLike;
}

export const SPACE: Space<Spatial, Cache> = {
  dimensions: 3,
  bounds,
  support,
  closestPoint,
  createCache,
  intersects,
  distance,
  raycast,
  contacts,
  timeOfImpact,
};
