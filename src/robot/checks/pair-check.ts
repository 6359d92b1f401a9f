import { intersects } from '../../queries/intersects.ts';
import { queries } from '../../queries/pair-query.ts';
import { createSeparation, writeWitness } from '../../queries/results.ts';
import type { Finding } from '../../shapes/engine.ts';
import type { Collider } from '../../shapes/shape.ts';
import type { LinkPair } from '../description.ts';
import { type Check, type Clearance, withLinks } from './check.ts';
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
    const found = find(a.hull ?? a.collider, b.hull ?? b.collider, limit, -1);
    return found ? found.distance - found.error : Number.POSITIVE_INFINITY;
  }

  measure(limit: number, tolerance = -1): Clearance | null {
    const found = find(this.a.collider, this.b.collider, limit, tolerance);
    if (!found) return null;
    const clearance = withLinks(createSeparation(), this.links);
    clearance.distance = found.distance + 0;
    clearance.error = found.error;
    writeWitness(found, clearance);
    return clearance;
  }

  collect(margin: number, found: LinkPair[]): void {
    if (this.ballGap() > margin) return;
    if (intersects(this.a.collider, this.b.collider, margin > 0 ? { margin } : undefined)) found.push(this.links);
  }
}

/** As `distance`, but the limit may be negative, which spares meshes the search for a depth that cannot win. */
function find(a: Collider, b: Collider, limit: number, tolerance: number): Finding | null {
  const query = queries.get().read(a, b);
  query.limit = a.shape.core && b.shape.core ? Math.max(limit, 0) : limit;
  query.tolerance = tolerance;
  return query.distance() ? query.finding : null;
}
