import { assemblyOf, type Piece } from '../../concave/assembly.ts';
import { MeshBody } from '../../concave/mesh/mesh-body.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import type { Shape } from '../../shapes/shape.ts';

/** The hull of a ball's farthest points along this many directions is within 0.2% of its radius. */
const DIRECTIONS = 2048;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Points of a bounded shape that outline it, in model space: every corner of its meshes and polytopes, and the
 * farthest points of its curved pieces along evenly spread directions. One Vector is reused for them all.
 */
export function* outerPoints(shape: Shape): Generator<Vector> {
  for (const piece of assemblyOf(shape).pieces) {
    for (const point of pointsOfPiece(piece)) yield piece.frame.toOuter(point, point);
  }
}

function* pointsOfPiece({ body, core, radius }: Piece): Generator<Vector> {
  const point = new Vector();
  const corners = body instanceof MeshBody ? body.vertices : core?.outline?.().vertices;
  if (corners && radius === 0) {
    for (let i = 0; i < corners.length; i += 3) yield point.load(corners, i);
    return;
  }
  const [up, found] = [new Vector(), new Finding()];
  for (let i = 0; i < DIRECTIONS; i++) {
    const height = 1 - (2 * i + 1) / DIRECTIONS;
    const ring = Math.sqrt(1 - height * height);
    body.lowest(up.set(ring * Math.cos(i * GOLDEN_ANGLE), height, ring * Math.sin(i * GOLDEN_ANGLE)), found);
    yield point.addScaled(found.pointA, up, -radius);
  }
}
