import { fitTree } from '../../bvh/tree.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Shape } from '../../shapes/shape.ts';
import { type Assembly, assemble } from '../assembly.ts';
import { Leaf } from '../bodies/leaf.ts';
import { MeshBody, type MeshParts, triangleBoxes } from '../mesh/mesh-body.ts';
import type { DeformableMesh } from '../shapes/deformable-mesh.ts';
import { Mesh } from '../shapes/mesh.ts';
import { FeaturePairs } from './features.ts';
import { selfIntersections } from './self-intersections.ts';

const from = /* @__PURE__ */ new Vector();
const way = /* @__PURE__ */ new Vector();

/** A mesh whose vertices go in straight lines, in model space, from time 0 to 1; and the one feature of it in hand. */
export class Morph {
  /** Each vertex's way. */
  readonly velocities: Float64Array;
  /** The speed of the fastest vertex of the mesh, and of the feature. */
  readonly fastest: number;
  speed = 0;
  /** The vertices of the feature: one, the two of an edge, or the three of a face. */
  private readonly corners = new Uint32Array(3);
  private count = 0;
  /** How far any vertex gets from the origin. */
  readonly reach: number;
  private featureReach = 0;
  private readonly leaf = new Leaf();
  private readonly points = new Float64Array(9);

  constructor(
    readonly shape: DeformableMesh,
    readonly end: Float64Array,
  ) {
    const { vertices } = shape.parts;
    this.velocities = end.map((coordinate, i) => coordinate - vertices[i]);
    this.fastest = this.reach = 0;
    for (let at = 0; at < end.length; at += 3) {
      this.fastest = Math.max(this.fastest, way.load(this.velocities, at).length());
      this.reach = Math.max(this.reach, from.load(vertices, at).length(), from.load(end, at).length());
    }
  }

  /** Takes in hand the `count` corners of a triangle from corner `first` on. `place` then moves the returned core. */
  select(triangle: number, first: number, count: number): Core {
    const { vertices, indices } = this.shape.parts;
    this.count = count;
    this.speed = this.featureReach = 0;
    for (let i = 0; i < count; i++) {
      const vertex = indices[3 * triangle + ((first + i) % 3)];
      this.corners[i] = vertex;
      this.speed = Math.max(this.speed, way.load(this.velocities, 3 * vertex).length());
      this.featureReach = Math.max(this.featureReach, from.load(vertices, 3 * vertex).length() + this.speed);
    }
    return this.leaf.core;
  }

  place(time: number): void {
    const { points, corners, count, velocities } = this;
    const { vertices } = this.shape.parts;
    for (let i = 0; i < count; i++) {
      for (let axis = 0, at = 3 * corners[i]; axis < 3; axis++, at++) {
        points[3 * i + axis] = vertices[at] + time * velocities[at];
      }
    }
    if (count > 0) this.leaf.pointsCore(points, count).reach = this.featureReach;
  }

  /** The velocity of a point of a triangle, as it is at `time`. */
  velocityAt(triangle: number, point: Vector, time: number, out: Vector): Vector {
    this.select(triangle, 0, 3);
    this.place(time);
    const arms = [0, 3, 6].map((at) => new Vector().subtract(from.load(this.points, at), point));
    // Each corner weighs as much as the area across from it.
    const areas = arms.map((_, i) => from.cross(arms[(i + 1) % 3], arms[(i + 2) % 3]).length());
    const whole = areas[0] + areas[1] + areas[2];
    out.set(0, 0, 0);
    areas.forEach((area, i) => {
      out.addScaled(out, way.load(this.velocities, 3 * this.corners[i]), whole > 0 ? area / whole : 1 / 3);
    });
    return out;
  }

  verticesAt(time: number, velocities = this.velocities): Float64Array {
    return this.shape.parts.vertices.map((coordinate, i) => coordinate + time * velocities[i]);
  }

  /** Each triangle's box, around where it is in both of two frames. */
  sweptBoxes(start: Float64Array, end: Float64Array): Float64Array {
    const { indices } = this.shape.parts;
    const boxes = triangleBoxes(start, indices);
    if (end === start) return boxes;
    const last = triangleBoxes(end, indices);
    for (let i = 0; i < boxes.length; i++)
      boxes[i] = i % 6 < 3 ? Math.min(boxes[i], last[i]) : Math.max(boxes[i], last[i]);
    return boxes;
  }

  shapeAt(time: number): Shape {
    if (time === 0) return this.shape;
    const vertices = this.verticesAt(time);
    return new Mesh(this.partsWith(vertices, vertices), this.shape.solid);
  }

  /** Of a body whose boxes hold its triangles throughout, and whose leaves `place` moves. */
  sweep(): Assembly {
    const body = new MeshBody(this.partsWith(this.shape.parts.vertices, this.end), this.shape.solid, 0);
    body.leaf = (leaf: number, spare: Leaf): Core => {
      body.triangle(leaf, spare.triangle);
      return this.select(leaf, 0, 3);
    };
    return assemble(body);
  }

  /** What a cast of the mesh against itself needs, which would otherwise be in every bundle that casts. */
  againstItself(margin: number): { pairs: FeaturePairs; crossings: () => [number, number][] } {
    return { pairs: new FeaturePairs(this, margin), crossings: () => selfIntersections(this.shape) };
  }

  private partsWith(vertices: Float64Array, end: Float64Array): MeshParts {
    const { parts } = this.shape;
    return { ...parts, vertices, tree: fitTree(parts.tree.nodes, parts.tree.order, this.sweptBoxes(vertices, end), 3) };
  }
}
