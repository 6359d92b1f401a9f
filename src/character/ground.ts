import { Vector } from '../math/vector.ts';
import type { Contact } from './contact.ts';
import type { Mover } from './mover.ts';
import { Planes } from './planes.ts';

/** An edge whose normal has a smaller upward part than this is beside the collider, not under it. */
const LEAST_PERCH = 0.02;
/** Of the collider's size: a step's tread is at least about this deep. */
const TREAD = 1 / 8;
/** The steep surfaces that are followed down in search of ground: as many as a corner has. */
const MOST_SLOPES = 3;
/** The cosine of 25 degrees. */
const STEEP_DROP = 0.9;
const ORIGIN = /* @__PURE__ */ new Vector();

/** Tells what the collider can stand on. */
export class GroundProbe {
  /** After `below`: where the collider comes down to, and how far down the ground is. */
  readonly landing = new Vector();
  depth = Number.NaN;
  /** After `bears`: whether the surface goes on steeply from the contact. */
  isBevel = false;
  private readonly slopes = new Planes();
  private readonly cone = new Planes();
  private readonly drop = new Vector();
  private readonly outward = new Vector();
  private readonly origin = new Vector();
  private readonly direction = new Vector();

  constructor(private readonly mover: Mover) {}

  /** Whether a contact bears the collider: walkable ground, or the edge of a step whose top is walkable. */
  bears(contact: Contact): boolean {
    const { mover, origin, direction } = this;
    this.isBevel = false;
    if (mover.isWalkable(contact)) return true;
    const { up, skin, stepHeight, snapDistance } = mover.settings;
    const reach = Math.max(stepHeight, snapDistance);
    if (reach === 0 || contact.normal.dot(up) < LEAST_PERCH) return false;
    if (mover.heightOf(contact, contact.point) > reach + skin) return false;
    // An edge meets a round foot with a steep normal, so look at the surface just beyond it.
    origin.addScaled(origin.addScaled(contact.onBody, this.outwardOf(contact.normal), -skin / 2), up, 4 * skin);
    const top = mover.raycast(origin, direction.negate(up), 8 * skin);
    if (!top || top.distance === 0) return false;
    this.isBevel = !mover.isGround(top);
    return !this.isBevel && this.hasTread(contact, contact);
  }

  /** Whether the way on from the top of a step, away from its riser, is no steeper than ground for a while. */
  hasTread(riser: Contact, top: Contact): boolean {
    const { mover, origin, direction } = this;
    const { up, skin, size, slopeCos, slopeSin } = mover.settings;
    origin.addScaled(top.onBody, up, skin);
    direction.addScaled(direction.scale(up, slopeSin), this.outwardOf(riser.normal), -slopeCos);
    return mover.raycast(origin, direction, TREAD * size) === null;
  }

  /** The level part of a normal. It lasts until the next call. */
  outwardOf(normal: Vector): Vector {
    const { up } = this.mover.settings;
    this.outward.addScaled(normal, up, -normal.dot(up)).normalize();
    return this.outward;
  }

  /**
   * Whether steep planes together hold the collider, as a V does: the steepest way down that they leave is no steeper
   * than ground. If so, `normal` is that of a floor with the same way down.
   */
  holdsBetween(planes: Planes, normal: Vector): boolean {
    const { cone, direction } = this;
    const { up, slopeSin } = this.mover.settings;
    if (planes.count < 2) return false;
    cone.count = 0;
    for (let i = 0; i < planes.count; i++) cone.add(planes.at(i).normal, ORIGIN);
    if (!cone.clip(ORIGIN, direction.negate(up), 0, direction)) direction.set(0, 0, 0);
    if (direction.length() > slopeSin) return false;
    return normal.add(up, direction).normalize();
  }

  /** The ground that is no more than `reach` below, if any. */
  below(position: Vector, reach: number): Contact | null {
    const { mover, slopes, drop } = this;
    const { up, play } = mover.settings;
    let contact = mover.cast(position, drop.scale(up, -reach));
    if (!contact) return null;
    this.landing.copy(contact.point);
    // A steep surface may hide the floor at its foot, or be one side of a V.
    let between: Contact | null = null;
    for (slopes.count = 0; contact; contact = mover.cast(contact.point, drop)) {
      const depth = drop.subtract(position, contact.point).dot(up);
      // It follows a wall down, but is not thrown sideways by a slope.
      if (depth >= STEEP_DROP * drop.length()) this.landing.copy(contact.point);
      if (this.bears(contact)) {
        this.depth = depth;
        return contact;
      }
      slopes.add(contact.normal, contact.point);
      if (this.holdsBetween(slopes, contact.normal)) {
        between = contact;
        this.depth = depth;
      }
      if (slopes.count === MOST_SLOPES) break;
      if (!slopes.clip(contact.point, drop.scale(up, depth - reach), Math.min(play, mover.gap), drop)) break;
      if (drop.dot(up) >= 0) break;
    }
    return between;
  }
}
