// One-way platforms: bodies marked `oneWay`, and in the plane the open one-sided polylines. They hold what comes down
// on them, and are not there for a collider that is partway through, or that meets their rim from the side.
import { Vector } from '../math/vector.ts';
import { Body } from '../world/body.ts';
import { toVector } from '../world/collider-view.ts';
import type { AnyShape, ColliderIn, Geometry } from '../world/space.ts';
import type { Contact } from './contact.ts';
import type { Mover, Platforms } from './mover.ts';

/** A piece of a shape, in that shape's model space. */
export interface Piece {
  readonly shape: AnyShape;
  /** Whether it is one open one-sided polyline. */
  readonly oneSided: boolean;
  /** For each of its own children, the child of the whole shape that it comes from. */
  readonly parts: readonly number[];
}

/** Parts a shape into its open one-sided polylines and the rest. Null if it has none. */
export type SplitOneSided = (shape: AnyShape) => readonly Piece[] | null;

/** A normal with a smaller upward part than this belongs to a wall. */
const LEAST_UPWARD = 0.02;
/** Of the collider's size: a platform that jumps by more than this has been put somewhere else. */
const FASTEST_CATCH = 1 / 4;

export class OneWayPlatforms implements Platforms {
  private readonly claimed: Body[] = [];
  private readonly origin = new Vector();
  private readonly direction = new Vector();
  private readonly along = new Vector();

  constructor(
    private readonly mover: Mover,
    private readonly split: SplitOneSided,
  ) {}

  claim(body: Body): boolean {
    const { claimed } = this;
    // With no up, nothing comes down.
    if (this.mover.settings.floating) return body.oneWay;
    if (!body.oneWay && this.split(body.shape) === null) return false;
    if (!claimed.includes(body)) claimed.push(body);
    return true;
  }

  settle(first: Contact | null, from: Vector, isCast: boolean): Contact | null {
    let best = first;
    for (let body = this.claimed.pop(); body; body = this.claimed.pop()) {
      const { position, rotation } = body;
      for (const piece of this.split(body.shape) ?? [{ shape: body.shape, oneSided: false, parts: [] }]) {
        const target = { shape: piece.shape, position, rotation };
        const contact = this.ask(target, body, piece, isCast);
        if (!contact || (best && (contact.value - best.value || body.id - best.body.id) >= 0)) continue;
        const isSolid = !body.oneWay && !piece.oneSided;
        if (isSolid || (isCast ? this.stops(contact, target, from) : this.pushes(contact, target, from)))
          best = contact;
      }
    }
    return best;
  }

  /** After a query that threw. */
  forget(): void {
    this.claimed.length = 0;
  }

  private ask(target: ColliderIn<Geometry>, body: Body, { parts }: Piece, isCast: boolean): Contact | null {
    const { space, moving, casting, measuring, contacts } = this.mover;
    const answer = isCast ? space.timeOfImpact(moving, target, casting) : space.distance(moving, target, measuring);
    if (!answer || ('distance' in answer && answer.distance === Number.POSITIVE_INFINITY)) return null;
    answer.partB = parts[answer.partB] ?? answer.partB;
    return contacts.take().read(answer, body);
  }

  private stops(contact: Contact, target: ColliderIn<Geometry>, from: Vector): boolean {
    const { space, moving, settings } = this.mover;
    const isPartwayThrough = space.distance(moving, target, { maxDistance: 0 }).distance < -settings.play;
    return isPartwayThrough ? this.isWall(contact, target, from) : this.holds(contact, target, from);
  }

  private pushes(contact: Contact, target: ColliderIn<Geometry>, from: Vector): boolean {
    const { rise, settings } = this.mover;
    if (this.isWall(contact, target, from)) return true;
    // A platform that has just risen past the feet has caught them.
    const risen = Math.min(Body.lastMoveAlong(contact.body, settings.up), FASTEST_CATCH * settings.size);
    const deepest = settings.play + Math.max(risen, 0);
    return (
      rise <= 0 && contact.value >= -deepest && this.mover.isWalkable(contact) && this.holds(contact, target, from)
    );
  }

  /** Whether a contact is with a side of a polyline that does not face up. Such a side is solid from its front. */
  private isWall(contact: Contact, target: ColliderIn<Geometry>, from: Vector): boolean {
    const { origin, direction, mover } = this;
    const { center, up, size } = mover.settings;
    if (contact.body.oneWay) return false;
    origin.add(from, center);
    if (!direction.subtract(contact.onBody, origin).normalize()) return false;
    const side = mover.raycast(origin, direction, 2 * size, target);
    return side !== null && side.distance > 0 && toVector(side.normal, direction).dot(up) < LEAST_UPWARD;
  }

  private holds(contact: Contact, target: ColliderIn<Geometry>, from: Vector): boolean {
    const { mover, origin, direction, along } = this;
    const { up, skin, play } = mover.settings;
    const { normal, body } = contact;
    if (body.oneWay && normal.dot(up) < LEAST_UPWARD) return false;
    const isUnderFoot = mover.heightOf(contact, from) <= mover.gap + play + Math.max(-contact.value, 0);
    if (isUnderFoot && mover.isWalkable(contact)) return true;
    // Above the foot, only a surface that goes on to both sides of the contact holds, as a ramp does.
    if (body.oneWay) along.addScaled(normal, direction.copy(up), -normal.dot(up)).normalize();
    else along.set(-direction.copy(normal).y, normal.x, 0);
    direction.negate(direction);
    for (const side of [-skin, skin]) {
      origin.addScaled(origin.addScaled(contact.onBody, along, side), direction, -8 * skin);
      if (!mover.raycast(origin, direction, 32 * skin, target))
        return !body.oneWay && this.isWall(contact, target, from);
    }
    return true;
  }
}
