import { LARGEST } from '../../base/checks.ts';
import type { Check, Clearance } from './check.ts';

/** Finds the check with the least signed distance, best first: the one with the lowest bound is always refined next. */
export class NearestSearch {
  private readonly gaps: Float64Array;
  /** 1 where the gap is already that of the hulls. */
  private readonly hulled: Uint8Array;

  constructor(private readonly checks: readonly Check[]) {
    this.gaps = new Float64Array(checks.length);
    this.hulled = new Uint8Array(checks.length);
  }

  /** Null when nothing is within `maxDistance`. Without `depth`, the first pair in collision will do. */
  run(maxDistance: number, depth: boolean): Clearance | null {
    const { checks, gaps, hulled } = this;
    for (let i = 0; i < checks.length; i++) gaps[i] = checks[i].ballGap(maxDistance);
    hulled.fill(0);
    let best: Clearance | null = null;
    let ceiling = maxDistance;
    let floor = Number.POSITIVE_INFINITY;
    for (let next = lowest(gaps); next >= 0 && gaps[next] <= ceiling; next = lowest(gaps)) {
      if (hulled[next] === 0) {
        hulled[next] = 1;
        gaps[next] = Math.max(gaps[next], checks[next].hullGap(ceiling));
        continue;
      }
      const contact = !depth && gaps[next] <= 0 && checks[next].measure(-LARGEST);
      if (contact) return { ...contact, error: Number.POSITIVE_INFINITY };
      gaps[next] = Number.POSITIVE_INFINITY;
      const found = checks[next].measure(ceiling);
      if (found === null) continue;
      floor = Math.min(floor, found.distance - found.error);
      if (best !== null && found.distance >= best.distance) continue;
      best = found;
      ceiling = found.distance;
    }
    // A pair that lost by less than its own error may truly be the nearest.
    if (best !== null) best.error = Math.max(best.error, best.distance - floor);
    return best;
  }
}

/** The index of the first least value, or -1 when all are Infinity. */
export function lowest(values: Float64Array): number {
  let index = -1;
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < least) {
      least = values[i];
      index = i;
    }
  }
  return index;
}
