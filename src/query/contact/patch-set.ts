// The patches of two shapes, gathered for one pair of sub-shapes after another. Those that share a normal are merged.

import {
  DEEPEST_MENDED,
  leastTrueDistance,
  MOST_NORMALS,
  mix,
  ROUGHLY_ALIKE,
  thinCrowd,
} from '../../core/manifolds.ts';
import type { Manifold } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import type { ConvexContact } from './convex-contact.ts';
import { ManifoldReducer } from './manifold.ts';
import { Patch } from './patch.ts';
import { Pool } from './points.ts';

/** The cosine of half a degree: patches whose normals are this alike are one. */
const ALIKE = 0.99996;
/** Of a geometry's size: the grid on which a vertex is given its id. */
const GRID = 1e-6;
/** The leaves of one part are visited close together, so a geometry of many parts need look no further back. */
const MOST_OTHER_PARTS = 256;

export class PatchSet {
  readonly reducer = new ManifoldReducer();
  private readonly patches = new Pool(() => new Patch());
  /** Where the patches of the sub-shapes in hand start. */
  private first = 0;
  private alike = ALIKE;
  /** A hash table of the ids that have been given out. */
  private ids = new Int32Array(16);
  private readonly local = new Vector();

  /** That of the deepest point, or infinity. */
  get distance(): number {
    const { items, count } = this.patches;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < count; i++) least = Math.min(least, items[i].lowest.distance);
    return least;
  }

  /** Whether the sub-shapes in hand have any. */
  get hasOwn(): boolean {
    return this.patches.count > this.first;
  }

  clear(): void {
    this.patches.count = 0;
  }

  /** Starts on a pair of sub-shapes. Facets are no faces of the surface, and the deepest one's normal serves them all. */
  open(areFacets: boolean): void {
    this.first = this.patches.count;
    this.alike = areFacets ? ROUGHLY_ALIKE : ALIKE;
  }

  /** Takes the contact's patch. */
  add(contact: ConvexContact, { a, b }: SubShapePair): void {
    const { patch, namedByA, transformA, transformB } = contact;
    const { items, count } = this.patches;
    const { geometry, core, radius } = namedByA ? a : b;
    // A leaf numbers its vertices from 0, so those of a mesh are named by where they are in it.
    for (let i = 0; core === null && patch.namedByA === namedByA && i < patch.vertices.count; i++) {
      const vertex = patch.vertices.items[i];
      this.local.addScaled(vertex.position, patch.normal, namedByA ? -radius : radius);
      const { x, y, z } = (namedByA ? transformA : transformB).inverseTransformPoint(this.local, this.local);
      const cell = GRID * geometry.size;
      vertex.id = mix(mix(mix(3, Math.round(x / cell) | 0), Math.round(y / cell) | 0), Math.round(z / cell) | 0);
    }
    for (let i = count - 1, others = 0; i >= this.first && others < MOST_OTHER_PARTS; i--) {
      if (!hasSameParts(items[i], patch)) others++;
      else if (items[i].normal.dot(patch.normal) >= this.alike) {
        items[i].merge(patch);
        return;
      }
    }
    const side = a.core && b.core ? 0 : sideOf((namedByA ? transformB : transformA).unrotate(patch.normal, this.local));
    this.patches.add().copy(patch).key = side;
  }

  /** Ends the sub-shapes in hand, whose deepest two leaves are as far apart as `leaves` says. */
  close(leaves: { readonly distance: number }): void {
    const { patches, first } = this;
    const { items } = patches;
    let lowest = 0;
    let isOnePart = true;
    for (let i = first; i < patches.count; i++) {
      lowest = Math.min(lowest, items[i].lowest.distance + items[i].slack);
      isOnePart &&= hasSameParts(items[i], items[first]);
    }
    if (lowest < DEEPEST_MENDED * Math.min(leaves.distance, 0)) this.dropFalseDepths(Math.max(-leaves.distance, 0));
    if (isOnePart && patches.count - first > MOST_NORMALS) this.thin();
  }

  /** Adds the one point of a static query, to the patch that faces its way, unless a patch is as deep already. */
  addMeasured(measured: Patch, ofAll: boolean): void {
    const { items, count } = this.patches;
    let nearest: Patch | null = null;
    let cosine = ROUGHLY_ALIKE;
    for (let i = ofAll ? 0 : this.first; i < count; i++) {
      if (!hasSameParts(items[i], measured)) continue;
      if (items[i].lowest.distance <= measured.deepest.distance + items[i].slack) return;
      if (items[i].normal.dot(measured.normal) <= cosine) continue;
      nearest = items[i];
      cosine = nearest.normal.dot(measured.normal);
    }
    if (nearest) nearest.deepest.copy(measured.deepest);
    else this.patches.add().copy(measured).key = 0;
  }

  toManifolds(): Manifold[] {
    const { items, count } = this.patches;
    const manifolds: Manifold[] = new Array(count);
    const slots = 1 << (35 - Math.clz32(count));
    if (this.ids.length < slots) this.ids = new Int32Array(slots);
    this.ids.fill(-1, 0, slots);
    for (let i = 0; i < count; i++) {
      const { partA, partB, key } = items[i];
      manifolds[i] = this.reducer.reduce(items[i]);
      const { points } = manifolds[i];
      const seed = mix(mix(mix(partA, 1), partB) + key, 2);
      for (let j = 0; j < points.length; j++) points[j].id = this.claim(mix(seed, points[j].id), slots - 1);
    }
    return manifolds;
  }

  /** The first id from this one on that is still free. */
  private claim(id: number, mask: number): number {
    const { ids } = this;
    let slot = id & mask;
    for (; ids[slot] >= 0; slot = (slot + 1) & mask) if (ids[slot] === id) return this.claim(id + 1, mask);
    ids[slot] = id;
    return id;
  }

  private dropFalseDepths(overlap: number): void {
    const { patches, first } = this;
    const own = patches.items.slice(first, patches.count);
    const least = leastTrueDistance(
      own.flatMap(({ points, deepest }) => [deepest, ...points.items.slice(0, points.count)]),
      overlap,
    );
    for (let i = patches.count - 1; i >= first; i--) {
      const { points, slack } = patches.items[i];
      for (let j = points.count - 1; j >= 0; j--) if (points.items[j].distance < least - slack) points.remove(j);
      if (patches.items[i].isEmpty) patches.remove(i);
    }
  }

  private thin(): void {
    const { patches, first } = this;
    const merge = (kept: Patch, patch: Patch): boolean => {
      const isAlike = kept.normal.dot(patch.normal) >= ROUGHLY_ALIKE;
      if (isAlike) kept.merge(patch);
      return isAlike;
    };
    const kept = thinCrowd(patches.items.slice(first, patches.count), ({ lowest }) => lowest.distance, merge);
    for (const [i, patch] of kept.entries()) patches.swap(first + i, patches.items.indexOf(patch, first));
    patches.count = first + kept.length;
  }
}

function hasSameParts(one: Patch, other: Patch): boolean {
  return one.partA === other.partA && one.partB === other.partB;
}

/** Which of six ways a normal faces. The weights move the borders off the usual angles. */
function sideOf({ x, y, z }: Vector): number {
  const most = Math.max(Math.abs(0.9 * x), Math.abs(1.3 * y), Math.abs(z));
  if (most === Math.abs(0.9 * x)) return x < 0 ? 3 : 0;
  if (most === Math.abs(1.3 * y)) return y < 0 ? 4 : 1;
  return z < 0 ? 5 : 2;
}
