// Any convex shape as triangles: the hull of its support points, with more wherever the shape still stands out.
import { buildHull, type Hull } from '../math/hull/hull.ts';
import { checkTriangleCount, fanOut, type Triangles } from '../math/mesh/triangles.ts';
import { Vector } from '../math/vector.ts';
import type { Core, Outline } from './core.ts';
import { faceNormals } from './features.ts';
import { SUPPORT_ROUND_OFF } from './solvers/tolerances.ts';
import { roundedSupport } from './support.ts';

/** Each round builds a hull, so a ball of this many already takes seconds. */
const MOST_CURVED_TRIANGLES = 2 ** 20;

export function triangulateConvex(core: Core, tolerance: number): Triangles {
  const { vertices, faces } = core.outline && core.radius === 0 ? core.outline() : refineHull(core, tolerance);
  // A point or segment becomes one triangle without area.
  const last = vertices.length / 3 - 1;
  return { vertices, indices: faces.length > 0 ? fanOut(faces) : [0, last, last], solid: true };
}

function refineHull(core: Core, tolerance: number): Outline {
  const [direction, point, corner] = [new Vector(), new Vector(), new Vector()];
  const isPolytope = core.curvedSize === 0 && core.radius === 0;
  // Only faces and edges are looked across, and the shape can stand out a little more between them.
  const enough = (isPolytope ? 0 : 0.7 * tolerance) + 4 * SUPPORT_ROUND_OFF * core.reach;
  let points: number[] = [];
  for (let i = 0; i < 27; i++) {
    if (!direction.set((i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1).normalize()) continue;
    roundedSupport(core, direction, point);
    points.push(point.x, point.y, point.z);
  }
  for (let known = 0; ; ) {
    const hull = buildHull(Float64Array.from(points));
    // A support function that is not convex could otherwise offer points for ever.
    if (hull.vertices.length <= known) return hull;
    known = hull.vertices.length;
    checkTriangleCount((2 * known) / 3, MOST_CURVED_TRIANGLES);
    points = Array.from(hull.vertices);
    let foreseen = 0;
    lookOutward(hull, direction, (vertex) => {
      roundedSupport(core, direction, point);
      const height = direction.dot(corner.subtract(point, corner.load(hull.vertices, 3 * vertex)));
      if (!(height > enough)) return false;
      points.push(point.x, point.y, point.z);
      // Halving an arc quarters its height, so a face that is curved even one way needs this many.
      foreseen += Math.sqrt(height / enough);
      return true;
    });
    if (!isPolytope) checkTriangleCount(foreseen / 2, MOST_CURVED_TRIANGLES);
    if (points.length === known) return hull;
  }
}

/** Sets `direction` across each face in turn, and across the edges between faces for which `look` returned false. */
function lookOutward({ vertices, faces }: Hull, direction: Vector, look: (vertex: number) => boolean): void {
  const normals = faceNormals(vertices, faces);
  const [here, there, edge] = [new Vector(), new Vector(), new Vector()];
  const settled = new Map<number, number>();
  faces.forEach((face, index) => {
    if (!direction.load(normals, 3 * index).normalize() || look(face[0])) return;
    face.forEach((from, i) => {
      const to = face[(i + 1) % face.length];
      const other = settled.get(to * vertices.length + from);
      settled.set(from * vertices.length + to, index);
      if (other === undefined) return;
      edge.subtract(edge.load(vertices, 3 * to), here.load(vertices, 3 * from)).normalize();
      here.load(normals, 3 * index);
      there.load(normals, 3 * other);
      // Both terms bisect the edge; the first serves blunt edges, and the second the rim of a flat shape.
      direction.add(direction.add(here, there), edge.cross(edge, here.subtract(here, there)));
      if (direction.normalize()) look(from);
    });
  });
}
