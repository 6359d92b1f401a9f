// Manifold reduction: from a patch to at most four points that span it, each with an id that lasts.
import type { Manifold } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import { createVec3, writeVector } from '../results.ts';
import type { Patch } from './patch.ts';
import { type ContactPoint, Points } from './points.ts';

/** Of the patch's length: the deepest point takes the place of one this near, rather than stand beside it. */
const NEAR_DEEPEST = 0.1;
/** For the points that are left when every vertex has named one. No hull has so many vertices. */
const SPARE_IDS = 2 ** 29;

export class ManifoldReducer {
  /** Set before `reduce`: where A's origin is, and the greatest distance. */
  readonly origin = new Vector();
  margin = Number.NaN;
  private readonly kept = new Points();
  private readonly u = new Vector();
  private readonly v = new Vector();

  reduce(patch: Patch): Manifold {
    const { kept, u, origin } = this;
    const { normal, lowest, partA, partB } = patch;
    this.keepWidest(patch);
    const replaced = this.makeRoom(patch);
    this.name(patch);
    if (replaced !== null) {
      replaced.position.copy(lowest.position);
      replaced.distance = lowest.distance;
    }
    const { items, count } = kept;
    const points = new Array(count);
    for (let i = 0; i < count; i++) {
      for (let j = i + 1; j < count; j++) if (items[j].id < items[i].id) kept.swap(i, j);
      const { position, id } = items[i];
      const distance = Math.min(items[i].distance, this.margin) + 0;
      const pointA = writeVector(u.add(position, origin), createVec3());
      const pointB = writeVector(u.add(u.addScaled(position, normal, distance), origin), createVec3());
      points[i] = { pointA, pointB, distance, id };
    }
    return { normal: writeVector(normal, createVec3()), partA, partB, points };
  }

  /** Up to four points that span much of the area. Depth has no say, so a shape that rocks keeps the same ones. */
  private keepWidest({ points, normal, tieBreaker, spacing }: Patch): void {
    const { kept, u, v } = this;
    kept.count = 0;
    if (points.count === 0) return;
    const first = kept.add().copy(farthestAlong(points, tieBreaker)).position;
    let second = points.items[0];
    let length = 0;
    for (let i = 0; i < points.count; i++) {
      const apart = u.subtract(points.items[i].position, first).length();
      if (apart <= length) continue;
      length = apart;
      second = points.items[i];
    }
    if (length <= spacing) return;
    kept.add().copy(second);

    // Along the normal crossed with an edge, the farthest point makes the largest triangle with it.
    v.cross(normal, u.subtract(second.position, first));
    const left = farthestAlong(points, v);
    const right = farthestAlong(points, u.negate(v));
    const leftArea = u.subtract(left.position, first).dot(v);
    const rightArea = u.subtract(first, right.position).dot(v);
    if (Math.max(leftArea, rightArea) <= spacing * length) return;
    kept.add().copy(leftArea >= rightArea ? left : right);
    if (leftArea < rightArea) kept.swap(0, 1);

    let fourth: ContactPoint | null = null;
    let most = spacing * length;
    for (let i = 0; i < 3; i++) {
      const from = kept.items[i].position;
      const beyond = farthestAlong(points, v.cross(u.subtract(kept.items[(i + 1) % 3].position, from), normal));
      const area = u.subtract(beyond.position, from).dot(v);
      if (area <= most) continue;
      most = area;
      fourth = beyond;
    }
    if (fourth !== null) kept.add().copy(fourth);
  }

  /** Adds the deepest point if none is as deep, or else returns the one whose place and id it is to take. */
  private makeRoom({ lowest, slack, spacing }: Patch): ContactPoint | null {
    const { kept, u } = this;
    const { items, count } = kept;
    let nearest: ContactPoint | null = null;
    let least = count > 1 ? NEAR_DEEPEST * u.subtract(items[0].position, items[1].position).length() : 0;
    least = count === 4 ? Number.POSITIVE_INFINITY : Math.max(least, spacing);
    for (let i = 0; i < count; i++) {
      if (items[i].distance <= lowest.distance + slack) return null;
      const apart = u.subtract(items[i].position, lowest.position).length();
      if (apart > least) continue;
      least = apart;
      nearest = items[i];
    }
    if (nearest === null) kept.add().copy(lowest);
    return nearest;
  }

  /** Gives each point the id of a vertex of its own, the nearest pairs first. So a clipped vertex hands its id on. */
  private name({ vertices }: Patch): void {
    const { items, count } = this.kept;
    for (let i = 0; i < count; i++) items[i].id = -1;
    for (let round = 0; round < count; round++) {
      let least = Number.POSITIVE_INFINITY;
      let named = 0;
      let id = 0;
      for (let i = 0; i < count; i++) {
        for (let j = 0; items[i].id < 0 && j < vertices.count; j++) {
          const vertex = vertices.items[j];
          const apart = this.u.subtract(items[i].position, vertex.position).length();
          if (apart >= least || this.isTaken(vertex.id)) continue;
          least = apart;
          named = i;
          id = vertex.id;
        }
      }
      if (least < Number.POSITIVE_INFINITY) items[named].id = id;
    }
    for (let i = 0; i < count; i++) if (items[i].id < 0) items[i].id = SPARE_IDS + i;
  }

  private isTaken(id: number): boolean {
    for (let i = 0; i < this.kept.count; i++) if (this.kept.items[i].id === id) return true;
    return false;
  }
}

function farthestAlong({ items, count }: Points, direction: Vector): ContactPoint {
  let farthest = items[0];
  for (let i = 1; i < count; i++) {
    if (items[i].position.dot(direction) > farthest.position.dot(direction)) farthest = items[i];
  }
  return farthest;
}
