import type { Impact, RayHit, Separation } from '../core/types.ts';
import { Vector } from '../math/vector.ts';
import type { Body } from '../world/body.ts';
import { createList, toVector, writeList } from '../world/collider-view.ts';
import { type AnyShape, type ColliderIn, type Geometry, isConvex, type Space } from '../world/space.ts';
import type { BaseWorld } from '../world/world.ts';
import { type Contact, ContactPool } from './contact.ts';
import { SlideSettings } from './options.ts';

/** Below this sine of the angle of approach, backing off along the path would give up too much of it. */
const GRAZING = 0.05;
/** In tolerances: how far past a touch to look, to tell a graze from a hit. */
const PAST_GRAZE = 64;
const MOST_GRAZES = 8;
const MOST_IGNORED = 16;

export type AnyWorld = BaseWorld<unknown, Geometry, Body>;

/** Bodies that the world's own queries cannot answer for, since whether they are solid depends on the approach. */
export interface Platforms {
  /** Takes a body over for the query in hand, if it is one of those. */
  claim(body: Body): boolean;
  /** The sooner or nearer of `contact` and those with the bodies that were claimed, which are then let go. */
  settle(contact: Contact | null, from: Vector, isCast: boolean): Contact | null;
}

/** One collider in a world, and the queries that a move makes about it. The plane is space with z = 0. */
export class Mover {
  readonly settings = new SlideSettings();
  readonly contacts = new ContactPool();
  world = null as unknown as AnyWorld;
  platforms = null as unknown as Platforms;
  /** The gap that is kept during this move: the skin, or less in a tight place. */
  gap = Number.NaN;
  /** The move along `up`. */
  rise = Number.NaN;
  /** The collider as the last query placed it. */
  readonly moving: ColliderIn<Geometry> & { position: number[]; to: { position: number[] } };
  /** Bodies that the queries pass over, after the collider's own. */
  readonly ignored: Body[] = [];
  private self: Body | undefined = undefined;
  private footOffset = Number.NaN;
  private readonly spare = new Vector();
  private readonly resumed = new Vector();
  private readonly list: number[];
  private readonly ray: { origin: number[]; direction: number[]; maxDistance: number };

  private readonly isSolid = (body: Body): boolean => {
    const { filter } = this.settings;
    return body !== this.self && !this.ignored.includes(body) && (filter === undefined || filter(body));
  };
  private readonly isPlain = (body: Body): boolean => this.isSolid(body) && !this.platforms.claim(body);

  // Each `out` is the first answer of its kind.
  readonly casting = {
    margin: Number.NaN,
    ignoreSeparating: true,
    filter: this.isPlain,
    mask: undefined as number | undefined,
    out: undefined as Impact<number[]> | undefined,
  };
  readonly measuring = {
    maxDistance: Number.NaN,
    filter: this.isPlain,
    mask: undefined as number | undefined,
    out: undefined as Separation<number[]> | undefined,
  };
  private readonly aiming = {
    filter: this.isSolid,
    mask: undefined as number | undefined,
    out: undefined as RayHit<number[]> | undefined,
  };

  constructor(readonly space: Space) {
    const list = (): number[] => createList(space.dimensions);
    this.moving = {
      shape: null as unknown as AnyShape,
      position: list(),
      rotation: undefined,
      to: { position: list() },
    };
    this.ray = { origin: list(), direction: list(), maxDistance: Number.NaN };
    this.list = list();
  }

  /** Call once `settings` are read. `self` is the collider's body, if it has one. */
  begin(world: AnyWorld, collider: ColliderIn<Geometry>, self: Body | undefined): void {
    this.world = world;
    this.self = self;
    this.moving.shape = collider.shape;
    this.moving.rotation = collider.rotation;
    this.casting.mask = this.measuring.mask = this.aiming.mask = this.settings.mask;
    this.gap = this.settings.skin;
    this.footOffset = Number.NaN;
  }

  /** Lets go of all that belongs to the caller. */
  end(): void {
    const { settings, casting, measuring, aiming } = this;
    this.world = this.moving.shape = null as never;
    this.self = settings.filter = undefined;
    settings.ground = null;
    this.ignored.length = 0;
    this.contacts.release();
    forgetBody(casting.out);
    forgetBody(measuring.out);
    forgetBody(aiming.out);
  }

  /** The deepest or nearest body within `reach`. */
  nearest(at: Vector, reach: number): Contact | null {
    const { measuring } = this;
    writeList(at, this.moving.position);
    measuring.maxDistance = reach;
    const found = this.world.nearest(this.moving, measuring);
    if (found) measuring.out = found;
    const contact = this.platforms.settle(found && this.contacts.take().read(found, found.body), at, false);
    contact?.point.copy(at);
    return contact;
  }

  /** Adds to `ignored` the bodies that the collider overlaps. */
  ignoreOverlapped(at: Vector): void {
    while (this.ignored.length < MOST_IGNORED) {
      const contact = this.nearest(at, 0);
      if (!contact || contact.value >= -this.settings.play) return;
      this.ignored.push(contact.body);
    }
  }

  /** The first contact along a step, a little short of the gap. */
  cast(from: Vector, step: Vector): Contact | null {
    const { play } = this.settings;
    this.casting.margin = Math.max(this.gap - play, 0);
    const contact = this.castOnce(from, step);
    return contact && this.gap <= play ? this.passGrazes(contact, from, step) : contact;
  }

  private castOnce(from: Vector, step: Vector): Contact | null {
    const { moving, casting } = this;
    writeList(from, moving.position);
    writeList(this.spare.add(from, step), moving.to.position);
    const found = this.world.cast(moving, casting);
    if (found) casting.out = found;
    const contact = this.platforms.settle(found && this.contacts.take().read(found, found.body), from, true);
    contact?.point.addScaled(from, step, contact.value);
    return contact;
  }

  /** With no gap left, the mouth of a corridor that just fits is touched. It stops nothing if, just beyond, it is not closing. */
  private passGrazes(first: Contact, from: Vector, step: Vector): Contact | null {
    const { resumed, spare } = this;
    const { tolerance, halfExtents: half } = this.settings;
    const past = PAST_GRAZE * tolerance;
    // A collider that is no thicker than that could be through a wall by then.
    if (Math.min(half.x, half.y, this.space.dimensions === 3 ? half.z : half.x) < 16 * past) return first;
    const nudge = past / step.length();
    let contact = first;
    for (let i = 0; i < MOST_GRAZES; i++) {
      const time = contact.value + nudge;
      const rest = Math.max(1 - time, nudge);
      const next = this.castOnce(resumed.addScaled(from, step, time), spare.scale(step, rest));
      if (next && next.value * rest < nudge / 2) {
        // Corners that touch exactly have many normals, but just beyond they have one.
        contact.normal.copy(next.normal);
        break;
      }
      if (!next || time >= 1) return null;
      contact = next;
      contact.value = Math.min(time + rest * next.value, 1);
      contact.point.addScaled(from, step, contact.value);
    }
    return contact;
  }

  /** Moves `position` along a step that was cast, stopping with the whole gap. Returns the share that it went. */
  advance(position: Vector, step: Vector, contact: Contact | null): number {
    let share = 1;
    if (contact) {
      const closing = -contact.normal.dot(step);
      const backOff = closing > GRAZING * step.length() ? this.settings.play / closing : 0;
      share = Math.max(contact.value - backOff, 0);
    }
    position.addScaled(position, step, share);
    return share;
  }

  /** A ray at the world, or at one collider. The hit lasts until the next ray. */
  raycast(origin: Vector, direction: Vector, length: number, target?: ColliderIn<Geometry>): RayHit<number[]> | null {
    const { ray, aiming } = this;
    writeList(origin, ray.origin);
    writeList(direction, ray.direction);
    ray.maxDistance = length;
    const hit = target ? this.space.raycast(target, ray, aiming) : this.world.raycast(ray, aiming);
    if (hit) aiming.out = hit;
    return hit;
  }

  /** How high a contact is above the floor that the collider would stand on at `position`. */
  heightOf(contact: Contact, position: Vector): number {
    if (Number.isNaN(this.footOffset)) this.findFoot();
    return this.spare.subtract(contact.onBody, position).dot(this.settings.up) - this.footOffset + this.gap;
  }

  isWalkable({ normal }: Contact): boolean {
    return normal.dot(this.settings.up) >= this.settings.slopeCos;
  }

  /** Whether a downward ray has met a surface that is no steeper than ground. */
  isGround({ normal }: RayHit<number[]>): boolean {
    return Math.abs(toVector(normal, this.spare).dot(this.settings.up)) >= this.settings.slopeCos;
  }

  /** For a shape that is not convex, the foot is the lowest corner of its box. */
  private findFoot(): void {
    const { moving, spare, list } = this;
    const { up, center, halfExtents: half } = this.settings;
    if (isConvex(moving.shape)) {
      moving.position.fill(0);
      this.footOffset = toVector(this.space.support(moving, writeList(spare.negate(up), list), list), spare).dot(up);
    } else
      this.footOffset = center.dot(up) - Math.abs(half.x * up.x) - Math.abs(half.y * up.y) - Math.abs(half.z * up.z);
  }
}

function forgetBody(answer: object | undefined): void {
  if (answer) (answer as { body: Body | null }).body = null;
}
