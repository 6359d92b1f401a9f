import { Vector } from '../../math/vector.ts';
import type { Hit, Mover, Touch } from './mover.ts';
import { nearestStep, type Plane, shortfall } from './planes.ts';

/** A corner takes three; the rest are for curved walls and for flights of stairs taken at speed. */
const MOST_CASTS = 24;
const MOST_PLANES = 8;
/** A normal that points down by more than this belongs to a ceiling, which can be ducked under. */
const OVERHANG = 0.01;

/** One move: cast, stop at what is hit, turn the rest of the move along all that was hit, and cast again. */
export class Slide {
  readonly position = new Vector();
  readonly hits: Hit[] = [];
  /** Whether ground has borne the collider during the move. */
  borne = false;
  /** The move, split along `up` and across it. */
  readonly rise: number;
  readonly lateral = new Vector();
  /** The share of the move that is not spent. */
  private left = 1;
  private planes: Plane[] = [];
  private grounds: Touch[] = [];
  /** Steep surfaces stood upright, so that walking into them gains no height. */
  private walls: Plane[] = [];

  constructor(
    private readonly mover: Mover,
    start: Vector,
    private readonly displacement: Vector,
  ) {
    const { up } = mover.manner;
    this.position.copy(start);
    this.rise = displacement.dot(up);
    this.lateral.addScaled(displacement, up, -this.rise);
  }

  run(): void {
    const { mover, position } = this;
    let step: Vector | null = this.displacement;
    for (let casts = 0; step && casts < MOST_CASTS; casts++) {
      const touch = mover.cast(position, step);
      const share = mover.advance(position, step, touch);
      if (!touch) return;
      touch.hit.time = 1 - this.left * (1 - touch.hit.time);
      this.left *= 1 - share;
      this.hits.push(touch.hit);
      const bears = mover.bears(touch);
      this.borne ||= bears;
      if (mover.isWalkable(touch) || !this.stepOver(touch)) this.remember(touch, bears);
      step = this.planes.length > MOST_PLANES ? null : this.nextStep();
    }
  }

  private remember(touch: Touch, bears: boolean): void {
    const { up } = this.mover.manner;
    this.planes.push(touch);
    if (bears) this.grounds.push(touch);
    const upward = touch.normal.dot(up);
    if (this.mover.isWalkable(touch) || upward < -OVERHANG) return;
    const normal = new Vector().addScaled(touch.normal, up, -upward);
    if (normal.normalize()) this.walls.push({ normal, point: touch.point });
  }

  /** What is left of the move, turned along the surfaces. Null when that is too short to matter. */
  private nextStep(): Vector | null {
    const { position, planes, left } = this;
    const { up, play, skin } = this.mover.manner;
    const lateral = nearestStep(this.walls, position, new Vector().scale(this.lateral, left), 0) ?? new Vector();
    let rise = this.rise * left;
    // Ground lifts the move straight up, so that weight causes no slipping, and a climb keeps its speed.
    for (const ground of this.grounds) {
      const upward = ground.normal.dot(up);
      const needed = shortfall(ground, position, play) / upward;
      const climb = -ground.normal.dot(lateral) / upward;
      if (needed + climb <= rise) continue;
      const pace = climb > 0 ? lateral.length() / Math.hypot(lateral.length(), climb) : 1;
      lateral.scale(lateral, pace);
      rise = Math.max(rise, needed + climb * pace);
    }
    const wish = lateral.addScaled(lateral, up, rise);
    let step = nearestStep(planes, position, wish, play);
    // Between surfaces that nearly face each other the whole gap is far away, or nowhere.
    if (!step || step.length() > wish.length() + skin) step = nearestStep(planes, position, wish, 0);
    return step && step.length() > play / 4 ? step : null;
  }

  /** Tries to pass a low obstacle by going up, forward and down. */
  private stepOver(touch: Touch): boolean {
    const { mover, position } = this;
    const { up, size, skin, play, stepHeight } = mover.manner;
    if (stepHeight === 0 || this.rise > play || touch.normal.dot(this.lateral) >= 0) return false;
    const height = mover.heightOf(touch, position);
    if (height > stepHeight + 2 * play && touch.normal.dot(up) < OVERHANG) return false;
    // A round foot hangs below the edge that it rests on, and it is from that edge that the next step rises.
    const ground = mover.groundBelow(position, skin);
    const highest = stepHeight + play + Math.max(ground ? mover.heightOf(ground, position) : 0, 0);
    this.borne ||= ground !== null;
    if (!this.borne || height > highest + play) return false;

    const lift = new Vector().scale(up, highest);
    const top = new Vector().copy(position);
    const lifted = highest * mover.advance(top, lift, mover.cast(top, lift));
    const whole = this.lateral.length();
    // A long stride may come down on the edge of the next step, which is too high as yet.
    for (let stride = Math.min(this.left * whole, size / 2), tries = 0; tries < 3; stride /= 3, tries++) {
      const forward = nearestStep(this.walls, top, new Vector().scale(this.lateral, stride / whole), play);
      if (!forward) return false;
      const end = new Vector().copy(top);
      const share = mover.advance(end, forward, mover.cast(end, forward));
      if (-share * touch.normal.dot(forward) <= play / 4) return false;
      const drop = new Vector().scale(up, -lifted);
      const landing = mover.cast(end, drop);
      if (landing && !(mover.heightOf(landing, position) <= highest + play && mover.bears(landing))) continue;
      mover.advance(end, drop, landing);
      position.copy(end);
      this.left = Math.max(this.left - (share * stride) / whole, 0);
      this.planes = [];
      this.grounds = [];
      this.walls = [];
      return true;
    }
    return false;
  }
}
