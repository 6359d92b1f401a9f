// A straight move in joint space, and how fast it can bring two parts together.
import type { Vec3 } from '../../base/types.ts';
import { Vector } from '../../math/vector.ts';
import { jointsBetween, type Link } from './link.ts';
import { Placement } from './placement.ts';

/** A ball that a link carries, and where it is in the world. */
export interface CarriedBall {
  readonly link: Link;
  readonly center: Vec3;
  readonly radius: number;
}

/** Over a move, any joint slides its link at a steady rate, and turns it at a steady rate about the link's origin. */
interface Stroke {
  slide: number;
  turn: number;
  /** Of the turn: a unit vector in the link's frame. */
  axis: Vector;
}

export class Move {
  private readonly strokes = new Map<Link, Stroke>();
  /** Each floating joint's place in a configuration, its first rotation, and its stroke. */
  private readonly floating: [number, Placement, Stroke][] = [];
  private readonly turned = new Placement();
  private readonly values: Float64Array;

  constructor(
    links: readonly Link[],
    private readonly from: Float64Array,
    private readonly to: Float64Array,
  ) {
    this.values = from.slice();
    for (const link of links) {
      const stroke = this.strokeOf(link);
      if (stroke.slide > 0 || stroke.turn !== 0) this.strokes.set(link, stroke);
    }
  }

  /** The configuration at a time from 0 to 1. It is valid until the next call. */
  at(time: number): Float64Array {
    const { from, to, values, turned } = this;
    for (let i = 0; i < values.length; i++) values[i] = from[i] + (to[i] - from[i]) * time;
    for (const [at, start, { axis, turn }] of this.floating) {
      values.set(turned.setProduct(start, turned.setTurn(axis, turn * time)).rotation, at + 3);
    }
    return values;
  }

  /**
   * The most that the gap between what two balls hold can shrink in a unit of time. Null stands for the world. The
   * robot must be placed halfway through the move.
   */
  closingSpeed(a: CarriedBall, b: CarriedBall | null): number {
    const joints = jointsBetween(a.link, b?.link ?? null).filter((link) => this.strokes.has(link));
    const speeds = this.speeds(a, joints);
    // A joint turns B against A just as it turns A against B, so the shorter lever bounds its share.
    const others = b ? this.speeds(b, joints.reverse()).reverse() : speeds;
    return speeds.reduce((sum, speed, i) => sum + Math.min(speed, others[i]), 0);
  }

  /** How fast each joint can move a point of the ball. Past each, the ball grows to hold all that the joint sweeps. */
  private speeds(ball: CarriedBall, joints: Link[]): number[] {
    const center = new Vector().copyList(ball.center);
    const [axis, lever] = [new Vector(), new Vector()];
    let { radius } = ball;
    return joints.map((link) => {
      const stroke = this.strokes.get(link) as Stroke;
      const turn = Math.abs(stroke.turn);
      axis.copyList(link.world.rotate(stroke.axis.toTuple(), [0, 0, 0]));
      lever.subtract(center, lever.copyList(link.world.position));
      const arm = lever.addScaled(lever, axis, -lever.dot(axis)).length();
      radius += stroke.slide / 2;
      const speed = stroke.slide + turn * (arm + radius);
      // The centre strays from where it is halfway by at most half its arc, and from the axis by no more than its arm.
      if (turn > 2) center.subtract(center, lever);
      radius += arm * Math.min(turn / 2, 1);
      return speed;
    });
  }

  private strokeOf(link: Link): Stroke {
    const { from, to } = this;
    const { type, at, axis } = link;
    const change = (i: number): number => to[at + i] - from[at + i];
    if (type === 'planar') return { slide: Math.hypot(change(0), change(1)), turn: change(2), axis };
    if (type === 'floating') return this.floatingStroke(at, Math.hypot(change(0), change(1), change(2)));
    const amount = link.valueIn(to) - link.valueIn(from);
    return type === 'prismatic' ? { slide: Math.abs(amount), turn: 0, axis } : { slide: 0, turn: amount, axis };
  }

  /** It turns the short way round. */
  private floatingStroke(at: number, slide: number): Stroke {
    const placed = (rotation: ArrayLike<number>): Placement => new Placement().read({ rotation }, 'joints');
    const [first, last] = [this.from, this.to].map((values) => values.subarray(at + 3, at + 7));
    const undone = placed([-first[0], -first[1], -first[2], first[3]]);
    const [x, y, z, w] = new Placement().setProduct(undone, placed(last)).rotation;
    const axis = new Vector(x, y, z);
    const turn = 2 * Math.atan2(axis.length(), Math.abs(w)) * (w < 0 ? -1 : 1);
    axis.normalize();
    const stroke = { slide, turn, axis };
    this.floating.push([at, placed(first), stroke]);
    return stroke;
  }
}
