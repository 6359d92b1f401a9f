import {
  type BroadPhase,
  type BroadPhaseKind,
  type BroadPhaseOptions,
  openBroadPhase,
} from '../../broadphase/broad-phase.ts';
import type { BodyIn } from '../../world/body.ts';
import { loadWorld } from '../../world/load.ts';
import type { WorldOptions } from '../../world/options.ts';
import { BaseWorld } from '../../world/world.ts';
import { shapeFromJSON } from '../shapes/registry.ts';
import { PLANE, type Plane } from './space.ts';

/** A collider in a `World`. It is read-only: `world.move` and `world.update` change it. */
export type Body<Data = unknown> = BodyIn<Data, Plane>;

/** A set of bodies in the plane that answers what touches what. Queries see every change at once. */
export class World<Data = unknown> extends BaseWorld<Data, Plane> {
  constructor(options?: WorldOptions) {
    super(PLANE, options);
  }

  /** Opens scene JSON of two dimensions, as text or as parsed data. */
  static fromJSON<Data = unknown>(json: object | string, options?: WorldOptions): World<Data> {
    return loadWorld(World<Data>, 2, shapeFromJSON, json, options);
  }
}

/** Makes a finder of overlapping boxes. Here `dimensions` is 2 by default. */
export function createBroadPhase(kind?: BroadPhaseKind, options?: BroadPhaseOptions): BroadPhase {
  return openBroadPhase(kind, options, 2);
}
