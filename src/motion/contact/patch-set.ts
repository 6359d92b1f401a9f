import { leastTrueDistance, mix, ROUGHLY_ALIKE, thinCrowd } from '../../base/manifolds.ts';
import type { Manifold } from '../../base/types.ts';
import type { Piece } from '../../concave/assembly.ts';
import { Form } from '../../concave/bodies/body.ts';
import type { LeafSide } from '../../concave/pairs/leaf-pairs.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import type { Finding } from '../../shapes/engine.ts';
import { type Patch, toManifold } from './patch.ts';
import { SKEW } from './probe.ts';

/** The cosine of half a degree: patches of two pieces whose normals are this alike are one. */
const ALIKE = 0.99996;
/** Of a body's size: the grid on which a vertex is given its id. */
const GRID = 1e-6;

export type Found = Pick<Finding, 'normal' | 'pointA' | 'distance' | 'partA' | 'partB'>;

interface Entry {
  readonly patch: Patch;
  readonly partA: number;
  readonly partB: number;
  /** Mixed into its ids, to tell them from those of the pair's other manifolds. */
  readonly key: number;
}

/** The patches of two shapes, gathered for one pair of pieces after another. */
export class PatchSet {
  /** Whether the smaller piece, whose corners name the points, is A's. */
  namedByA = true;
  private entries: Entry[] = [];
  /** Where the entries of the present pieces start. */
  private first = 0;
  private a!: Piece;
  private b!: Piece;
  private started = false;
  private frameA = new Frame();
  private frameB = this.frameA;
  private readonly local = new Vector();

  /** That of the deepest spot, or infinity. */
  get distance(): number {
    return this.entries.reduce((least, entry) => Math.min(least, distanceOf(entry)), Number.POSITIVE_INFINITY);
  }

  has(partA: number, partB: number): boolean {
    return this.entries.some((entry) => entry.partA === partA && entry.partB === partB);
  }

  clear(): void {
    this.entries = [];
    this.first = 0;
    this.started = false;
  }

  /** Returns whether these are other pieces than the last. */
  turnTo({ piece: a, frame: frameA }: LeafSide, { piece: b, frame: frameB }: LeafSide): boolean {
    if (this.started && a === this.a && b === this.b) return false;
    this.started = true;
    this.closePieces();
    this.a = a;
    this.b = b;
    this.frameA = frameA;
    this.frameB = frameB;
    this.namedByA = b.body.form === Form.HalfSpace || (a.body.form !== Form.HalfSpace && a.body.size <= b.body.size);
    return true;
  }

  add(patch: Patch): void {
    const { entries, a, b } = this;
    // A spline's triangles are no faces of its own, and the deepest one's normal serves them all.
    const alike = (a.body.refiner ?? b.body.refiner) ? ROUGHLY_ALIKE : ALIKE;
    this.nameVertices(patch);
    for (let i = this.first; i < entries.length; i++) if (join(entries[i].patch, patch, alike)) return;
    const key = mix(mix(a.part, 1), b.part) + (a.core && b.core ? 0 : this.sideOf(patch.normal));
    entries.push({ patch, partA: a.part, partB: b.part, key });
  }

  /** Ends the patches of the present pieces. */
  closePieces(): void {
    const own = this.entries.splice(this.first);
    this.first = this.entries.push(
      ...thinCrowd(own, distanceOf, (kept, { patch }) => join(kept.patch, patch, ROUGHLY_ALIKE)),
    );
  }

  /** `overlap` is that of the deepest two leaves. */
  dropFalseDepths(overlap: number): void {
    const spots = this.entries.flatMap(({ patch }) => patch.spots.concat(patch.deepest ?? []));
    const least = leastTrueDistance(spots, overlap);
    for (const { patch } of this.entries) {
      patch.spots = patch.spots.filter(({ distance }) => distance >= least - patch.slack);
    }
    this.entries = this.entries.filter(({ patch }) => patch.spots.length > 0 || patch.deepest !== null);
  }

  /** Adds the one point of a static query, to the patch that faces its way, unless a patch is as deep already. */
  addFinding({ normal, pointA, distance, partA, partB }: Found): void {
    let nearest: Patch | null = null;
    for (const entry of this.entries) {
      const { patch } = entry;
      if (entry.partA !== partA || entry.partB !== partB) continue;
      if (distanceOf(entry) <= distance + patch.slack) return;
      if (patch.normal.dot(normal) > (nearest?.normal.dot(normal) ?? ROUGHLY_ALIKE)) nearest = patch;
    }
    if (nearest) {
      nearest.deepest = { at: pointA, distance };
      return;
    }
    const spots = [{ at: pointA, distance }];
    const patch = { normal, spots, deepest: null, namedByA: true, names: [], bearing: SKEW, grain: 0, slack: 0 };
    this.entries.push({ patch, partA, partB, key: mix(mix(partA, 1), partB) });
  }

  toManifolds(origin: Vector, margin: number): Manifold[] {
    const used = new Set<number>();
    return this.entries.map(({ patch, partA, partB, key }) => {
      const manifold = toManifold(patch, origin, margin);
      manifold.partA = partA;
      manifold.partB = partB;
      for (const point of manifold.points) {
        point.id = mix(mix(key, 2), point.id);
        while (used.has(point.id)) point.id++;
        used.add(point.id);
      }
      return manifold;
    });
  }

  /** A leaf numbers its corners from 0, so those of a mesh are named by where they are in it. */
  private nameVertices(patch: Patch): void {
    const { body, core, radius } = this.namedByA ? this.a : this.b;
    if (core !== null || patch.namedByA !== this.namedByA) return;
    const { local } = this;
    const cell = GRID * body.size;
    for (const [i, { at }] of patch.names.entries()) {
      local.addScaled(at, patch.normal, this.namedByA ? -radius : radius);
      (this.namedByA ? this.frameA : this.frameB).toLocal(local, local);
      const id = mix(mix(mix(3, Math.round(local.x / cell)), Math.round(local.y / cell)), Math.round(local.z / cell));
      patch.names[i] = { at, id };
    }
  }

  /** Which of six ways a normal faces in the larger piece. The weights move the borders off the usual angles. */
  private sideOf(normal: Vector): number {
    const { x, y, z } = (this.namedByA ? this.frameB : this.frameA).unrotate(normal, this.local);
    const parts = [0.9 * x, 1.3 * y, z, -0.9 * x, -1.3 * y, -z];
    return parts.indexOf(Math.max(...parts));
  }
}

function distanceOf({ patch: { spots, deepest } }: Entry): number {
  return spots.reduce(
    (least, { distance }) => Math.min(least, distance),
    deepest?.distance ?? Number.POSITIVE_INFINITY,
  );
}

/** Adds a patch to another, if their normals' cosine is at least `alike`. */
function join(joined: Patch, patch: Patch, alike: number): boolean {
  const { normal, spots, names } = joined;
  if (normal.dot(patch.normal) < alike) return false;
  for (const spot of patch.spots) spots.push(spot);
  if (patch.deepest && !(joined.deepest && joined.deepest.distance <= patch.deepest.distance)) {
    joined.deepest = patch.deepest;
    normal.copy(patch.normal);
  }
  // A convex piece shows the same corners to every leaf, and a mesh shows new ones.
  if (patch.names[0]?.id !== names[0]?.id) for (const name of patch.names) names.push(name);
  return true;
}
