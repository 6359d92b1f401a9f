// The generalised winding number (Jacobson, Kavan and Sorkine-Hornung 2013): 1 inside a closed surface, 0 outside,
// and changing smoothly across holes. Far-away clusters count as dipoles (Barill and others, 2018), so that unlike a
// mesh's own exact test, it stays logarithmic however cracked the surface is.
import { MAX_TREE_DEPTH, NodeField } from '../../bvh/tree.ts';
import { atan2, square } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { areaVector, type Polygon } from '../geometry/polygon.ts';
import type { Surface } from './surface.ts';

/** A cluster is far away from this many of its radii. */
const FAR = 2;

/** A node's centre of area, its area vector, its area, and the squared distance from which it is far away. */
const enum Dipole {
  Centre = 0,
  Normal = 3,
  Area = 6,
  Far = 7,
  Size = 8,
}

export class Winding {
  private readonly dipoles: Float64Array;
  private readonly stack = new Int32Array(MAX_TREE_DEPTH + 2);

  constructor(readonly surface: Surface) {
    const { nodes, bounds } = surface.tree;
    const count = nodes.length / NodeField.Count;
    const dipoles = new Float64Array(count * Dipole.Size);
    this.dipoles = dipoles;
    for (let node = count - 1; node >= 0; node--) this.sum(node);
    for (let node = 0, at = 0; node < count; node++, at += Dipole.Size) {
      for (let axis = 0; axis < 3; axis++) {
        const [low, high] = [bounds[6 * node + axis], bounds[6 * node + axis + 3]];
        const centre = dipoles[at + Dipole.Area] > 0 ? dipoles[at + axis] / dipoles[at + Dipole.Area] : low;
        dipoles[at + axis] = centre;
        dipoles[at + Dipole.Far] += square(FAR * Math.max(centre - low, high - centre));
      }
    }
  }

  wraps(point: Vector): boolean {
    return Math.abs(this.at(point)) > 0.5;
  }

  at(point: Vector): number {
    const { dipoles, stack } = this;
    const { triangles, tree } = this.surface;
    const { nodes, order } = tree;
    let angle = 0;
    stack[0] = 0;
    for (let depth = 0; depth >= 0; depth--) {
      const node = stack[depth];
      const at = node * Dipole.Size;
      const x = dipoles[at] - point.x;
      const y = dipoles[at + 1] - point.y;
      const z = dipoles[at + 2] - point.z;
      const squared = x * x + y * y + z * z;
      const link = node * NodeField.Count;
      if (squared > dipoles[at + Dipole.Far]) {
        const normal = at + Dipole.Normal;
        angle +=
          (x * dipoles[normal] + y * dipoles[normal + 1] + z * dipoles[normal + 2]) / (squared * Math.sqrt(squared));
      } else if (nodes[link + NodeField.Second] > 0) {
        stack[depth++] = nodes[link + NodeField.Second];
        stack[depth++] = node + 1;
      } else {
        const end = nodes[link + NodeField.End];
        for (let i = nodes[link + NodeField.Start]; i < end; i++) angle += solidAngle(triangles[order[i]], point);
      }
    }
    return angle / (4 * Math.PI);
  }

  /** Leaves the centre weighted by the area. */
  private sum(node: number): void {
    const { dipoles } = this;
    const { triangles, tree } = this.surface;
    const at = node * Dipole.Size;
    const link = node * NodeField.Count;
    const second = tree.nodes[link + NodeField.Second] * Dipole.Size;
    if (second > 0) {
      for (let i = 0; i < Dipole.Far; i++) dipoles[at + i] = dipoles[at + Dipole.Size + i] + dipoles[second + i];
      return;
    }
    const [centre, normal, own] = [new Vector(), new Vector(), new Vector()];
    for (let i = tree.nodes[link + NodeField.Start]; i < tree.nodes[link + NodeField.End]; i++) {
      const triangle = triangles[tree.order[i]];
      const area = areaVector(triangle, own).length();
      for (const corner of triangle) centre.addScaled(centre, corner, area / 3);
      normal.add(normal, own);
      dipoles[at + Dipole.Area] += area;
    }
    centre.store(dipoles, at + Dipole.Centre);
    normal.store(dipoles, at + Dipole.Normal);
  }
}

const a = /* @__PURE__ */ new Vector();
const b = /* @__PURE__ */ new Vector();
const c = /* @__PURE__ */ new Vector();

/** Positive from behind the triangle (Van Oosterom and Strackee 1983). */
export function solidAngle(triangle: Polygon, point: Vector): number {
  const lengthA = a.subtract(triangle[0], point).length();
  const lengthB = b.subtract(triangle[1], point).length();
  const lengthC = c.subtract(triangle[2], point).length();
  const spread = lengthA * lengthB * lengthC + a.dot(b) * lengthC + b.dot(c) * lengthA + c.dot(a) * lengthB;
  return 2 * atan2(a.dot(b.cross(b, c)), spread);
}
