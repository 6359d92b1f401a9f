import { Vector } from '../math/vector.ts';
import type { Core } from '../shapes/core.ts';
import type { Cso } from './cso.ts';
import type { Simplex } from './simplex.ts';

/**
 * A warm start for one pair of shapes: make it with `createCache`, and pass it to each query about that pair.
 * It changes speed, and the answer only within `error`, however stale it is.
 */
export class Cache {
  /** The points below are points of these two shapes wherever they move, which is why a stale cache is harmless. */
  private a: Core | null = null;
  private b: Core | null = null;
  private count = 0;
  /** Three points on A, then three on B, each in its own model space. */
  private readonly points = [Number.NaN, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  private readonly normal = new Vector();

  /** @internal */
  clear(): this {
    this.a = null;
    return this;
  }

  /** @internal Keeps the simplex, or when `apart` only the direction that proved it. */
  save(cso: Cso, simplex: Simplex, apart: boolean): void {
    const { points } = this;
    const { onA, onB } = cso;
    this.a = cso.a;
    this.b = cso.b;
    this.normal.copy(cso.normal);
    this.count = apart ? 0 : Math.min(simplex.count, 3);
    for (let i = 0; i < this.count; i++) {
      const from = i === 0 ? simplex.first : i === 1 ? simplex.second : simplex.third;
      for (let axis = 0; axis < 3; axis++) {
        points[3 * i + axis] = onA[from + axis];
        points[9 + 3 * i + axis] = onB[from + axis];
      }
    }
  }

  /** @internal Sets up GJK's start. Returns false if the cache is new, or was last used for other shapes. */
  restore(cso: Cso, simplex: Simplex): boolean {
    if (this.a !== cso.a || this.b !== cso.b) return false;
    const { count } = this;
    for (let i = 0; i < 3 * count; i += 3) this.restorePoint(cso, i);
    cso.next = 3 * count;
    if (count > 0) simplex.reset(count, 0, 3, 6);
    else cso.direction.copy(this.normal);
    return true;
  }

  private restorePoint({ frame, points, onA, onB }: Cso, i: number): void {
    const saved = this.points;
    for (let axis = i; axis < i + 3; axis++) {
      onA[axis] = saved[axis];
      onB[axis] = saved[9 + axis];
    }
    const x = onB[i];
    const y = onB[i + 1];
    const z = onB[i + 2];
    points[i] = onA[i] - frame.origin.x - (frame.xx * x + frame.xy * y + frame.xz * z);
    points[i + 1] = onA[i + 1] - frame.origin.y - (frame.yx * x + frame.yy * y + frame.yz * z);
    points[i + 2] = onA[i + 2] - frame.origin.z - (frame.zx * x + frame.zy * y + frame.zz * z);
  }
}

/** Makes a warm start for one pair of shapes. */
export function createCache(): Cache {
  return new Cache();
}
