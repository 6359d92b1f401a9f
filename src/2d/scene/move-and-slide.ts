import { CharacterController } from '../../character/move-and-slide.ts';
import type { SplitOneSided } from '../../character/one-way.ts';
import type { SlideOptions, SlideResult } from '../../character/options.ts';
import { Scratch } from '../../core/context.ts';
import type { Vec2, VectorLike } from '../../core/types.ts';
import type { Collider } from '../geometry/shape.ts';
import { splitOneSided } from './one-sided.ts';
import { PLANE } from './space.ts';
import type { Body, World } from './world.ts';

const controllers = /* @__PURE__ */ new Scratch(() => new CharacterController(PLANE, splitOneSided as SplitOneSided));

/** Where a convex collider ends when it moves through a world and slides along what it meets. It changes nothing. */
export function moveAndSlide<Data>(
  world: World<Data>,
  collider: Collider,
  displacement: VectorLike,
  options?: SlideOptions<Body<Data>>,
): SlideResult<Vec2, Body<Data>> {
  return controllers.get().move(world, collider, displacement, options);
}
