// Winding numbers, for closed meshes and leaky ones alike.
//
// Sweep the rim of a mesh away to infinity, against the direction of a ray, and the mesh is closed. So its generalised
// winding number (Jacobson, Kavan and Sorkine-Hornung 2013) is exactly the ray's signed count of crossings, less the
// solid angle of those sweeps. That costs one ray, and one arctangent for each side of the rim.

import { Obb } from '../bvh/obb.ts';
import type { Bvh } from '../bvh/obb-tree.ts';
import { Traversal } from '../bvh/traversal.ts';
import { Scratch } from '../core/context.ts';
import { atan2 } from '../math/elementary.ts';
import type { Topology } from '../math/mesh/topology.ts';
import { Triangle } from '../math/triangle.ts';
import { WatertightRay } from '../math/triangle-ray.ts';
import { Vector } from '../math/vector.ts';

/** Directions that no grid favours. The next is tried when a ray meets an edge, and so would count it twice. */
const DIRECTIONS = [0.5273, 0.6511, 0.5456, 0.8913, 0.1307, 0.4341, 0.3319, 0.2903, 0.8975, 0.1873, 0.9511, 0.2456];

const scratch = /* @__PURE__ */ new Scratch(() => ({
  traversal: new Traversal(),
  triangle: new Triangle(),
  ray: new WatertightRay(),
  direction: new Vector(),
}));

/** What is read of a mesh. Without a rim, the vertices are not. */
interface Wound {
  readonly bvh: Bvh;
  readonly roundOff: number;
  givenTriangle(leaf: number, out: Triangle): void;
  readonly vertices?: Float64Array;
  readonly topology?: Topology;
}

/** How many times the mesh, wound as it was given, wraps around a point: 1 inside one that is wound outward. */
export function windingNumber(mesh: Wound, point: Vector): number {
  const { direction } = scratch.get();
  for (let at = 0; at < DIRECTIONS.length; at += 3) {
    // Away from the middle is the short way out.
    direction.subtract(point, direction.load(mesh.bvh.boxes, Obb.Center));
    direction.x = direction.x < 0 ? -DIRECTIONS[at] : DIRECTIONS[at];
    direction.y = direction.y < 0 ? -DIRECTIONS[at + 1] : DIRECTIONS[at + 1];
    direction.z = direction.z < 0 ? -DIRECTIONS[at + 2] : DIRECTIONS[at + 2];
    direction.normalize();
    const crossings = countCrossings(mesh, point);
    if (crossings !== null) return crossings + sweptRim(mesh, point);
  }
  // Only a point on an edge meets one in every direction, and the boundary counts as inside.
  return 1;
}

function countCrossings(mesh: Wound, point: Vector): number | null {
  const { traversal, triangle, ray, direction } = scratch.get();
  traversal.cutoff = Number.POSITIVE_INFINITY;
  traversal.alongRay(mesh.bvh, point, direction);
  ray.slack = mesh.roundOff / 4;
  ray.aim(point, direction);
  let crossings = 0;
  while (traversal.next()) {
    mesh.givenTriangle(traversal.leaf, triangle);
    if (!ray.hits(triangle) || ray.distance < 0) continue;
    if (ray.onEdge) return null;
    crossings += ray.leaving ? 1 : -1;
  }
  return crossings;
}

/** The sum of the spherical triangles from each side of the rim to the point behind the ray, in whole turns. */
function sweptRim({ vertices, topology }: Wound, point: Vector): number {
  if (!vertices || !topology) return 0;
  const { rim } = topology;
  const { triangle, direction } = scratch.get();
  const { a: from, b: to, c: across } = triangle;
  let angle = 0;
  for (let at = 0; at < rim.length; at += 2) {
    from.subtract(from.load(vertices, 3 * rim[at]), point).normalize();
    to.subtract(to.load(vertices, 3 * rim[at + 1]), point).normalize();
    // Van Oosterom and Strackee's formula for half a solid angle.
    const volume = -across.cross(from, to).dot(direction);
    angle += atan2(volume, 1 + from.dot(to) - from.dot(direction) - to.dot(direction));
  }
  return angle / (2 * Math.PI);
}
