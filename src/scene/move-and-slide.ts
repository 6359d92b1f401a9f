import type { Vec3, VectorLike } from '../base/types.ts';
import { bounds, support } from '../queries/extremes.ts';
import type { Collider } from '../shapes/shape.ts';
import { slideIn } from '../world/slide/move-and-slide.ts';
import type { SlideOptions, SlideResult } from '../world/slide/options.ts';
import type { Body, World } from './world.ts';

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
  return slideIn({ bounds, support }, world, collider, displacement, options);
}
