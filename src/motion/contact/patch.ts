// From any number of spots that share a normal to a manifold of at most four named points.
import type { Manifold, ManifoldPoint } from '../../base/types.ts';
import { Vector } from '../../math/vector.ts';
import { createVec3, writeVector } from '../../queries/results.ts';
import type { Spot } from './clip.ts';
import type { Corner } from './feature.ts';

/** Of the patch's length: the deepest spot takes the place of one this near, rather than stand beside it. */
const NEAR_DEEPEST = 0.1;
/** For the points that are left when every corner has named one. No hull has so many corners. */
const SPARE_IDS = 2 ** 30;

/** A patch of contact, in the world's axes about A's origin. */
export interface Patch {
  readonly normal: Vector;
  spots: Spot[];
  /** The solver's own answer, which the spots of a curved or crossing contact may lack. */
  deepest: Spot | null;
  /** The corners that the points are named after, and whose they are. */
  readonly namedByA: boolean;
  readonly names: Corner[];
  /** A direction that is fixed in the shape of those corners. */
  readonly bearing: Vector;
  /** Spots that are nearer than this are one. */
  readonly grain: number;
  /** Depths that differ by no more than this are the same. */
  readonly slack: number;
}

// No user code runs in here, so this memory needs no nesting.
const u = /* @__PURE__ */ new Vector();
const v = /* @__PURE__ */ new Vector();

const between = (a: { at: Vector }, b: { at: Vector }): number => u.subtract(a.at, b.at).length();

function best<T>(items: readonly T[], score: (item: T) => number): T {
  let chosen = items[0];
  let most = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const value = score(item);
    if (value <= most) continue;
    most = value;
    chosen = item;
  }
  return chosen;
}

/** Up to four spots that span much of the area. Depth has no say, so a shape that rocks keeps the same ones. */
function widest({ spots, normal, bearing, grain }: Patch): Spot[] {
  if (spots.length < 2) return [...spots];
  const first = best(spots, ({ at }) => at.dot(bearing));
  const second = best(spots, (spot) => between(spot, first));
  const length = between(first, second);
  if (length <= grain) return [first];
  const area = (a: Spot, b: Spot, c: Spot): number =>
    u.cross(u.subtract(b.at, a.at), v.subtract(c.at, a.at)).dot(normal);
  const third = best(spots, (spot) => Math.abs(area(first, second, spot)));
  const turn = area(first, second, third);
  if (Math.abs(turn) <= grain * length) return [first, second];
  const [a, b] = turn > 0 ? [first, second] : [second, first];
  const gain = (spot: Spot): number => -Math.min(area(a, b, spot), area(b, third, spot), area(third, a, spot));
  const fourth = best(spots, gain);
  return gain(fourth) > grain * length ? [first, second, third, fourth] : [first, second, third];
}

/** Gives each spot the id of a corner of its own, the nearest pairs first. So a clipped corner hands its id on. */
function name(spots: readonly Spot[], names: readonly Corner[]): number[] {
  const ids = spots.map((_, i) => SPARE_IDS + i);
  for (let round = 0; round < spots.length; round++) {
    let least = Number.POSITIVE_INFINITY;
    let [spot, id] = [-1, 0];
    for (let i = 0; i < spots.length; i++) {
      if (ids[i] < SPARE_IDS) continue;
      for (const corner of names) {
        const apart = between(spots[i], corner);
        if (apart >= least || ids.includes(corner.id)) continue;
        least = apart;
        spot = i;
        id = corner.id;
      }
    }
    if (spot >= 0) ids[spot] = id;
  }
  return ids;
}

/** `origin` is A's. */
export function toManifold(patch: Patch, origin: Vector, margin: number): Manifold {
  const { normal, names, slack, deepest: solved } = patch;
  const spots = widest(patch);
  const deepest = best(solved ? [...patch.spots, solved] : patch.spots, ({ distance }) => -distance);
  let replaced = -1;
  if (!spots.some(({ distance }) => distance <= deepest.distance + slack)) {
    const nearest = best(spots, (spot) => -between(spot, deepest));
    const near = Math.max(spots.length > 1 ? NEAR_DEEPEST * between(spots[0], spots[1]) : 0, patch.grain);
    const crowded = spots.length === 4 || (spots.length > 0 && between(nearest, deepest) <= near);
    if (crowded) replaced = spots.indexOf(nearest);
    else spots.push(deepest);
  }
  const ids = name(spots, names);
  if (replaced >= 0) spots[replaced] = deepest;

  const points = spots.map(({ at, distance: measured }, i): ManifoldPoint => {
    const distance = Math.min(measured, margin) + 0;
    const pointA = writeVector(u.add(at, origin), createVec3());
    const pointB = writeVector(u.add(u.addScaled(at, normal, distance), origin), createVec3());
    return { pointA, pointB, distance, id: ids[i] };
  });
  return {
    normal: writeVector(normal, createVec3()),
    partA: -1,
    partB: -1,
    points: points.sort((a, b) => a.id - b.id),
  };
}
