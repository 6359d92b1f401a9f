import { shapeFromJSON } from '../shapes/registry.ts';
import type { BodyIn } from '../world/body.ts';
import { loadWorld } from '../world/load.ts';
import type { WorldOptions } from '../world/options.ts';
import { BaseWorld } from '../world/world.ts';
import { SPACE, type Spatial } from './space.ts';

/** A collider in a `World`. It is read-only: `world.move` and `world.update` change it. */
export type Body<Data = unknown> = BodyIn<Data, Spatial>;

/** A set of bodies that answers what touches what. There is no step: queries see every change at once. */
export class World<Data = unknown> extends BaseWorld<Data, Spatial> {
  constructor(options?: WorldOptions) {
    super(SPACE, options);
  }

  /** Opens scene JSON, as text or as parsed data. A scene that names other files needs `loadScene`. */
  static fromJSON<Data = unknown>(json: object | string, options?: WorldOptions): World<Data> {
    return loadWorld(World<Data>, 3, shapeFromJSON, json, options);
  }
}
