// Collide and slide (Fauerby 2003): cast, stop at what is hit, turn the rest of the move along all that was hit, and
// cast again.
import { Vector } from '../math/vector.ts';
import { toVector } from '../world/collider-view.ts';
import type { Contact } from './contact.ts';
import type { GroundProbe } from './ground.ts';
import type { Mover } from './mover.ts';
import { Planes, shortfall } from './planes.ts';

/** A corner takes three; the rest are for curved walls and for flights of stairs taken at speed. */
const MOST_CASTS = 24;
const MOST_PLANES = 8;
/** A normal that points down by more than this belongs to a ceiling, which can be ducked under. */
const OVERHANG = 0.01;
/** The cosine of 15 degrees. A V of steep slopes that rises by less can be walked up. */
const LEVEL_CREASE = 0.966;
const SAME_SLOPE = 1 - 1e-9;

/** One move. */
export class Slide {
  readonly position = new Vector();
  /** The first `hitCount` are this move's. Their `value` is the share of the move that was spent by then. */
  readonly hits: Contact[] = [];
  hitCount = 0;
  /** Whether ground has borne the collider during the move. */
  borne = false;
  /** Whether the move met a ceiling, or a ledge that it found no room on. */
  pinched = false;
  /** The move, split along `up` and across it. When floating, it is all across. */
  private rise = Number.NaN;
  readonly lateral = new Vector();
  private floating = false;
  /** The share of the move that is not spent. */
  private left = Number.NaN;
  private readonly planes = new Planes();
  private readonly grounds = new Planes();
  /** Steep surfaces stood upright, so that walking into them gains no height. */
  private readonly walls = new Planes();
  /** The last walkable ground that was met, and the lines along which the other surfaces cross it. */
  private floor: Contact | null = null;
  private readonly fence = new Planes();
  /** What stopped the last step's way forward. */
  private blocker: Contact | null = null;
  private readonly step = new Vector();
  private readonly wish = new Vector();
  private readonly support = new Vector();
  private readonly top = new Vector();
  private readonly end = new Vector();

  constructor(
    private readonly mover: Mover,
    private readonly probe: GroundProbe,
  ) {}

  /** `resting` is walkable ground that the collider is known to start on, which spares a cast. */
  run(start: Vector, displacement: Vector, floating: boolean, resting: Contact | null): void {
    const { mover, position, step } = this;
    const { up } = mover.settings;
    position.copy(start);
    step.copy(displacement);
    this.rise = floating ? 0 : displacement.dot(up);
    this.lateral.addScaled(displacement, up, -this.rise);
    this.floating = floating;
    this.left = 1;
    this.borne = this.pinched = false;
    this.hitCount = 0;
    this.forgetPlanes();
    for (let casts = 0; casts < MOST_CASTS; casts++) {
      const isKnown = casts === 0 && resting !== null && resting.normal.dot(step) < -2 * mover.settings.play;
      const contact = isKnown ? resting : mover.cast(position, step);
      const share = mover.advance(position, step, contact);
      if (!contact) return;
      contact.value = 1 - this.left * (1 - contact.value);
      this.left *= 1 - share;
      this.hits[this.hitCount++] = contact;
      if (floating) this.planes.add(contact.normal, contact.point);
      else this.meet(contact);
      if (this.planes.count > MOST_PLANES || !this.turn()) return;
    }
  }

  private forgetPlanes(): void {
    this.planes.count = this.grounds.count = this.walls.count = 0;
    this.floor = null;
  }

  private meet(contact: Contact): void {
    const { mover, probe, planes, grounds, support } = this;
    const { normal, point } = contact;
    const isWalkable = mover.isWalkable(contact);
    const bears = isWalkable || probe.bears(contact);
    const upward = normal.dot(mover.settings.up);
    this.borne ||= bears;
    this.pinched ||= upward < -mover.settings.slopeCos;
    if (!isWalkable && this.stepOver(contact)) return;
    planes.add(normal, point);
    if (bears) grounds.add(normal, point);
    if (isWalkable) this.floor = contact;
    if (isWalkable) return;
    if (upward >= -OVERHANG) this.walls.add(probe.outwardOf(normal), point);
    if (grounds.count === 0 && probe.holdsBetween(planes, support)) this.standBetween(point);
  }

  /** Takes `support` for ground. Every side of the V is then a wall, unless the crease is level enough to walk along. */
  private standBetween(point: Vector): void {
    const { planes, walls, support } = this;
    const { up } = this.mover.settings;
    const isLevel = support.dot(up) > LEVEL_CREASE && planes.count === 2;
    this.grounds.add(support, point);
    this.borne = true;
    walls.count = 0;
    if (isLevel && support.cross(support.cross(planes.at(0).normal, planes.at(1).normal), up).normalize()) {
      walls.add(support, point);
      walls.add(support.negate(support), point);
    } else
      for (let i = 0; i < planes.count; i++) walls.add(this.probe.outwardOf(planes.at(i).normal), planes.at(i).point);
  }

  /**
   * On a floor, a walk is a problem in two dimensions: each steep surface and ceiling bars a line across it. Solving
   * that at once, and not one surface after another, is what lets the collider come to rest in a corner.
   */
  private fenceAlong(floor: Contact): Planes {
    const { planes, fence, position, support: normal, end: point } = this;
    const { up, slopeCos } = this.mover.settings;
    fence.count = 0;
    for (let i = 0; i < planes.count; i++) {
      const plane = planes.at(i);
      const upward = plane.normal.dot(up);
      const length = normal.addScaled(plane.normal, floor.normal, -upward / floor.normal.dot(up)).length();
      if (upward >= slopeCos || length < OVERHANG) continue;
      normal.normalize();
      fence.add(normal, point.addScaled(position, normal, Math.min(shortfall(plane, position), 0) / length));
    }
    return fence;
  }

  /** Sets `step` to what is left of the move, turned along the surfaces. Returns false if that is too short to matter. */
  private turn(): boolean {
    const { position, planes, grounds, left, step, wish } = this;
    const { up, play, skin } = this.mover.settings;
    const walls = this.floor ? this.fenceAlong(this.floor) : this.walls;
    if (!walls.clip(position, wish.scale(this.lateral, left), 0, wish)) wish.set(0, 0, 0);
    let rise = this.rise * left;
    // Ground lifts the move straight up, so that weight causes no slipping, and a climb keeps its speed.
    for (let i = 0; i < grounds.count; i++) {
      const ground = grounds.at(i);
      const upward = ground.normal.dot(up);
      const needed = (play + shortfall(ground, position)) / upward;
      const climb = -ground.normal.dot(wish) / upward;
      if (needed + climb <= rise) continue;
      const squared = wish.dot(wish);
      const pace = climb > 0 ? Math.sqrt(squared / (squared + climb * climb)) : 1;
      wish.scale(wish, pace);
      rise = Math.max(rise, needed + climb * pace);
    }
    wish.addScaled(wish, up, rise);
    // A wedge whose crease leans would turn a push into a climb.
    if (!this.floating) planes.add(step.negate(up), this.end.addScaled(position, up, Math.max(rise, 0) + 4 * play));
    // Between surfaces that nearly face each other the whole gap is far away, or nowhere.
    const hasRoom = planes.clip(position, wish, play, step) && step.length() <= wish.length() + skin;
    const isFound = hasRoom || planes.clip(position, wish, 0, step);
    if (!this.floating) planes.count--;
    return isFound && step.length() > play / 4;
  }

  /** Tries to pass a low obstacle by going up, forward and down. */
  private stepOver(riser: Contact): boolean {
    const { mover, probe, position, top, step } = this;
    const { up, skin, play, stepHeight } = mover.settings;
    if (stepHeight === 0 || this.rise > play || riser.normal.dot(this.lateral) >= 0) return false;
    const height = mover.heightOf(riser, position);
    if (height > stepHeight + 2 * play && riser.normal.dot(up) < OVERHANG) return false;
    if (this.goesOnUp(riser, (this.floor ? this.highestStep(this.floor) : 2 * stepHeight) + 2 * play - height))
      return false;
    if (probe.isBevel && !this.seesGroundPast(riser, stepHeight)) return false;
    const ground = this.floor ?? probe.below(position, skin);
    const highest = this.highestStep(ground);
    this.borne ||= ground !== null;
    if (!this.borne || height > highest + play) return false;

    if (this.tryStep(riser, highest, highest)) return true;
    if (!this.blocker) return false;

    // Under a lintel, the step must rise no higher than the ledge.
    top.addScaled(
      top.addScaled(riser.onBody, up, highest + 2 * play - height),
      probe.outwardOf(riser.normal),
      -skin / 2,
    );
    const ledge = mover.raycast(top, step.negate(up), highest + 2 * play);
    if (!ledge || !mover.isGround(ledge)) return false;
    this.pinched = true;
    return this.tryStep(riser, highest + 2 * play - ledge.distance, highest);
  }

  /** The share of the move that one stride may take. */
  private get strideShare(): number {
    return Math.min(this.left, this.mover.settings.size / 2 / this.lateral.length());
  }

  /** A round foot hangs below the edge that it rests on, and it is from that edge that the next step rises. */
  private highestStep(ground: Contact | null): number {
    const { stepHeight, play } = this.mover.settings;
    const perch = ground ? this.mover.heightOf(ground, ground.point) : 0;
    return stepHeight + play + (perch > 0 && perch <= stepHeight + 2 * play ? perch : 0);
  }

  /**
   * Whether the plane of a contact is still a surface where a stride would come down on it, or else `most` higher.
   * Most obstacles are such walls and slopes, and a ray is cheaper than a step.
   */
  private goesOnUp({ normal, onBody }: Contact, most: number): boolean {
    const { mover, top, step } = this;
    const { up, skin } = mover.settings;
    const upward = normal.dot(up);
    const stride = this.strideShare * -normal.dot(this.lateral);
    const rise = upward > OVERHANG ? Math.min(most, stride / upward + skin) : most;
    if (rise <= 0 || Math.abs(upward) > 1 - OVERHANG) return false;
    top.addScaled(onBody, step.addScaled(up, normal, -upward), rise / (1 - upward * upward));
    const hit = mover.raycast(top.addScaled(top, normal, skin), step.negate(normal), 2 * skin);
    return hit !== null && hit.distance > 0 && toVector(hit.normal, step).dot(normal) > 1 - OVERHANG;
  }

  /** Whether any stride would take a contact with a bevel to ground, within `reach` above or below it. */
  private seesGroundPast({ onBody }: Contact, reach: number): boolean {
    const { mover, lateral, top, step } = this;
    const { up } = mover.settings;
    for (let share = this.strideShare, tries = 0; tries < 3; share /= 3, tries++) {
      const hit = mover.raycast(
        top.addScaled(top.addScaled(onBody, lateral, share), up, reach),
        step.negate(up),
        2 * reach,
      );
      if (hit && mover.isGround(hit)) return true;
    }
    return false;
  }

  /** Rises by `lift` if there is room, and comes down on nothing higher than `highest`. */
  private tryStep(riser: Contact, lift: number, highest: number): boolean {
    const { mover, probe, position, top, end, step } = this;
    const { up, size, play } = mover.settings;
    top.copy(position);
    const ceiling = mover.cast(top, step.scale(up, lift));
    const lifted = lift * mover.advance(top, step, ceiling);
    this.pinched ||= ceiling !== null && ceiling.normal.dot(up) < -mover.settings.slopeCos;
    const whole = this.lateral.length();
    // A long stride may come down on the edge of the next step, which is too high as yet.
    for (let stride = Math.min(this.left * whole, size / 2), tries = 0; tries < 3; stride /= 3, tries++) {
      if (!this.walls.clip(top, step.scale(this.lateral, stride / whole), play, step)) return false;
      this.blocker = mover.cast(top, step);
      const share = mover.advance(end.copy(top), step, this.blocker);
      if (-share * riser.normal.dot(step) <= play / 4) return false;
      const landing = mover.cast(end, step.scale(up, -lifted));
      // Shorter strides would come down on the same slope.
      if (landing && landing.normal.dot(riser.normal) > SAME_SLOPE && !probe.bears(landing)) return false;
      const isTooHigh = landing !== null && mover.heightOf(landing, position) > highest + play;
      if (landing && (isTooHigh || !probe.bears(landing) || !probe.hasTread(riser, landing))) continue;
      mover.advance(end, step, landing);
      position.copy(end);
      this.left = Math.max(this.left - (share * stride) / whole, 0);
      this.forgetPlanes();
      return true;
    }
    return false;
  }
}
