// Decides which way each face of a welded mesh should be wound, so that the winding number is positive in all that the
// faces enclose.
//
// 1. Faces that meet in pairs form patches, each wound consistently by a flood fill.
// 2. A patch that does not close by itself faces the side from which more rays escape (Takayama, Jacobson, Kavan and
//    Sorkine-Hornung 2014). Patches that share edges are then turned or cancelled until those edges balance.
// 3. A closed shell faces outward, unless it lies within the solid and so is a cavity.

import { buildTree } from '../../bvh/build.ts';
import { type Bvh, ObbTree } from '../../bvh/obb-tree.ts';
import { treeSplitter } from '../../bvh/splitters.ts';
import { Traversal } from '../../bvh/traversal.ts';
import { numberEdges } from '../../math/mesh/edges.ts';
import type { Faces } from '../../math/mesh/faces.ts';
import { NO_VOLUME } from '../../math/mesh/topology.ts';
import { mix } from '../../math/mesh/weld.ts';
import { Triangle } from '../../math/triangle.ts';
import { WatertightRay } from '../../math/triangle-ray.ts';
import { Vector } from '../../math/vector.ts';
import { triangleBoxes } from '../triangle-mesh.ts';

/** The points sampled on one patch or shell, and on all of them together. */
const MOST_SAMPLES = 24;
const SAMPLE_BUDGET = 32_768;
/** What the winding as given counts for, against rays that all agree. */
const TRUST = 0.4;
/** A shell whose agreement is over this, with three quarters of its area wound one way, was meant to face that way. */
const CLEARLY = 0.5;
const MOST_BALANCING_PASSES = 8;

interface Patch {
  readonly faces: number[];
  /** For each edge where it ends: its sides that run with the edge, less those against it. */
  readonly border: Map<number, number>;
  /** 1 to keep the flood fill's winding, -1 to reverse it, and 0 where it bounds nothing. */
  weight: number;
}

/**
 * How many times each face counts as it is wound: negative to reverse it, and 0 for a sheet that bounds nothing. Rays
 * start `offset` away from their faces.
 */
export function orient(vertices: Float64Array, faces: Faces, offset: number): Int32Array {
  return new Orienter(vertices, faces, offset).run();
}

class Orienter {
  private readonly corners: Uint32Array;
  /** Each face's copies as it is wound, less those reversed. */
  private readonly given: Int32Array;
  private readonly weights: Int32Array;
  /** Each side's edge, and for each edge how many sides it has. */
  private readonly edges: Int32Array;
  private readonly uses: Uint32Array;
  private samples = MOST_SAMPLES;
  private bvh: Bvh | null = null;
  private seed = 1;
  private readonly traversal = new Traversal();
  private readonly ray = new WatertightRay();
  private readonly triangle = new Triangle();

  constructor(
    private readonly vertices: Float64Array,
    { corners, alike, reversed }: Faces,
    private readonly offset: number,
  ) {
    this.corners = corners;
    this.given = Int32Array.from(alike, (count, face) => count - reversed[face]);
    this.weights = new Int32Array(alike.length);
    this.edges = numberEdges(corners);
    this.uses = new Uint32Array(corners.length);
    for (const edge of this.edges) this.uses[edge]++;
  }

  run(): Int32Array {
    const patches = this.findPatches();
    this.samples = Math.min(MOST_SAMPLES, Math.floor(SAMPLE_BUDGET / patches.length));
    const shells = groupPatches(patches).flatMap((group) => {
      if (group[0].border.size > 0) this.orientOpenPatches(group);
      const faces = group.flatMap((patch) => patch.faces);
      return this.isClosed(faces, this.weights) ? [faces] : [];
    });
    this.orientShells(shells);
    return this.weights;
  }

  /** Sets every weight to 1 or -1. */
  private findPatches(): Patch[] {
    const { edges, uses, weights } = this;
    const lastSides = new Int32Array(edges.length);
    for (let side = 0; side < edges.length; side++) lastSides[edges[side]] = side;
    const patches: Patch[] = [];
    for (let first = 0; first < weights.length; first++) {
      if (weights[first] !== 0) continue;
      const [faces, border] = [[first], new Map<number, number>()];
      weights[first] = 1;
      for (const face of faces) {
        for (let side = 3 * face; side < 3 * face + 3; side++) {
          const edge = edges[side];
          const run = weights[face] * this.runOf(side);
          const twin = side === edge ? lastSides[edge] : edge;
          const other = Math.floor(twin / 3);
          if (uses[edge] !== 2) addTo(border, edge, run);
          else if (weights[other] === 0) {
            weights[other] = -run * this.runOf(twin);
            faces.push(other);
          }
        }
      }
      patches.push({ faces, border, weight: 1 });
    }
    return patches;
  }

  private orientOpenPatches(group: Patch[]): void {
    const { given, weights } = this;
    const all = group.flatMap(({ faces }) => faces);
    // Sound shells that share edges or faces need no mending, unless a two-sided wall is all that hides some space.
    const isSound =
      this.isClosed(all, given) &&
      this.volumeOf(all, given) !== 0 &&
      group.every(({ faces }) => faces.some((face) => given[face] !== 0) || this.exposureOf(faces) === 0);
    if (isSound) {
      for (const face of all) weights[face] = given[face];
      return;
    }
    for (const patch of group)
      patch.weight = this.exposureOf(patch.faces) + TRUST * this.agreementOf(patch.faces) < 0 ? -1 : 1;
    this.balance(group);
    for (const { faces, weight } of group) for (const face of faces) weights[face] *= weight;
  }

  /** Gives each patch in turn the weight that best cancels the others at the edges that they share. */
  private balance(group: Patch[]): void {
    const excess = new Map<number, number>();
    const add = ({ border }: Patch, times: number): void => {
      for (const [edge, run] of border) addTo(excess, edge, times * run);
    };
    const imbalance = ({ border }: Patch, weight: number): number => {
      let sum = 0;
      for (const [edge, run] of border)
        if (this.uses[edge] > 1) sum += Math.abs((excess.get(edge) ?? 0) + weight * run);
      return sum;
    };
    for (const patch of group) add(patch, patch.weight);
    // Small patches yield first, and the largest never does: cancelling them all would balance every edge.
    const inOrder = group.toSorted((a, b) => a.faces.length - b.faces.length).slice(0, -1);
    for (let pass = 0, changed = true; pass < MOST_BALANCING_PASSES && changed; pass++) {
      changed = false;
      for (const patch of inOrder) {
        const before = patch.weight;
        add(patch, -before);
        for (const weight of [1, -1, 0])
          if (imbalance(patch, weight) < imbalance(patch, patch.weight)) patch.weight = weight;
        add(patch, patch.weight);
        changed ||= patch.weight !== before;
      }
    }
  }

  /** Goes from the largest to the smallest, so that whatever holds a shell is settled before it. */
  private orientShells(closed: number[][]): void {
    const { weights } = this;
    const shells = closed
      .map((faces) => ({ faces, volume: this.volumeOf(faces, weights) }))
      .sort((a, b) => Math.abs(b.volume) - Math.abs(a.volume));
    const settled = weights.slice();
    // Marks the shells that were given inside out, in which a cavity is wound outward.
    const inverted = new Int32Array(weights.length);
    let anyInverted = false;
    for (const { faces } of shells) for (const face of faces) settled[face] = 0;
    for (const { faces, volume } of shells) {
      for (const face of faces) weights[face] *= Math.sign(volume);
      const agreement = this.agreementOf(faces);
      const isLone = faces.length === weights.length;
      const mayBeCavity: boolean = agreement <= CLEARLY || (anyInverted && this.liesWithin(faces, inverted));
      const isCavity: boolean = !isLone && volume !== 0 && mayBeCavity && this.liesWithin(faces, settled);
      const isInverted: boolean = (isCavity ? -agreement : agreement) < 0;
      anyInverted ||= isInverted;
      for (const face of faces) {
        settled[face] = weights[face] *= isCavity ? -1 : 1;
        if (isInverted) inverted[face] = weights[face];
      }
    }
  }

  /** 1 if a side runs the way of its edge's first side, and otherwise -1. */
  private runOf(side: number): number {
    return this.corners[side] === this.corners[this.edges[side]] ? 1 : -1;
  }

  private isClosed(faces: number[], weights: Int32Array): boolean {
    const excess = new Map<number, number>();
    for (const face of faces) {
      for (let side = 3 * face; side < 3 * face + 3; side++)
        addTo(excess, this.edges[side], weights[face] * this.runOf(side));
    }
    return excess.size === 0;
  }

  private volumeOf(faces: number[], weights: Int32Array): number {
    const apex = new Vector().copy(this.load(faces[0]).a);
    let [sum, terms] = [0, 0];
    for (const face of faces) {
      const { a, b, c } = this.load(face);
      b.cross(b.subtract(b, a), c.subtract(c, a));
      sum += weights[face] * a.subtract(a, apex).dot(b);
      terms += a.length() * b.length();
    }
    return Math.abs(sum) > NO_VOLUME * terms ? sum / 6 : 0;
  }

  /** By area: 1 if faces were all given as they are now weighted, and -1 if all the other way. */
  private agreementOf(faces: number[]): number {
    let [sum, total] = [0, 0];
    for (const face of faces) {
      const { a, b, c } = this.load(face);
      const area = Math.abs(this.weights[face]) * b.cross(b.subtract(b, a), c.subtract(c, a)).length();
      sum += area * Math.sign(this.given[face] * this.weights[face]);
      total += area;
    }
    return total > 0 ? sum / total : 0;
  }

  /** Nearly 1 if rays escape only from the front of faces, and nearly -1 if only from behind. */
  private exposureOf(faces: number[]): number {
    let [sum, total] = [0, 1];
    for (let i = 0; i < this.samples; i++) {
      for (const side of [1, -1]) {
        if (!this.aim(faces, i / this.samples, side) || this.nextCrossing()) continue;
        sum += side;
        total++;
      }
    }
    return sum / total;
  }

  /** Whether the space in front of faces is inside what some weights enclose. */
  private liesWithin(faces: number[], weights: Int32Array): boolean {
    const isInside = (share: number): boolean => {
      if (!this.aim(faces, share, 1)) return true;
      let winding = 0;
      while (this.nextCrossing()) winding += weights[this.traversal.leaf] * (this.ray.leaving ? 1 : -1);
      return winding > 0;
    };
    const count = Math.max(this.samples, 1);
    // One ray may leave by a hole.
    for (let i = 0; i < count; i++) if (!isInside(i / count) && !isInside(i / count)) return false;
    return true;
  }

  /** Starts a random ray away from one side of the face that is some share of the way through a list, if it has sides. */
  private aim(faces: number[], share: number, side: number): boolean {
    const { traversal, ray, vertices, corners } = this;
    const face = faces[Math.floor(share * faces.length)];
    const triangle = this.load(face);
    const { a, b, c, normal } = triangle;
    triangle.prepare();
    if (!triangle.hasArea || this.weights[face] === 0) return false;
    normal.scale(normal, side * Math.sign(this.weights[face]));
    const [u, v] = [this.random(), this.random()].sort((x, y) => x - y);
    a.scale(a, u)
      .addScaled(a, b, v - u)
      .addScaled(a, c, 1 - v)
      .addScaled(a, normal, this.offset);
    b.set(this.random() - 0.5, this.random() - 0.5, this.random() - 0.5).normalize();
    if (b.dot(normal) < 0) b.negate(b);
    this.bvh ??= new ObbTree(treeSplitter(buildTree(triangleBoxes(vertices, corners), 3), () => false));
    traversal.cutoff = Number.POSITIVE_INFINITY;
    traversal.alongRay(this.bvh, a, b);
    ray.slack = 0;
    ray.aim(a, b);
    return true;
  }

  private nextCrossing(): boolean {
    const { traversal, ray } = this;
    while (traversal.next()) if (ray.hits(this.load(traversal.leaf)) && ray.distance > 0) return true;
    return false;
  }

  private load(face: number): Triangle {
    const { triangle, vertices, corners } = this;
    for (let i = 0; i < 3; i++) triangle.corners[i].load(vertices, 3 * corners[3 * face + i]);
    return triangle;
  }

  /** From 0 to 1, and the same series for every mesh. */
  private random(): number {
    return (mix(mix(0, this.seed++), 0) >>> 0) / 2 ** 32;
  }
}

/** Keeps no entry of 0. */
function addTo(counts: Map<number, number>, key: number, amount: number): void {
  const sum = (counts.get(key) ?? 0) + amount;
  if (sum === 0) counts.delete(key);
  else counts.set(key, sum);
}

/** Gathers the patches whose borders meet. */
function groupPatches(patches: Patch[]): Patch[][] {
  const byEdge = new Map<number, Patch[]>();
  for (const patch of patches) {
    for (const edge of patch.border.keys()) if (!byEdge.get(edge)?.push(patch)) byEdge.set(edge, [patch]);
  }
  const left = new Set(patches);
  return patches.flatMap((first) => {
    if (!left.delete(first)) return [];
    const group = [first];
    for (const { border } of group) {
      for (const edge of border.keys()) {
        for (const patch of byEdge.get(edge) ?? []) if (left.delete(patch)) group.push(patch);
        byEdge.delete(edge);
      }
    }
    return [group];
  });
}
