// Between flat columns and working memory, with the very arithmetic of the single queries.

import { QueryResult } from '../../convex/result.ts';
import { readPose } from '../../geometry/collider.ts';
import type { Transform } from '../../math/transform.ts';
import type { Vector } from '../../math/vector.ts';

/** Well above the length at which `readPose` rescales a quaternion. */
const SHORT_QUATERNION = 1e-50;

const NOTHING = /* @__PURE__ */ new QueryResult();

/** Reads a checked pose. */
export function loadPose(poses: Float64Array, start: number, transform: Transform): void {
  const turn = start + 3;
  const sum = Math.abs(poses[turn]) + Math.abs(poses[turn + 1]) + Math.abs(poses[turn + 2]) + Math.abs(poses[turn + 3]);
  if (sum > SHORT_QUATERNION) transform.setRotation(poses, turn);
  else readPose({ rotation: poses.subarray(turn, turn + 4) }, 'pose', transform);
  transform.origin.load(poses, start);
}

/** Adding zero turns -0 into 0. */
export function storeVector(vector: Vector, column: Float64Array, entry: number): void {
  column[3 * entry] = vector.x + 0;
  column[3 * entry + 1] = vector.y + 0;
  column[3 * entry + 2] = vector.z + 0;
}

function storeVectors(result: QueryResult, outputs: Float64Array[], entry: number): void {
  storeVector(result.normal, outputs[2], entry);
  storeVector(result.pointA, outputs[3], entry);
  storeVector(result.pointB, outputs[4], entry);
}

/** `result` is null beyond the greatest distance. */
export function storeSeparation(result: QueryResult | null, outputs: Float64Array[], entry: number): void {
  outputs[0][entry] = result ? result.distance + 0 : Number.POSITIVE_INFINITY;
  outputs[1][entry] = result ? result.error : 0;
  storeVectors(result ?? NOTHING, outputs, entry);
}

/** `result` is null for a pair that is apart. */
export function storePenetration(result: QueryResult | null, outputs: Float64Array[], entry: number): void {
  outputs[0][entry] = result ? 0 - result.distance : -1;
  outputs[1][entry] = result ? result.error : 0;
  storeVectors(result ?? NOTHING, outputs, entry);
}
