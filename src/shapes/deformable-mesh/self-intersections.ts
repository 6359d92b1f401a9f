import { createBroadPhase } from '../../broadphase/broad-phase.ts';
import type { BoxTree } from '../../bvh/tree.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { measureBounds } from '../../geometry/geometry.ts';
import { type MeshParts, triangleBoxes } from '../../geometry/triangle-mesh.ts';
import { SEAM } from '../../math/mesh/topology.ts';
import { Triangle } from '../../math/triangle.ts';
import { TrianglePair } from '../../math/triangle-pair.ts';
import { Vector } from '../../math/vector.ts';

/** Whether two vertices are one, as they are on either side of a seam. */
export function coincide(vertices: Float64Array, u: number, v: number, seam: number): boolean {
  for (let axis = 0; axis < 3 && u !== v; axis++) {
    if (Math.abs(vertices[3 * u + axis] - vertices[3 * v + axis]) > seam) return false;
  }
  return true;
}

export function seamOf({ bounds }: BoxTree): number {
  return SEAM * measureBounds(bounds)[0];
}

/** The pairs of boxes within `reach` of each other. It grows the boxes. */
export function nearPairs(boxes: Float64Array, reach: number): Uint32Array {
  for (let at = 3; at < boxes.length; at += 6) for (let i = at; i < at + 3; i++) boxes[i] += reach;
  return createBroadPhase('sweep').findPairs(boxes);
}

class Crossings {
  private readonly a = new Triangle();
  private readonly b = new Triangle();
  private readonly edge = new Triangle();
  private readonly across = new Vector();
  private readonly pair = new TrianglePair();
  private readonly seam: number;

  constructor(
    private readonly parts: MeshParts,
    roundOff: number,
  ) {
    this.seam = seamOf(parts.tree);
    this.pair.cutoff = roundOff;
  }

  /** Whether two triangles have a point in common, other than a corner or an edge that they share. */
  test(first: number, second: number): boolean {
    const { a, b, pair } = this;
    const { vertices, indices } = this.parts;
    let [shared, sumA, sumB] = [0, 0, 0];
    for (let i = 0; i < 3; i++) {
      a.corners[i].load(vertices, 3 * indices[3 * first + i]);
      b.corners[i].load(vertices, 3 * indices[3 * second + i]);
      for (let j = 0; j < 3; j++) {
        if (!coincide(vertices, indices[3 * first + i], indices[3 * second + j], this.seam)) continue;
        shared++;
        sumA += i;
        sumB += j;
      }
    }
    if (shared === 0) return pair.measure(a, b);
    // A triangle that has shrunk to an edge is all shared with its neighbours.
    if (this.isCollapsed(first) || this.isCollapsed(second)) return false;
    a.prepare();
    b.prepare();
    if (!a.hasArea || !b.hasArea) return false;
    if (shared === 1) return this.meetsOpposite(a, b, sumB) || this.meetsOpposite(b, a, sumA);
    return shared > 2 || this.foldsFlat(3 - sumA, b.corners[3 - sumB]);
  }

  private isCollapsed(triangle: number): boolean {
    const { vertices, indices } = this.parts;
    for (let i = 0, at = 3 * triangle; i < 3; i++) {
      if (coincide(vertices, indices[at + i], indices[at + ((i + 1) % 3)], this.seam)) return true;
    }
    return false;
  }

  /** What two triangles have in common runs from their shared corner to the edge across from it in one of them. */
  private meetsOpposite(face: Triangle, { corners }: Triangle, corner: number): boolean {
    const { edge, pair } = this;
    edge.a.copy(corners[(corner + 1) % 3]);
    edge.b.copy(edge.c.copy(corners[(corner + 2) % 3]));
    return pair.measure(face, edge);
  }

  /** Whether a point is in the plane of A, on the same side of an edge as the corner across from that edge. */
  private foldsFlat(corner: number, point: Vector): boolean {
    const { a, across, edge } = this;
    const start = a.corners[(corner + 1) % 3];
    across.cross(across.subtract(a.corners[(corner + 2) % 3], start), edge.a.subtract(point, start));
    return Math.abs(a.height(point)) <= this.pair.cutoff && across.dot(a.normal) > 0;
  }
}

export function findCrossings(parts: MeshParts): [number, number][] {
  const roundOff = ROUND_OFF * measureBounds(parts.tree.bounds)[1];
  const crossings = new Crossings(parts, roundOff);
  const near = nearPairs(triangleBoxes(parts.vertices, parts.indices), roundOff);
  const found: [number, number][] = [];
  for (let i = 0; i < near.length; i += 2) if (crossings.test(near[i], near[i + 1])) found.push([near[i], near[i + 1]]);
  return found.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
}
