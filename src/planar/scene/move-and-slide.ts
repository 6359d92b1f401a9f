import type { Vec2, VectorLike } from '../../base/types.ts';
import { slideIn } from '../../world/slide/move-and-slide.ts';
import type { Gauges, SlideOptions, SlideResult } from '../../world/slide/options.ts';
import { bounds, support } from '../queries/single.ts';
import type { Collider } from '../shapes/shape.ts';
import type { Body, Plane, World } from './world.ts';

const GAUGES: Gauges<Plane> = {
  bounds,
  support: (collider: Collider, direction: VectorLike): Vec2 | null =>
    collider.shape.core && support(collider, direction),
};

/** Where a convex collider ends when it moves through a world and slides along what it meets. It changes nothing. */
export function moveAndSlide<Data>(
  world: World<Data>,
  collider: Collider,
  displacement: VectorLike,
  options?: SlideOptions<Body<Data>>,
): SlideResult<Vec2, Body<Data>> {
  return slideIn(GAUGES, world, collider, displacement, options);
}
