import type { WorldOptions } from '../world/options.ts';
import { BaseWorld } from '../world/world.ts';
import { SPACE, type Spatial } from './space.ts';
import type { World } from './world.ts';

/** The same as `new World(options)`, for a small bundle: `World` brings in every shape, for `World.fromJSON`. */
export function createWorld<Data = unknown>(options?: WorldOptions): World<Data> {
  return BaseWorld.create<Data, Spatial>(SPACE, options);
}
