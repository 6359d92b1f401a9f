import { Vector } from '../math/vector.ts';

/** Planes with a smaller sine between them meet in no line that can be trusted. */
const PARALLEL = 1e-6;
/** Of a step's length: what projecting it may lose. */
const ROUNDING = 1e-12;
const MOST_PLANES = 24;

/** A limit on a position: it must stay on the side of `point` that `normal` points to. */
export interface Plane {
  readonly normal: Vector;
  readonly point: Vector;
}

/** How far a step from `from` must go along the normal to reach the plane. */
export function shortfall({ normal, point }: Plane, from: Vector): number {
  return normal.x * (point.x - from.x) + normal.y * (point.y - from.y) + normal.z * (point.z - from.z);
}

/** A few planes, and the step that keeps in front of them all. */
export class Planes {
  count = 0;
  private readonly items: Plane[] = [];
  /** How far the step must go along each normal. */
  private readonly needs = new Float64Array(MOST_PLANES);
  private slack = Number.NaN;
  private readonly step = new Vector();
  private readonly crease = new Vector();
  private readonly across = new Vector();

  at(index: number): Plane {
    return this.items[index];
  }

  /** Copies a plane in. When there are too many, the oldest gives way. */
  add(normal: Vector, point: Vector): void {
    if (this.count === MOST_PLANES) this.remove(0);
    if (this.count === this.items.length) this.items.push({ normal: new Vector(), point: new Vector() });
    const plane = this.items[this.count++];
    plane.normal.copy(normal);
    plane.point.copy(point);
  }

  remove(index: number): void {
    this.items.push(...this.items.splice(index, 1));
    this.count--;
  }

  /**
   * Finds the step nearest to `wish` that ends `clearance` in front of every plane. If there is none, it returns false
   * and leaves `out` alone.
   *
   * Planes are taken in turn, as in Seidel's linear programming (1991). When the best step so far breaks one, the new
   * best lies on it, and the same reasoning among the earlier planes gives a crease and then a corner.
   */
  clip(from: Vector, wish: Vector, clearance: number, out: Vector): boolean {
    const { items, needs, step, count } = this;
    let most = 0;
    for (let i = 0; i < count; i++) {
      needs[i] = clearance + shortfall(items[i], from);
      most = Math.max(most, needs[i]);
    }
    const slack = ROUNDING * (wish.length() + most);
    this.slack = slack;
    step.copy(wish);
    for (let i = 0; i < count; i++) {
      const { normal } = items[i];
      if (needs[i] - normal.dot(step) <= slack) continue;
      step.addScaled(wish, normal, needs[i] - normal.dot(wish));
      for (let j = 0; j < i; j++)
        if (needs[j] - items[j].normal.dot(step) > slack && !this.keepToCrease(i, j)) return false;
    }
    out.copy(step);
    return true;
  }

  private keepToCrease(i: number, j: number): boolean {
    const { items, needs, step, crease, slack } = this;
    const sine = crease.cross(items[i].normal, items[j].normal).length();
    if (sine < PARALLEL) return false;
    crease.normalize();
    step.addScaled(step, this.across.cross(crease, items[i].normal), (needs[j] - items[j].normal.dot(step)) / sine);
    let least = Number.NEGATIVE_INFINITY;
    let most = Number.POSITIVE_INFINITY;
    for (let k = 0; k < j; k++) {
      const rate = items[k].normal.dot(crease);
      const lack = needs[k] - items[k].normal.dot(step);
      if (rate > PARALLEL) least = Math.max(least, lack / rate);
      else if (rate < -PARALLEL) most = Math.min(most, lack / rate);
      else if (lack > slack) return false;
    }
    step.addScaled(step, crease, Math.max(least, Math.min(most, 0)));
    return least <= most + slack;
  }
}
