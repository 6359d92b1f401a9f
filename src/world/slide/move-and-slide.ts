import { refuse } from '../../base/errors.ts';
import { shareInRange } from '../../base/far-motion.ts';
import { Vector } from '../../math/vector.ts';
import type { ColliderIn, Geometry } from '../space.ts';
import { BaseWorld } from '../world.ts';
import { Mover } from './mover.ts';
import { type Gauges, readManner, readSpatial, type SlideOptions, type SlideResult } from './options.ts';
import { recover } from './recover.ts';
import { Slide } from './slide.ts';

/** A move that is cut short must stay in range when slopes and corners turn it. */
const ROOM_TO_SLIDE = 8;

/** `moveAndSlide` for either space. It changes neither the world nor the collider. */
export function slideIn<Data, G extends Geometry, B>(
  gauges: Gauges<G>,
  world: BaseWorld<Data, G, B>,
  collider: ColliderIn<G>,
  displacement: ArrayLike<number>,
  options: SlideOptions<B> = {},
): SlideResult<G['vector'], B> {
  if (!(world instanceof BaseWorld)) refuse('INVALID_ARGUMENT', 'world', 'a World', world);
  const box = gauges.bounds(collider);
  const { dimensions } = world;
  if (box.min.length !== dimensions) refuse('UNSUPPORTED', 'world.dimensions', `${box.min.length}`, dimensions);
  const share = shareInRange(displacement);
  const inRange = share < 1 ? Array.from(displacement, (part) => (part * share) / ROOM_TO_SLIDE) : displacement;
  const wish = readSpatial(inRange, 'displacement', dimensions);
  const { position: given } = collider;
  const start = given === undefined ? new Vector() : readSpatial(given, 'collider.position', dimensions);
  const mover = new Mover(world as never, gauges, collider, readManner(options, box, wish.length()));

  recover(mover, start);
  const slide = new Slide(mover, start, wish);
  slide.run();
  const squeezed = squeezeThrough(mover, start, slide);
  const grounded = slide.rise <= mover.manner.play && settle(mover, start, slide);
  return { position: mover.toPoint(slide.position), grounded, hits: (squeezed ? [] : slide.hits) as never };
}

/** When only the skin is in the way, as in a door that just fits, it yields. */
function squeezeThrough(mover: Mover, start: Vector, { position, lateral, rise }: Slide): boolean {
  const { up, skin, play } = mover.manner;
  const wanted = lateral.length();
  // A move this short fits into the skin of a plain wall too.
  if (wanted <= 2 * skin) return false;
  const progress = new Vector().subtract(position, start).dot(lateral) / wanted;
  if (progress >= wanted / 2 || mover.cast(start, lateral, play)) return false;
  position.add(start, lateral);
  const vertical = new Vector().scale(up, rise);
  mover.advance(position, vertical, mover.cast(position, vertical));
  return true;
}

/** Brings the collider down to ground that it should follow, and says whether it is on ground. */
function settle(mover: Mover, start: Vector, { position, borne }: Slide): boolean {
  const { up, skin, play, snapDistance } = mover.manner;
  // Sliding along a ramp's plane goes on past its top, so the height that was gained may be given back.
  const gained = new Vector().subtract(position, start).dot(up);
  const reach = Math.max(snapDistance, gained);
  const ground = mover.groundBelow(position, reach + skin);
  if (!ground) return false;
  const height = new Vector().subtract(position, ground.point).dot(up);
  const follows = reach > play && (height <= skin || borne || mover.groundBelow(start, skin) !== null);
  if (follows) position.addScaled(position, up, -Math.max(height - play / ground.normal.dot(up), 0));
  return follows || height <= skin;
}
