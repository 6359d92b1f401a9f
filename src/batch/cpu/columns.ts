// Between flat columns and working memory, with the very arithmetic of the single queries.
import type { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import { readPose } from '../../shapes/collider.ts';
import { Finding } from '../../shapes/engine.ts';

/** Well above the length at which `readPose` rescales a quaternion. */
const SHORT_QUATERNION = 1e-50;

const NOTHING = /* @__PURE__ */ new Finding();

/** Reads a checked pose. */
export function loadPose(poses: Float64Array, start: number, frame: Frame): void {
  const turn = start + 3;
  const sum = Math.abs(poses[turn]) + Math.abs(poses[turn + 1]) + Math.abs(poses[turn + 2]) + Math.abs(poses[turn + 3]);
  if (sum > SHORT_QUATERNION) frame.setRotation(poses, turn);
  else readPose({ rotation: poses.subarray(turn, turn + 4) }, 'pose', frame);
  frame.origin.load(poses, start);
}

/** Adding zero turns -0 into 0. */
export function storeVector(vector: Vector, column: Float64Array, entry: number): void {
  column[3 * entry] = vector.x + 0;
  column[3 * entry + 1] = vector.y + 0;
  column[3 * entry + 2] = vector.z + 0;
}

function storeVectors(finding: Finding, outputs: Float64Array[], entry: number): void {
  storeVector(finding.normal, outputs[2], entry);
  storeVector(finding.pointA, outputs[3], entry);
  storeVector(finding.pointB, outputs[4], entry);
}

/** `finding` is null beyond the greatest distance. */
export function storeSeparation(finding: Finding | null, outputs: Float64Array[], entry: number): void {
  outputs[0][entry] = finding ? finding.distance + 0 : Number.POSITIVE_INFINITY;
  outputs[1][entry] = finding ? finding.error : 0;
  storeVectors(finding ?? NOTHING, outputs, entry);
}

/** `finding` is null for a pair that is apart. */
export function storePenetration(finding: Finding | null, outputs: Float64Array[], entry: number): void {
  outputs[0][entry] = finding ? 0 - finding.distance : -1;
  outputs[1][entry] = finding ? finding.error : 0;
  storeVectors(finding ?? NOTHING, outputs, entry);
}
