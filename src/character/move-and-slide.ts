import { toList } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { shareInRange } from '../core/far-motion.ts';
import type { Bounds, VectorLike } from '../core/types.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { Body, bodyBehind } from '../world/body.ts';
import { createList, toVector } from '../world/collider-view.ts';
import { PoseLayout, PoseReader, toTransform } from '../world/pose.ts';
import type { ColliderIn, Geometry, Space } from '../world/space.ts';
import { BaseWorld } from '../world/world.ts';
import { type Contact, toPoint } from './contact.ts';
import { GroundProbe } from './ground.ts';
import { type AnyWorld, Mover } from './mover.ts';
import { OneWayPlatforms, type SplitOneSided } from './one-way.ts';
import { type Ground, readSpatial, type SlideOptions, type SlideResult } from './options.ts';
import { Recovery } from './recover.ts';
import { Slide } from './slide.ts';

/** A move that is cut short must stay in range when slopes and corners turn it. */
const ROOM_TO_SLIDE = 8;
/** In skins: a way that is clear for this long without the skin is a passage, and not just the skin of a wall. */
const PASSAGE = 4;
/** In plays, and as a part of the move: how near its start a blocked move is no move at all. */
const AT_REST = 8;
const SAME_WALL = 0.99;

const NO_OPTIONS = {};
const GROUND_POSE = /* @__PURE__ */ new PoseReader('options.ground');

/** `moveAndSlide` for one space, with its working memory. It changes neither the world nor the collider. */
export class CharacterController {
  private readonly mover: Mover;
  private readonly platforms: OneWayPlatforms;
  private readonly probe: GroundProbe;
  private readonly recovery: Recovery;
  private readonly slide: Slide;
  /** The same move with no skin. */
  private readonly squeeze: Slide;
  private readonly box: Bounds<number[]>;
  private readonly start = new Vector();
  private readonly displacement = new Vector();
  private readonly lateral = new Vector();
  private readonly spare = new Vector();
  private readonly anchor = new Vector();
  private readonly pose = new Float64Array(PoseLayout.Size);
  private readonly lastPose: { position?: VectorLike; rotation?: VectorLike | number } = {
    position: undefined,
    rotation: undefined,
  };
  private readonly transform = new Transform();

  constructor(space: Space, splitOneSided: SplitOneSided = () => null) {
    const mover = new Mover(space);
    this.mover = mover;
    this.platforms = mover.platforms = new OneWayPlatforms(mover, splitOneSided);
    this.probe = new GroundProbe(mover);
    this.recovery = new Recovery(mover);
    this.slide = new Slide(mover, this.probe);
    this.squeeze = new Slide(mover, this.probe);
    this.box = { min: createList(space.dimensions), max: createList(space.dimensions) };
  }

  move<Data, G extends Geometry, B>(
    world: BaseWorld<Data, G, B>,
    collider: ColliderIn<G>,
    displacement: VectorLike,
    options: SlideOptions<B> = NO_OPTIONS,
  ): SlideResult<G['vector'], B> {
    try {
      this.read(world as never, collider, displacement, options as never);
      return this.run() as never;
    } finally {
      this.mover.end();
      this.platforms.forget();
    }
  }

  private read(
    world: AnyWorld,
    collider: ColliderIn<Geometry>,
    displacement: VectorLike,
    options: SlideOptions<Body>,
  ): void {
    const { mover, start, box } = this;
    const { space, settings } = mover;
    const { dimensions } = space;
    if (!(world instanceof BaseWorld)) refuse('INVALID_ARGUMENT', 'world', 'a World', world);
    space.bounds(collider, box);
    if (world.dimensions !== dimensions) refuse('UNSUPPORTED', 'world.dimensions', `${dimensions}`, world.dimensions);
    readSpatial(
      shareInRange(displacement) < 1 ? cutShort(displacement) : displacement,
      'displacement',
      dimensions,
      this.displacement,
    );
    const { position } = collider;
    if (position === undefined) start.set(0, 0, 0);
    else readSpatial(position, 'collider.position', dimensions, start);
    settings.read(options, box, start, this.displacement);
    mover.begin(world, collider, bodyBehind(collider));
    mover.rise = settings.floating ? 0 : this.displacement.dot(settings.up);
    this.lateral.addScaled(this.displacement, settings.up, -mover.rise);
  }

  private run(): SlideResult<number[], Body> {
    const { mover, start, recovery } = this;
    const { skin, play, floating } = mover.settings;
    const { dimensions } = mover.space;
    if (!floating) this.carry();

    let crushed = false;
    let resting: Contact | null = null;
    const near = mover.nearest(start, skin + play);
    if (near && near.value < -play) crushed = !recovery.pushOut(near, start);
    else if (near && near.value < skin - play) recovery.ease(near, start, this.lateral);
    else if (near && !floating && mover.isWalkable(near)) {
      // As a cast would have left it.
      resting = near;
      resting.point.addScaled(start, near.normal, skin - play - near.value);
      resting.value = 0;
    }

    this.slide.run(start, this.displacement, floating, resting);
    const slide = !crushed && this.squeezesThrough() ? this.squeeze : this.slide;
    const ground = floating || mover.rise > play ? null : this.settle(slide, resting !== null);
    if (this.isAtRest(slide)) slide.position.copy(start);

    const hits = new Array(slide.hitCount);
    for (let i = 0; i < slide.hitCount; i++) hits[i] = slide.hits[i].toHit(dimensions);
    return {
      position: toPoint(slide.position, dimensions),
      grounded: ground !== null,
      hits,
      crushed,
      ground: ground && describeGround(ground, crushed, dimensions),
    };
  }

  /** Moves the start along with the ground, as far as other bodies let it. */
  private carry(): void {
    const { mover, start, anchor, spare, pose, lastPose, transform } = this;
    const { ground, up, center } = mover.settings;
    const { dimensions } = mover.space;
    if (!ground || ground.bodyPosition === undefined || !mover.world.has(ground.body)) return;
    const { body } = ground;
    Body.copyPose(body, pose);
    lastPose.position = ground.bodyPosition;
    lastPose.rotation = ground.bodyRotation;
    GROUND_POSE.read(lastPose, dimensions, pose);
    if (Body.hasPose(body, pose)) return;

    // The collider does not turn, so it follows the point of the ground that is under its middle.
    anchor.add(start, center);
    anchor.addScaled(
      anchor,
      up,
      spare.subtract(readSpatial(ground.point, 'options.ground.point', dimensions, spare), anchor).dot(up),
    );
    toTransform(pose, 0, dimensions, transform).inverseTransformPoint(anchor, spare);
    Body.copyPose(body, pose);
    toTransform(pose, 0, dimensions, transform).transformPoint(spare, spare);

    // The other walls of a cabin have moved too, perhaps into the place that the collider is about to leave.
    const { ignored } = mover;
    ignored.push(body);
    mover.ignoreOverlapped(start);
    for (let i = ignored.length - 1; i > 0; i--) if (ignored[i].fixed) ignored.splice(i, 1);
    this.slide.run(start, spare.subtract(spare, anchor), true, null);
    while (ignored.length > 0) ignored.pop();
    start.copy(this.slide.position);
  }

  /** When only the skin is in the way, as in a door that just fits or under a low lintel, it yields. */
  private squeezesThrough(): boolean {
    const { mover, slide, squeeze, start, lateral, spare } = this;
    const { up, skin, play, floating } = mover.settings;
    const { gap } = mover;
    const wanted = lateral.length();
    const progress = spare.subtract(slide.position, start).dot(lateral) / wanted;
    if (gap <= play || !(progress < wanted / 2) || slide.hitCount === 0) return false;
    if (!slide.pinched && this.facesWall(slide)) return false;
    mover.gap = play;
    // On the ground, the skin under the feet is given up first.
    const low = this.anchor.copy(start);
    if (slide.borne && !slide.pinched) mover.advance(low, spare, mover.cast(low, spare.scale(up, -gap)));
    if (slide.pinched || !mover.cast(low, spare.scale(lateral, Math.max((PASSAGE * skin) / wanted, 1)))) {
      squeeze.run(low, this.displacement, floating, null);
      spare.subtract(squeeze.position, slide.position);
      const isAhead = spare.dot(lateral) / wanted > Math.min(wanted / 4, 2 * skin);
      if (isAhead && spare.length() > wanted / 2) return true;
    }
    mover.gap = gap;
    return false;
  }

  /** Whether the wall that the move hit also stands right before the collider's middle. One ray spares several casts. */
  private facesWall({ hits, hitCount, position }: Slide): boolean {
    const { mover, anchor: middle, spare } = this;
    let wall = hits[0];
    for (let i = 1; i < hitCount; i++)
      if (hits[i].normal.dot(this.lateral) < wall.normal.dot(this.lateral)) wall = hits[i];
    const { center, up, size, floating } = mover.settings;
    middle.add(position, center);
    // A slope is looked for at the height where it was met.
    if (!floating && wall.normal.dot(up) > 0) middle.addScaled(middle, up, spare.subtract(wall.onBody, middle).dot(up));
    const hit = spare.copy(this.lateral).normalize() && mover.raycast(middle, spare, size);
    if (!hit || toVector(hit.normal, spare).dot(wall.normal) < SAME_WALL) return false;
    return spare.subtract(toVector(hit.point, spare), wall.onBody).dot(wall.normal) > -mover.settings.skin;
  }

  /** Whether a move was blocked, and ends within rounding and clearances of its start. */
  private isAtRest({ position, hitCount }: Slide): boolean {
    const { lateral } = this;
    const moved = this.spare.subtract(position, this.start);
    const isShort = moved.length() < Math.min(AT_REST * this.mover.settings.play, this.displacement.length() / AT_REST);
    return hitCount > 0 && isShort && AT_REST * moved.dot(lateral) <= lateral.dot(lateral);
  }

  /** Brings the collider down to ground that it should follow, and returns the ground that it is on. */
  private settle({ position, borne }: Slide, wasResting: boolean): Contact | null {
    const { probe, start } = this;
    const { up, skin, play, snapDistance } = this.mover.settings;
    // Sliding along a ramp's plane goes on past its top, so the height that was gained may be given back.
    const reach = Math.max(snapDistance, this.spare.subtract(position, start).dot(up));
    const ground = probe.below(position, reach + skin);
    if (!ground) return null;
    const { depth } = probe;
    const drop = this.spare.subtract(probe.landing, position);
    // Ground that has just sunk from under the feet was being stood on too.
    const sunk = this.mover.settings.ground ? 0 : Math.max(-Body.lastMoveAlong(ground.body, up), 0);
    const wasOnGround = borne || wasResting || depth <= skin + (sunk <= reach ? sunk : 0);
    const follows = reach > play && (wasOnGround || probe.below(start, skin) !== null);
    // A cast stops a play short of the gap.
    const share = 1 - play / ground.normal.dot(up) / drop.length();
    if (follows && share > 0) position.addScaled(position, drop, share);
    return follows || depth <= skin ? ground : null;
  }
}

function cutShort(displacement: VectorLike): number[] {
  const share = shareInRange(displacement) / ROOM_TO_SLIDE;
  return Array.from(toList(displacement), (part) => part * share);
}

function describeGround(
  { body, onBody, normal }: Contact,
  crushed: boolean,
  dimensions: number,
): Ground<number[], Body> {
  return {
    body,
    point: toPoint(onBody, dimensions),
    normal: toPoint(normal, dimensions),
    bodyPosition: body.position,
    bodyRotation: body.rotation,
    crushed,
  };
}
