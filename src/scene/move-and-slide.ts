import { CharacterController } from '../character/move-and-slide.ts';
import type { SlideOptions, SlideResult } from '../character/options.ts';
import { Scratch } from '../core/context.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import type { Collider } from '../geometry/shape.ts';
import { SPACE } from './space.ts';
import type { Body, World } from './world.ts';

const controllers = /* @__PURE__ */ new Scratch(() => new CharacterController(SPACE));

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
  return controllers.get().move(world, collider, displacement, options);
}
