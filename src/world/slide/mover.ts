import type { Impact, Separation } from '../../base/types.ts';
import { Vector } from '../../math/vector.ts';
import type { ColliderIn, Geometry } from '../space.ts';
import type { BaseWorld } from '../world.ts';
import type { Gauges, Manner } from './options.ts';
import type { Plane } from './planes.ts';

export type Hit = Impact<number[]> & { body: unknown };

/** Where a cast stopped: the collider's position then, and the surface's normal toward it. */
export interface Touch extends Plane {
  readonly hit: Hit;
}

/** An edge whose normal has a smaller upward part than this is beside the collider, not under it. */
const LEAST_PERCH = 0.02;
/** Below this sine of the angle of approach, backing off along the path would give up too much of it. */
const GRAZING = 0.05;

/** A point of either space, as a vector. */
export function toVector(point: readonly number[]): Vector {
  return new Vector(point[0], point[1], point[2] ?? 0);
}

/** One collider in a world, and the questions that a move asks about it. The plane is space with z = 0. */
export class Mover {
  /** The gap that is kept during this move: the skin, or less in a tight place. */
  gap: number;
  private readonly moving: ColliderIn<Geometry>;
  private readonly to = { position: [0] };
  private footOffset = Number.NaN;

  constructor(
    private readonly world: BaseWorld<unknown, Geometry, unknown>,
    private readonly gauges: Gauges,
    collider: ColliderIn<Geometry>,
    readonly manner: Manner,
  ) {
    this.gap = manner.skin;
    // Spreading keeps the mark by which a world skips the collider's own body.
    this.moving = { ...collider, to: this.to } as ColliderIn<Geometry>;
  }

  toPoint({ x, y, z }: Vector): number[] {
    return this.world.dimensions === 3 ? [x + 0, y + 0, z + 0] : [x + 0, y + 0];
  }

  /** The deepest or nearest body that is clearly within the skin. */
  intruder(at: Vector): Separation<number[]> | null {
    const { skin, play, mask, filter } = this.manner;
    this.moving.position = this.toPoint(at);
    return this.world.nearest(this.moving, { maxDistance: skin - play, mask, filter: filter as never });
  }

  cast(from: Vector, step: Vector, gap = this.gap): Touch | null {
    const { play, mask, filter } = this.manner;
    const point = new Vector().add(from, step);
    this.moving.position = this.toPoint(from);
    this.to.position = this.toPoint(point);
    const options = { margin: Math.max(gap - play, 0), ignoreSeparating: true, mask, filter: filter as never };
    const hit = this.world.cast(this.moving, options);
    if (!hit) return null;
    const normal = toVector(hit.normal);
    return { hit, normal: normal.negate(normal), point: point.addScaled(from, step, hit.time) };
  }

  /** Moves `position` along a step that was cast, stopping with the whole gap. Returns the share that it went. */
  advance(position: Vector, step: Vector, touch: Touch | null): number {
    let share = 1;
    if (touch) {
      const closing = -touch.normal.dot(step);
      const backOff = closing > GRAZING * step.length() ? this.manner.play / closing : 0;
      share = Math.max(touch.hit.time - backOff, 0);
    }
    position.addScaled(position, step, share);
    return share;
  }

  /** How high a touch is above the floor that the collider would stand on at `position`. */
  heightOf({ hit }: Touch, position: Vector): number {
    const { up } = this.manner;
    if (Number.isNaN(this.footOffset)) this.footOffset = this.lowestPoint().dot(up);
    const offset = toVector(hit.pointB);
    return offset.subtract(offset, position).dot(up) - this.footOffset + this.gap;
  }

  isWalkable({ normal }: Touch): boolean {
    return normal.dot(this.manner.up) >= this.manner.flatness;
  }

  /** Whether a touch bears the collider: walkable ground, or the edge of a step whose top is walkable. */
  bears(touch: Touch): boolean {
    if (this.isWalkable(touch)) return true;
    const { up, skin, flatness, stepHeight, snapDistance } = this.manner;
    const reach = Math.max(stepHeight, snapDistance);
    const upward = touch.normal.dot(up);
    if (reach === 0 || upward < LEAST_PERCH || this.heightOf(touch, touch.point) > reach + skin) return false;
    // An edge meets a round foot with a steep normal, so look at the surface just beyond it.
    const outward = new Vector().addScaled(touch.normal, up, -upward);
    outward.normalize();
    const origin = toVector(touch.hit.pointB);
    origin.addScaled(origin.addScaled(origin, outward, -skin), up, 4 * skin);
    const ray = { origin: this.toPoint(origin), direction: this.toPoint(outward.negate(up)), maxDistance: 8 * skin };
    const top = this.world.raycast(ray, { filter: (body) => body === touch.hit.body });
    return top !== null && top.distance > 0 && Math.abs(toVector(top.normal).dot(up)) >= flatness;
  }

  /** The ground that is no more than `reach` below, if any. */
  groundBelow(position: Vector, reach: number): Touch | null {
    const { up, play } = this.manner;
    const drop = new Vector().scale(up, -reach);
    const touch = this.cast(position, drop);
    if (!touch || this.bears(touch)) return touch;
    // A steep surface may hide the floor at its foot.
    drop.scale(drop, 1 - touch.hit.time);
    drop.addScaled(drop, touch.normal, play - touch.normal.dot(drop));
    const beyond = this.cast(touch.point, drop);
    return beyond && this.bears(beyond) ? { ...beyond, point: touch.point } : null;
  }

  /** As an offset from the collider's position. For a shape that is not convex, the lowest corner of its box. */
  private lowestPoint(): Vector {
    const collider = { shape: this.moving.shape, rotation: this.moving.rotation };
    const down = this.toPoint(new Vector().negate(this.manner.up));
    if ('core' in collider.shape && collider.shape.core) return toVector(this.gauges.support(collider, down));
    const { min, max } = this.gauges.bounds(collider);
    return toVector(down.map((part, axis) => (part > 0 ? max[axis] : min[axis])));
  }
}
