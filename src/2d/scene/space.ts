import type { Vec2 } from '../../core/types.ts';
import type { Space } from '../../world/space.ts';
import type { Shape } from '../geometry/shape.ts';
import { timeOfImpact } from '../query/cast/time-of-impact.ts';
import { closestPoint } from '../query/closest-point.ts';
import { contacts } from '../query/contact/contacts.ts';
import { distance } from '../query/distance.ts';
import { bounds, support } from '../query/extremes.ts';
import { intersects } from '../query/intersects.ts';
import { type Cache, createCache } from '../query/pair-query.ts';
import { raycast } from '../query/raycast.ts';

/** The types of the plane, for what is shared with space. */
export interface Plane {
  shape: Shape;
  vector: Vec2;
  rotation: number;
  rotationLike: number;
}

export const PLANE: Space<Plane, Cache> = {
  dimensions: 2,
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
