import type { Quaternion, Vec3, VectorLike } from '../base/types.ts';
import { shapeFromJSON } from '../formats/json.ts';
import { timeOfImpact } from '../motion/cast/time-of-impact.ts';
import { contacts } from '../motion/contact/contacts.ts';
import { distance } from '../queries/distance.ts';
import { bounds } from '../queries/extremes.ts';
import { intersects } from '../queries/intersects.ts';
import { raycast } from '../queries/raycast.ts';
import type { Shape } from '../shapes/shape.ts';
import { type Cache, createCache } from '../solvers/cache.ts';
import type { BodyIn } from '../world/body.ts';
import type { WorldOptions } from '../world/options.ts';
import type { Space } from '../world/space.ts';
import { BaseWorld } from '../world/world.ts';

export interface Spatial {
  shape: Shape;
  vector: Vec3;
  rotation: Quaternion;
  rotationLike: VectorLike;
}

const SPACE: Space<Spatial, Cache> = {
  dimensions: 3,
  bounds,
  createCache,
  intersects,
  distance,
  raycast,
  contacts,
  timeOfImpact,
};

/** A collider in a `World`. It is read-only: `world.move` changes its pose. */
export type Body<Data = unknown> = BodyIn<Data, Spatial>;

/** A set of bodies that answers what touches what. There is no step: queries see every change at once. */
export class World<Data = unknown> extends BaseWorld<Data, Spatial> {
  constructor(options?: WorldOptions) {
    super(SPACE, options);
  }

  /** Opens scene JSON, as text or as parsed data. A scene that names other files needs `loadScene`. */
  static fromJSON<Data = unknown>(json: object | string, options?: WorldOptions): World<Data> {
    return new World<Data>(options).load(json, shapeFromJSON);
  }
}
