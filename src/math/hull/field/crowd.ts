// Thousands of cones can meet in one point, as at the axis of a finely cut cylinder, and no finer table parts them.
// Such cells search a tree of oriented boxes instead. A box round a stretch of a rim is flat and nearly straight, so
// the search stays logarithmic at any tilt; and it needs no comparison to be exact, as hill climbing would.
import type { Vector } from '../../vector.ts';

/** Vertices in a leaf; a shorter leaf repeats its last. */
export const LEAF_SIZE = 8;

/** Numbers in a box: its centre, then three half-edges. */
export const BOX_SIZE = 12;

/** A box that promises less than this share of the tree's size is passed over, or rounding would open every tie. */
const TIE = 4 * Number.EPSILON;

const MAX_DEPTH = 32;
const stack = /* @__PURE__ */ new Int32Array(MAX_DEPTH);
const stackReach = /* @__PURE__ */ new Float64Array(MAX_DEPTH);

/**
 * The farthest vertex under `root`. Node `n` has the children `2n` and `2n + 1`, and the last half of the nodes are
 * leaves, whose vertices end `slots`. In place of a box 0 stand the point from which centres are measured, and the
 * tree's size.
 */
export function searchCrowd(
  vertices: Float64Array,
  slots: Uint16Array | Uint32Array,
  boxes: Float64Array,
  root: number,
  direction: Vector,
): number {
  const { x, y, z } = direction;
  const nodeCount = (boxes.length / BOX_SIZE) | 0;
  const tie = TIE * boxes[3] * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  let best = 0;
  let bestHeight = Number.NEGATIVE_INFINITY;
  stack[0] = root;
  stackReach[0] = 0;
  for (let depth = 0; depth >= 0; depth--) {
    let node = stack[depth];
    let promise = stackReach[depth];
    while (2 * node < nodeCount && promise > bestHeight + tie) {
      const left = reach(boxes, 2 * node * BOX_SIZE, direction);
      const right = reach(boxes, (2 * node + 1) * BOX_SIZE, direction);
      node = 2 * node + +(right > left);
      promise = Math.max(left, right);
      stack[depth] = node ^ 1;
      stackReach[depth++] = Math.min(left, right);
    }
    if (!(promise > bestHeight + tie)) continue;
    const start = slots.length - (nodeCount - node) * LEAF_SIZE;
    for (let i = start; i < start + LEAF_SIZE; i++) {
      const v = 3 * slots[i];
      const height = x * (vertices[v] - boxes[0]) + y * (vertices[v + 1] - boxes[1]) + z * (vertices[v + 2] - boxes[2]);
      if (height > bestHeight) {
        bestHeight = height;
        best = slots[i];
      }
    }
  }
  return best;
}

function reach(boxes: Float64Array, i: number, { x, y, z }: Vector): number {
  return (
    x * boxes[i] +
    y * boxes[i + 1] +
    z * boxes[i + 2] +
    Math.abs(x * boxes[i + 3] + y * boxes[i + 4] + z * boxes[i + 5]) +
    Math.abs(x * boxes[i + 6] + y * boxes[i + 7] + z * boxes[i + 8]) +
    Math.abs(x * boxes[i + 9] + y * boxes[i + 10] + z * boxes[i + 11])
  );
}
