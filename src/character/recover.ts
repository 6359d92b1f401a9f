// Depenetration. Each body that is too near gives a plane, and the collider goes to the nearest place in front of them
// all. The way there is cast, so a push never goes through a body that was not overlapped to begin with.
import { Vector } from '../math/vector.ts';
import type { Body } from '../world/body.ts';
import type { Contact } from './contact.ts';
import type { Mover } from './mover.ts';
import { Planes } from './planes.ts';

const MOST_PUSHES = 16;
/** In skins. A corner needs under two; more is the way out of a narrow wedge, which the move would only undo. */
const FARTHEST_EASING = 3;
/** In depths of overlap. A body that would shoot the collider farther out of a narrow wedge crushes it instead. */
const FARTHEST_PUSH = 4;
/** Of the collider's size: once crushed, it stays so until a free place is this near. */
const FARTHEST_RELEASE = 1 / 16;
const STAY = /* @__PURE__ */ new Vector();

export class Recovery {
  private readonly planes = new Planes();
  private readonly others = new Planes();
  /** The body behind each plane. */
  private readonly bodies: Body[] = [];
  private readonly overlapped: Body[] = [];
  private readonly start = new Vector();
  private readonly push = new Vector();
  private readonly way = new Vector();

  constructor(private readonly mover: Mover) {}

  /** Restores the skin, which `first` is inside. Where there is no room for that, it narrows the gap. */
  ease(first: Contact, position: Vector, lateral: Vector): void {
    const { mover, planes, start, push } = this;
    const { skin, play } = mover.settings;
    start.copy(position);
    planes.count = 0;
    let intruder: Contact | null = first;
    for (let pushes = 0; intruder && pushes < MOST_PUSHES; pushes++) {
      this.addPlane(intruder);
      if (!planes.clip(start, STAY, skin, push) || push.length() > FARTHEST_EASING * skin) break;
      // In the mouth of a tight place, this would take back all that a slow walk gains.
      if (-2 * push.dot(lateral) > lateral.dot(lateral)) break;
      intruder = mover.nearest(position.add(start, push), skin - play);
    }
    // Only a collider that is thinner than its skin can be eased through anything.
    const isThin = mover.settings.size < 2 * FARTHEST_EASING * skin;
    if (!intruder && !(isThin && this.travel(start, position))) return;
    position.copy(start);
    mover.gap = Math.max(first.value, 0);
  }

  /** Pushes the collider out of what it overlaps, `first` being the deepest. Returns false if no free place is found. */
  pushOut(first: Contact, position: Vector): boolean {
    const { mover, overlapped, bodies } = this;
    mover.ignoreOverlapped(position);
    for (let body = mover.ignored.pop(); body; body = mover.ignored.pop()) overlapped.push(body);
    this.start.copy(position);
    this.planes.count = 0;
    try {
      if (this.search(first, position)) return true;
      position.copy(this.start);
      mover.gap = mover.settings.skin;
      return false;
    } finally {
      overlapped.length = bodies.length = 0;
    }
  }

  private search(first: Contact, position: Vector): boolean {
    const { mover, planes, bodies, start, push } = this;
    const { skin, play, size, ground } = mover.settings;
    const isPushed = this.overlapped.some(({ fixed }) => !fixed);
    const pushed = isPushed ? FARTHEST_EASING * skin - FARTHEST_PUSH * first.value : Number.POSITIVE_INFINITY;
    const farthest = ground?.crushed ? FARTHEST_RELEASE * size + skin : pushed;
    let intruder: Contact | null = first;
    for (let pushes = 0; intruder && pushes < MOST_PUSHES; pushes++) {
      this.addPlane(intruder);
      bodies.push(intruder.body);
      if (!this.solve(mover.gap, farthest)) {
        mover.gap = play;
        // The planes of a curved or small obstacle shut out more than it does, so the older ones give way.
        while (!this.solve(play, farthest) && !this.solve(0, farthest)) {
          const oldest = Math.max(
            bodies.findIndex(({ fixed }) => !fixed),
            0,
          );
          planes.remove(oldest);
          bodies.splice(oldest, 1);
        }
      }
      const blocker = this.travel(position, push.add(start, push));
      position.copy(blocker ? blocker.point : push);
      if (blocker) blocker.value = 0;
      intruder = blocker ?? mover.nearest(position, skin - play);
      if (!blocker && intruder && intruder.value >= mover.gap - 2 * play && mover.gap < skin) return true;
    }
    if (!intruder) this.shorten(position);
    const last = intruder && mover.nearest(position, skin);
    if (last) mover.gap = Math.max(last.value, 0);
    return !last || last.value >= -play;
  }

  private solve(clearance: number, farthest: number): boolean {
    return this.planes.clip(this.start, STAY, clearance, this.push) && this.push.length() <= farthest;
  }

  /** The plane of the positions at which a body would just be touched. */
  private addPlane({ normal, point, value }: Contact): void {
    this.planes.add(normal, this.way.addScaled(point, normal, -value));
  }

  /** What stands in the way from one position to another, with no gap, apart from the overlapped bodies. */
  private travel(from: Vector, to: Vector): Contact | null {
    const { mover } = this;
    const { gap, ignored } = mover;
    for (const body of this.overlapped) ignored.push(body);
    mover.gap = 0;
    const blocker = mover.cast(from, this.way.subtract(to, from));
    mover.gap = gap;
    while (ignored.length > 0) ignored.pop();
    return blocker;
  }

  /** One triangle of a floor may push sideways, only to hand over to the next. This drops the planes that are not needed. */
  private shorten(position: Vector): void {
    const { mover, planes, others, start, push: end } = this;
    const { skin, play } = mover.settings;
    for (let spared = 0; spared < planes.count && planes.count > 1; spared++) {
      others.count = 0;
      for (let i = 0; i < planes.count; i++) if (i !== spared) others.add(planes.at(i).normal, planes.at(i).point);
      if (!others.clip(start, STAY, mover.gap, end)) continue;
      if (mover.nearest(end.add(start, end), skin - play) || this.travel(start, end)) continue;
      planes.remove(spared--);
      position.copy(end);
    }
  }
}
