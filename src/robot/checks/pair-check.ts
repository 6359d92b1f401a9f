import { intersects } from '../../queries/intersects.ts';
import type { LinkPair } from '../description.ts';
import { type Check, type Clearance, findSeparation, toClearance } from './check.ts';
import type { Part } from './part.ts';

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
    const found = findSeparation(a.hull ?? a.collider, b.hull ?? b.collider, limit, -1);
    return found ? found.distance - found.error : Number.POSITIVE_INFINITY;
  }

  measure(limit: number, tolerance = -1): Clearance | null {
    const found = findSeparation(this.a.collider, this.b.collider, limit, tolerance);
    return found && toClearance(found, this.links);
  }

  collect(margin: number, found: LinkPair[]): void {
    if (this.ballGap() > margin) return;
    if (intersects(this.a.collider, this.b.collider, margin > 0 ? { margin } : undefined)) found.push(this.links);
  }
}
