import { fitTree } from '../../bvh/tree.ts';
import type { Core } from '../../convex/core.ts';
import { Leaf } from '../../geometry/leaf.ts';
import type { Deformation } from '../../geometry/motion.ts';
import { type SubShapeTree, treeOfOne } from '../../geometry/sub-shapes.ts';
import { MeshGeometry, type MeshParts, triangleBoxes } from '../../geometry/triangle-mesh.ts';
import { Vector } from '../../math/vector.ts';

/** Each triangle's box, around where it is at both ends of a motion. */
export function sweptBoxes(start: Float64Array, end: Float64Array, indices: Uint32Array): Float64Array {
  const boxes = triangleBoxes(start, indices);
  const last = triangleBoxes(end, indices);
  for (let i = 0; i < boxes.length; i++)
    boxes[i] = i % 6 < 3 ? Math.min(boxes[i], last[i]) : Math.max(boxes[i], last[i]);
  return boxes;
}

/**
 * A mesh whose vertices go in straight lines from time 0 to 1. A vertex, an edge or a face of it is a convex shape like
 * any other, and the plane that proves a step of a turning cast safe proves one of theirs too.
 */
export class MovingVertices implements Deformation {
  readonly velocities: Float64Array;
  speed = 0;
  /** The vertices of the feature that was last selected, and how far they get from the origin. */
  private readonly corners = new Uint32Array(3);
  private count = 0;
  private reach = 0;
  private readonly leaf = new Leaf();
  private readonly points = new Float64Array(9);
  private readonly spare = new Vector();

  constructor(
    readonly parts: MeshParts,
    private readonly solid: boolean,
    readonly end: Float64Array,
  ) {
    this.velocities = end.map((coordinate, i) => coordinate - parts.vertices[i]);
  }

  sweep(): SubShapeTree {
    const { vertices, indices, tree } = this.parts;
    const swept = fitTree(tree.nodes, tree.order, sweptBoxes(vertices, this.end, indices), 3);
    return treeOfOne(new SweptGeometry({ ...this.parts, tree: swept }, this.solid, this));
  }

  /** The core of `count` corners of a triangle, from corner `first` on. It is at time 0 until `place` moves it. */
  select(triangle: number, first: number, count: number): Core {
    const { spare } = this;
    const { vertices, indices } = this.parts;
    this.count = count;
    this.speed = this.reach = 0;
    for (let i = 0; i < count; i++) {
      const vertex = indices[3 * triangle + ((first + i) % 3)];
      this.corners[i] = vertex;
      this.speed = Math.max(this.speed, spare.load(this.velocities, 3 * vertex).length());
      this.reach = Math.max(this.reach, spare.load(vertices, 3 * vertex).length() + this.speed);
    }
    this.place(0);
    return this.leaf.core;
  }

  place(time: number): void {
    const { points, corners, count, velocities } = this;
    const { vertices } = this.parts;
    for (let i = 0; i < count; i++) {
      for (let axis = 0, at = 3 * corners[i]; axis < 3; axis++, at++) {
        points[3 * i + axis] = vertices[at] + time * velocities[at];
      }
    }
    if (count > 0) this.leaf.pointsCore(points, count).reach = this.reach;
  }

  velocityAt(triangle: number, point: Vector, out: Vector): Vector {
    const { spare } = this;
    this.select(triangle, 0, 3);
    const arms = [0, 3, 6].map((at) => new Vector().subtract(spare.load(this.points, at), point));
    // Each corner weighs as much as the area across from it.
    const areas = arms.map((_, i) => spare.cross(arms[(i + 1) % 3], arms[(i + 2) % 3]).length());
    const whole = areas[0] + areas[1] + areas[2];
    out.set(0, 0, 0);
    for (const [i, area] of areas.entries()) {
      out.addScaled(out, spare.load(this.velocities, 3 * this.corners[i]), whole > 0 ? area / whole : 1 / 3);
    }
    return out;
  }
}

/** Its boxes hold the triangles throughout their motion. */
class SweptGeometry extends MeshGeometry {
  constructor(
    parts: MeshParts,
    solid: boolean,
    private readonly moving: MovingVertices,
  ) {
    super(parts, solid, 0);
  }

  override leaf(leaf: number): Core {
    return this.moving.select(leaf, 0, 3);
  }
}
