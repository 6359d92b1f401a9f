import type { Vec2 } from '../../base/types.ts';
import {
  type BroadPhase,
  type BroadPhaseKind,
  type BroadPhaseOptions,
  openBroadPhase,
} from '../../broad/broad-phase.ts';
import type { BodyIn } from '../../world/body.ts';
import type { WorldOptions } from '../../world/options.ts';
import type { Space } from '../../world/space.ts';
import { BaseWorld } from '../../world/world.ts';
import { shapeFromJSON } from '../formats/json.ts';
import { contacts } from '../motion/contacts.ts';
import { timeOfImpact } from '../motion/time-of-impact.ts';
import { distance } from '../queries/distance.ts';
import { type Cache, createCache } from '../queries/options.ts';
import { intersects } from '../queries/overlap.ts';
import { bounds, raycast } from '../queries/single.ts';
import type { Shape } from '../shapes/shape.ts';

/** The types of the plane, for what is shared with space. */
export interface Plane {
  shape: Shape;
  vector: Vec2;
  rotation: number;
  rotationLike: number;
}

const PLANE: Space<Plane, Cache> = {
  dimensions: 2,
  bounds,
  createCache,
  intersects,
  distance,
  raycast,
  contacts,
  timeOfImpact,
};

/** A collider in a `World`. It is read-only: `world.move` changes its pose. */
export type Body<Data = unknown> = BodyIn<Data, Plane>;

/** A set of bodies in the plane that answers what touches what. Queries see every change at once. */
export class World<Data = unknown> extends BaseWorld<Data, Plane> {
  constructor(options?: WorldOptions) {
    super(PLANE, options);
  }

  /** Opens scene JSON of two dimensions, as text or as parsed data. */
  static fromJSON<Data = unknown>(json: object | string, options?: WorldOptions): World<Data> {
    return new World<Data>(options).load(json, shapeFromJSON);
  }
}

/** Makes a finder of overlapping boxes. Here `dimensions` is 2 by default. */
export function createBroadPhase(kind?: BroadPhaseKind, options?: BroadPhaseOptions): BroadPhase {
  return openBroadPhase(kind, options, 2);
}
