import { distance } from '../../queries/distance.ts';
import { intersects } from '../../queries/intersects.ts';
import { createSeparation } from '../../queries/results.ts';
import type { LinkPair } from '../description.ts';
import { type Check, type Clearance, withLinks } from './check.ts';
import type { Part } from './part.ts';

/** Filled and read within one call. */
const hullOptions = { maxDistance: 0.5, out: /* @__PURE__ */ createSeparation() };

/** Two parts of the robot. */
export class PairCheck implements Check {
  constructor(
    readonly a: Part,
    readonly b: Part,
  ) {}

  get links(): LinkPair {
    return [this.a.name, this.b.name];
  }

  ballGap(): number {
    const { a, b } = this;
    const x = a.center[0] - b.center[0];
    const y = a.center[1] - b.center[1];
    const z = a.center[2] - b.center[2];
    return Math.sqrt(x * x + y * y + z * z) - a.radius - b.radius;
  }

  hullGap(limit: number): number {
    const { a, b } = this;
    if (a.hull === null && b.hull === null) return Number.NEGATIVE_INFINITY;
    hullOptions.maxDistance = limit;
    const found = distance(a.hull ?? a.collider, b.hull ?? b.collider, hullOptions);
    return found.distance - found.error;
  }

  measure(limit: number, tolerance?: number): Clearance | null {
    const found = distance(this.a.collider, this.b.collider, { maxDistance: limit, tolerance });
    return found.distance === Number.POSITIVE_INFINITY ? null : withLinks(found, this.links);
  }

  collect(margin: number, found: LinkPair[]): void {
    if (this.ballGap() > margin) return;
    if (intersects(this.a.collider, this.b.collider, margin > 0 ? { margin } : undefined)) found.push(this.links);
  }
}
