import type { Vec2, VectorLike } from '../../base/types.ts';
import { slideIn } from '../../world/slide/move-and-slide.ts';
import type { SlideOptions, SlideResult } from '../../world/slide/options.ts';
import { bounds, support } from '../queries/single.ts';
import type { Collider } from '../shapes/shape.ts';
import type { Body, World } from './world.ts';

/** Where a convex collider ends when it moves through a world and slides along what it meets. It changes nothing. */
export function moveAndSlide<Data>(
  world: World<Data>,
  collider: Collider,
  displacement: VectorLike,
  options?: SlideOptions<Body<Data>>,
): SlideResult<Vec2, Body<Data>> {
  return slideIn({ bounds, support }, world, collider, displacement, options);
}
