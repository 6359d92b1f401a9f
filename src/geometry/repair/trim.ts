// Where the shells of a solid overlap or abut, this finds the parts of their triangles that are not buried. Each
// triangle is cut by a binary space partition along the lines where other shells meet it (Thibault and Naylor 1987).
// A part then lies wholly in or out of those shells, so one point of it tells which.

import { overlap } from '../../broadphase/boxes.ts';
import { NodeField } from '../../bvh/tree.ts';
import { Triangle } from '../../math/triangle.ts';
import { TrianglePair } from '../../math/triangle-pair.ts';
import { Vector } from '../../math/vector.ts';
import { Plane } from '../cell.ts';
import type { MeshGeometry } from '../triangle-mesh.ts';
import type { Burial } from '../triangles.ts';

/** The most triangles of other patches that one may meet. Its partition can take the square of that in time. */
const MOST_CUTS = 4096;

/** A direction that lies in no common plane. */
export const SLANT = /* @__PURE__ */ new Vector(0.5273, 0.6511, 0.5456);

/** A convex polygon, or with two points a segment. */
type Polygon = Vector[];

const enum State {
  Unknown,
  /** No other patch meets these two, so they are as their neighbours are. */
  Exposed,
  Buried,
  /** Another patch meets these two. */
  Touched,
  Trimmed,
}

export interface Trimmed {
  /** Three vertices a triangle, wound outward. */
  readonly vertices: Float64Array;
  /** For each triangle, the leaf that it is all or part of. */
  readonly sources: Uint32Array;
  /** False if a triangle was too intricate to cut, so that buried parts may remain. */
  readonly isComplete: boolean;
}

/** Works on each triangle when it is first asked about. */
export class Trimmer {
  private readonly states: Uint8Array;
  private readonly burials = new Map<number, Burial>();
  /** For each node of the tree, the patch of all its triangles, or -1 for several. */
  private readonly common: Int32Array;
  /** These were too intricate to cut. They pass for buried, but stay in the boundary. */
  private readonly intricate = new Set<number>();
  private readonly face = new Triangle();
  private readonly other = new Triangle();
  /** That of `face` is grown by the tolerance. */
  private readonly faceBox = new Float64Array(6);
  private readonly otherBox = new Float64Array(6);
  private readonly near = new TrianglePair();

  /** `patches` numbers the triangles so that those with one number do not cross. Faces within `tolerance` abut. */
  constructor(
    private readonly solid: MeshGeometry,
    private readonly patches: Int32Array,
    private readonly tolerance: number,
  ) {
    const { nodes, order } = solid.tree;
    const common = new Int32Array(nodes.length / NodeField.Count);
    for (let node = common.length - 1; node >= 0; node--) {
      const link = node * NodeField.Count;
      const second = nodes[link + NodeField.Second];
      common[node] = patches[order[nodes[link + NodeField.Start]]];
      if (second > 0 && !(common[node + 1] === common[node] && common[second] === common[node])) common[node] = -1;
      for (let i = nodes[link + NodeField.Start]; second === 0 && i < nodes[link + NodeField.End]; i++) {
        if (patches[order[i]] !== common[node]) common[node] = -1;
      }
    }
    this.common = common;
    this.states = new Uint8Array(solid.triangleCount);
    this.near.cutoff = tolerance;
  }

  burial(leaf: number): Burial | null {
    const { states, face } = this;
    states[leaf] ||= this.classify(leaf);
    if (states[leaf] !== State.Buried) return states[leaf] === State.Trimmed ? (this.burials.get(leaf) ?? null) : null;
    this.solid.triangle(leaf, face);
    return { exposed: toTriangles([]), buried: toTriangles([face.corners]) };
  }

  trimAll(): Trimmed {
    const { solid, face } = this;
    const [vertices, sources]: number[][] = [[], []];
    for (let leaf = 0; leaf < solid.triangleCount; leaf++) {
      const exposed = this.burial(leaf)?.exposed;
      solid.triangle(leaf, face);
      if (exposed && !this.intricate.has(leaf)) for (const coordinate of exposed) vertices.push(coordinate);
      else for (const { x, y, z } of face.corners) vertices.push(x, y, z);
      while (9 * sources.length < vertices.length) sources.push(leaf);
    }
    return {
      vertices: Float64Array.from(vertices),
      sources: Uint32Array.from(sources),
      isComplete: this.intricate.size === 0,
    };
  }

  private classify(leaf: number): State {
    const { solid, face, patches, states } = this;
    solid.triangle(leaf, face);
    face.prepare();
    const cuts: Polygon[] = [];
    boxOf(face, this.tolerance, this.faceBox);
    if (face.hasArea) this.findCuts(0, patches[leaf], cuts);
    if (cuts.length === 0 && face.hasArea) {
      for (let side = 0; side < 3; side++) {
        const next = solid.neighbour(leaf, side);
        if (patches[next] === patches[leaf] && (states[next] === State.Exposed || states[next] === State.Buried))
          return states[next];
      }
      return this.isBuried(face.corners) ? State.Buried : State.Exposed;
    }
    if (cuts.length > MOST_CUTS) {
      this.intricate.add(leaf);
      this.burials.set(leaf, { exposed: toTriangles([]), buried: toTriangles([face.corners]) });
      return State.Trimmed;
    }
    const [exposed, buried]: Polygon[][] = [[], []];
    for (const part of partition(face.corners, cuts, face.normal, this.tolerance))
      (this.isBuried(part) ? buried : exposed).push(part);
    if (buried.length === 0) return State.Touched;
    this.burials.set(leaf, { exposed: toTriangles(exposed), buried: toTriangles(buried) });
    return State.Trimmed;
  }

  /** Whether a part of `face` has the solid on both sides. */
  private isBuried(polygon: Polygon): boolean {
    const point = new Vector();
    return [2, -2].every((side) => {
      point.scale(this.face.hasArea ? this.face.normal : SLANT, side * this.tolerance);
      for (const corner of polygon) point.addScaled(point, corner, 1 / polygon.length);
      return this.solid.contains(point);
    });
  }

  /** Adds the segments along which a node's triangles, other than those of a patch, meet `face`. */
  private findCuts(node: number, patch: number, cuts: Polygon[]): void {
    const { solid, faceBox, otherBox } = this;
    const { nodes, bounds, order } = solid.tree;
    if (this.common[node] === patch || cuts.length > MOST_CUTS || !overlap(faceBox, 0, bounds, node)) return;
    const link = node * NodeField.Count;
    const second = nodes[link + NodeField.Second];
    if (second > 0) {
      this.findCuts(node + 1, patch, cuts);
      this.findCuts(second, patch, cuts);
      return;
    }
    for (let i = nodes[link + NodeField.Start]; i < nodes[link + NodeField.End]; i++) {
      if (this.patches[order[i]] === patch) continue;
      solid.triangle(order[i], this.other);
      if (overlap(faceBox, 0, boxOf(this.other, 0, otherBox), 0)) this.addCut(cuts);
    }
  }

  /** Adds the segment along which `other` meets `face`, if there is one. */
  private addCut(cuts: Polygon[]): void {
    const { face, other, tolerance } = this;
    if (!this.near.measure(face, other)) return;
    const plane = new Plane();
    plane.normal.copy(face.normal);
    // A face in the same plane needs no cut of its own: it ends where one that leaves the plane begins.
    let segment = split(other.corners, plane.through(face.a), tolerance).on;
    for (let side = 0; side < 3 && segment.length === 2; side++) {
      const wall = planeAlong(face.corners[side], face.corners[(side + 1) % 3], face.normal);
      const { behind, on } = split(segment, wall, tolerance);
      segment = behind.length > 0 ? behind : on;
    }
    if (segment.length === 2) cuts.push(segment.map((end) => new Vector().copy(end)));
  }
}

function boxOf({ a, b, c }: Triangle, padding: number, out: Float64Array): Float64Array {
  out[0] = Math.min(a.x, b.x, c.x) - padding;
  out[1] = Math.min(a.y, b.y, c.y) - padding;
  out[2] = Math.min(a.z, b.z, c.z) - padding;
  out[3] = Math.max(a.x, b.x, c.x) + padding;
  out[4] = Math.max(a.y, b.y, c.y) + padding;
  out[5] = Math.max(a.z, b.z, c.z) + padding;
  return out;
}

/** Convex polygons as triangles of nine numbers each. */
function toTriangles(polygons: Polygon[]): Float64Array {
  const corners = polygons.flatMap((polygon) =>
    polygon.slice(2).flatMap((last, i) => [polygon[0], polygon[i + 1], last]),
  );
  return Float64Array.from(corners.flatMap((corner) => corner.toTuple()));
}

/** Convex parts of a polygon, none of which any of the segments in its plane runs through. */
function partition(whole: Polygon, cuts: Polygon[], normal: Vector, tolerance: number): Polygon[] {
  const parts: Polygon[] = [];
  const pending = [[whole, cuts] as const];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [polygon, segments] = next;
    if (polygon.length < 3) continue;
    if (segments.length === 0) {
      parts.push(polygon);
      continue;
    }
    const middle = segments.length >> 1;
    const plane = planeAlong(segments[middle][0], segments[middle][1], normal);
    const halves = split(polygon, plane, tolerance);
    const rest = segments.filter((_, i) => i !== middle).map((segment) => split(segment, plane, tolerance));
    if (halves.behind.length + halves.ahead.length === 0) pending.push([polygon, segments.toSpliced(middle, 1)]);
    for (const side of ['behind', 'ahead'] as const) {
      pending.push([halves[side], rest.map((segment) => segment[side]).filter(({ length }) => length === 2)]);
    }
  }
  return parts;
}

/** Upright on a face with this normal, and with the left of the line behind it. */
function planeAlong(from: Vector, to: Vector, normal: Vector): Plane {
  const plane = new Plane();
  plane.normal.cross(plane.normal.subtract(to, from), normal).normalize();
  return plane.through(from);
}

/** The parts of a polygon to each side of a plane, and its points on it. A side that it only touches gets nothing. */
function split(
  polygon: Polygon,
  { normal, offset }: Plane,
  tolerance: number,
): Record<'behind' | 'on' | 'ahead', Polygon> {
  const heights = polygon.map((point) => point.dot(normal) - offset).map((h) => (Math.abs(h) > tolerance ? h : 0));
  const [behind, on, ahead]: Polygon[] = [[], [], []];
  for (const [i, point] of polygon.entries()) {
    if (heights[i] <= 0) behind.push(point);
    if (heights[i] >= 0) ahead.push(point);
    if (heights[i] === 0) on.push(point);
    const j = (i + 1) % polygon.length;
    if (heights[i] * heights[j] >= 0 || (polygon.length === 2 && i === 1)) continue;
    const crossing = new Vector().subtract(polygon[j], point);
    crossing.addScaled(point, crossing, heights[i] / (heights[i] - heights[j]));
    for (const part of [behind, on, ahead]) part.push(crossing);
  }
  return { behind: behind.length > on.length ? behind : [], on, ahead: ahead.length > on.length ? ahead : [] };
}
