import type { Check, Clearance } from './check.ts';

/** As a limit, it sends surfaces straight to their deepest triangles, with no search for a first contact. */
const ANY_DEPTH = -Number.MIN_VALUE;

/** How far a check's bound has been refined. */
const enum Stage {
  Balls,
  Hulls,
  /** It has been measured, if only for an overlap. */
  Shapes,
}

/** Finds the check with the least signed distance, best first: the one with the lowest bound is always refined next. */
export class NearestSearch {
  private readonly gaps: Float64Array;
  private readonly stages: Uint8Array;

  constructor(private readonly checks: readonly Check[]) {
    this.gaps = new Float64Array(checks.length);
    this.stages = new Uint8Array(checks.length);
  }

  /** Null when nothing is within `maxDistance`. Without `depth`, the first pair in collision will do. */
  run(maxDistance: number, depth: boolean): Clearance | null {
    const { checks, gaps, stages } = this;
    for (let i = 0; i < checks.length; i++) gaps[i] = checks[i].ballGap(maxDistance);
    stages.fill(Stage.Balls);
    let best: Clearance | null = null;
    let ceiling = maxDistance;
    let floor = Number.POSITIVE_INFINITY;
    for (let next = lowest(gaps); next >= 0 && gaps[next] <= ceiling; next = lowest(gaps)) {
      if (stages[next] === Stage.Balls) {
        stages[next] = Stage.Hulls;
        gaps[next] = Math.max(gaps[next], checks[next].hullGap(ceiling));
        continue;
      }
      // A gap is dear to measure and loses to any overlap, so it waits until no other pair can be in collision.
      const mayOverlap = stages[next] === Stage.Hulls && gaps[next] <= 0;
      const overlapLimit = depth ? Math.min(ceiling, ANY_DEPTH) : Number.NEGATIVE_INFINITY;
      const found = checks[next].measure(mayOverlap ? overlapLimit : ceiling);
      stages[next] = Stage.Shapes;
      gaps[next] = mayOverlap && found === null ? 0 : Number.POSITIVE_INFINITY;
      if (found === null) continue;
      if (mayOverlap && !depth) return { ...found, error: Number.POSITIVE_INFINITY };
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
