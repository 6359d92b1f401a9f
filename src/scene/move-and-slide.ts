import type { Vec3, VectorLike } from '../base/types.ts';
import { bounds, support } from '../queries/extremes.ts';
import type { Collider } from '../shapes/shape.ts';
import { slideIn } from '../world/slide/move-and-slide.ts';
import type { Gauges, SlideOptions, SlideResult } from '../world/slide/options.ts';
import type { Body, Spatial, World } from './world.ts';

const GAUGES: Gauges<Spatial> = {
  bounds,
  support: (collider: Collider, direction: VectorLike): Vec3 | null =>
    collider.shape.core && support(collider, direction),
};

/**
 * Where a collider ends when it moves through a world, sliding along what it meets. It changes nothing: pass the
 * position to `world.move`, or keep it. Given a body, it skips that body.
 */
export function moveAndSlide<Data>(
  world: World<Data>,
  collider: Collider,
  displacement: VectorLike,
  options?: SlideOptions<Body<Data>>,
): SlideResult<Vec3, Body<Data>> {
  return slideIn(GAUGES, world, collider, displacement, options);
}
