import { QueryResult } from '../../convex/result.ts';
import { Vector } from '../../math/vector.ts';
import type { Geometry } from '../geometry.ts';

/** How well a distance is found: as a part of itself, or of the tolerance if that is more. */
const ACCURACY = 1 / 8;
/** Of the tolerance: how well a crossing is found. */
const CROSSING = 1 / 64;
const MOST_STEPS = 48;

export interface Sample {
  readonly at: Vector;
  /** The signed distance. */
  readonly value: number;
  readonly normal: Vector;
}

/** The signed distances of a geometry that is grown by a radius, and cut off where it has no end. */
export class OffsetField {
  /** The least corner of a cube around it all. */
  readonly origin = new Vector();
  readonly side: number;
  /** The planes that cut it off, as samples at the origin. */
  private readonly cuts: Sample[] = [];
  private readonly found = new QueryResult();

  constructor(
    private readonly geometry: Geometry,
    private readonly radius: number,
    private readonly tolerance: number,
    extent = 2 * geometry.size,
  ) {
    const { found, origin } = this;
    const lows = [0, 1, 2, 3, 4, 5].map((side) => {
      const up = alongAxis(side);
      geometry.lowestPoint(up, found);
      if (!geometry.isUnboundedBelow(up)) return found.distance - radius;
      const low = -geometry.reach - extent;
      this.cuts.push({ at: origin, value: low, normal: up.negate(up) });
      return low;
    });
    const longest = Math.max(...[0, 1, 2].map((axis) => -lows[axis] - lows[axis + 3]));
    this.side = 1.13 * longest;
    // Uneven margins keep the lattice off the round coordinates where faces tend to be.
    origin.addScaled(origin.copyList(lows), new Vector(Math.SQRT2, Math.E, Math.PI), -longest / 47);
  }

  sample(at: Vector): Sample {
    const { found } = this;
    // Far from the surface a rough distance will do.
    for (let asked = this.side / 32; ; asked /= 8) {
      this.geometry.closestPoint(at, Number.POSITIVE_INFINITY, found, asked);
      const needed = Math.max(Math.abs(found.distance - this.radius), this.tolerance) * ACCURACY;
      if (Math.min(found.error, asked) <= needed) break;
      asked = Math.min(asked, 8 * needed);
    }
    let value = found.distance - this.radius;
    for (const cut of this.cuts) {
      if (cut.value + cut.normal.dot(at) <= value) continue;
      value = cut.value + cut.normal.dot(at);
      found.normal.copy(cut.normal);
    }
    return { at, value, normal: new Vector().copy(found.normal) };
  }

  /** The surface point that a sample points at. Near a crease of a grown or cut geometry, there may be none. */
  footOf({ at, value, normal }: Sample): Vector | null {
    const foot = new Vector().addScaled(at, normal, -value);
    const isSure = this.radius === 0 && this.cuts.length === 0;
    return isSure || Math.abs(this.sample(foot).value) < this.tolerance / 8 ? foot : null;
  }

  /** Where the surface passes between samples of opposite signs: Newton's method, kept within the bracket. */
  cross(one: Sample, other: Sample): Sample {
    let [inner, outer] = one.value < 0 ? [one, other] : [other, one];
    const edge = new Vector();
    for (let step = 0; ; step++) {
      const fromInner = -inner.value < outer.value;
      const near = fromInner ? inner : outer;
      if (Math.abs(near.value) < CROSSING * this.tolerance || step === MOST_STEPS) return near;
      const along = +!fromInner - near.value / near.normal.dot(edge.subtract(outer.at, inner.at));
      const next = this.sample(
        new Vector().addScaled(inner.at, edge, along > 0 && along < 1 && step % 4 < 3 ? along : 0.5),
      );
      if (next.value < 0) inner = next;
      else outer = next;
    }
  }
}

/** Sides 0 to 2 point along X, Y and Z, and sides 3 to 5 against them. */
export function alongAxis(side: number): Vector {
  return new Vector().copyList([0, 1, 2].map((axis) => (axis !== side % 3 ? 0 : side < 3 ? 1 : -1)));
}
