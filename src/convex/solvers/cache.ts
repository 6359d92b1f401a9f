import { Vector } from '../../math/vector.ts';
import type { Core } from '../core.ts';
import type { Cso } from './cso.ts';
import { Enclosure } from './enclosure.ts';
import { KeptPoints } from './kept-points.ts';
import type { Polytope } from './polytope.ts';
import type { Simplex } from './simplex.ts';

/**
 * A warm start for one pair of shapes: make it with `createCache`, and pass it to each query about that pair.
 * It changes speed, and the answer only within `error`, however stale it is.
 */
export class Cache {
  /** What is kept is points of these two shapes wherever they move, which is why a stale cache is harmless. */
  private a: Core | null = null;
  private b: Core | null = null;
  private readonly simplex = new KeptPoints();
  private readonly normal = new Vector();
  /** Made when the pair first overlaps, since most never do. */
  private enclosure: Enclosure | null = null;
  /** @internal For shapes that are not convex: the leaves that were last nearest, and the geometries that they are of. */
  leaves: { a: object; b: object; leafA: number; leafB: number } | null = null;

  /** @internal */
  clear(): this {
    this.a = null;
    return this;
  }

  /** @internal Keeps the simplex, or when `apart` only the direction that proved it. */
  save(cso: Cso, { count, first, second, third }: Simplex, apart: boolean): void {
    const { simplex, enclosure } = this;
    if (enclosure !== null && !this.fits(cso)) enclosure.end = 0;
    this.a = cso.a;
    this.b = cso.b;
    this.normal.copy(cso.normal);
    simplex.count = 0;
    if (apart) return;
    if (count > 0) simplex.add(cso, first);
    if (count > 1) simplex.add(cso, second);
    if (count > 2) simplex.add(cso, third);
  }

  /** @internal After `save`, keeps the polytope that EPA has just solved with. */
  enclose(cso: Cso, polytope: Polytope): void {
    this.enclosure ??= new Enclosure();
    this.enclosure.save(cso, polytope);
  }

  /** @internal Sets up GJK's start. Returns false if the cache is new, or was last used for other shapes. */
  restore(cso: Cso, simplex: Simplex): boolean {
    if (!this.fits(cso)) return false;
    const { count } = this.simplex;
    if (count === 0) {
      cso.direction.copy(this.normal);
    } else {
      this.simplex.restore(cso);
      simplex.reset(count, 0, 3, 6);
    }
    return true;
  }

  /** @internal Leaves the depth in the CSO, if the last polytope still proves it. */
  solveOverlap(cso: Cso, simplex: Simplex): boolean {
    const { enclosure } = this;
    if (enclosure === null || enclosure.end === 0 || !this.fits(cso)) return false;
    if (enclosure.solve(cso, simplex)) return true;
    enclosure.end = cso.next = 0;
    return false;
  }

  private fits(cso: Cso): boolean {
    return this.a === cso.a && this.b === cso.b;
  }
}

/** Makes a warm start for one pair of shapes. */
export function createCache(): Cache {
  return new Cache();
}
