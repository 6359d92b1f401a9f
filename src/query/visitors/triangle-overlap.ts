import { Scratch } from '../../core/context.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ axis: new Vector(), edge: new Vector(), other: new Vector() }));

/** False if a move of under `depth` parts two triangles, along either's normal or across an edge of each (SAT). */
export function mayOverlapBy(a: Triangle, b: Triangle, depth: number): boolean {
  const { axis, edge, other } = scratch.get();
  if (parts(axis.cross(edgeOf(a, 0, edge), edgeOf(a, 1, other)), a, b, depth)) return false;
  if (parts(axis.cross(edgeOf(b, 0, edge), edgeOf(b, 1, other)), a, b, depth)) return false;
  for (let sideA = 0; sideA < 3; sideA++) {
    edgeOf(a, sideA, edge);
    for (let sideB = 0; sideB < 3; sideB++) {
      if (parts(axis.cross(edge, edgeOf(b, sideB, other)), a, b, depth)) return false;
    }
  }
  return true;
}

function edgeOf({ corners }: Triangle, side: number, out: Vector): Vector {
  return out.subtract(corners[(side + 1) % 3], corners[side]);
}

/** Any axis gives a true bound, so one that is all round-off does no harm, and one of no length parts nothing. */
function parts(axis: Vector, a: Triangle, b: Triangle, depth: number): boolean {
  const a0 = axis.dot(a.a);
  const a1 = axis.dot(a.b);
  const a2 = axis.dot(a.c);
  const b0 = axis.dot(b.a);
  const b1 = axis.dot(b.b);
  const b2 = axis.dot(b.c);
  const forward = Math.max(a0, a1, a2) - Math.min(b0, b1, b2);
  const backward = Math.max(b0, b1, b2) - Math.min(a0, a1, a2);
  return Math.min(forward, backward) < depth * axis.length();
}
