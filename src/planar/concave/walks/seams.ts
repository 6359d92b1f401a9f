// The children of a compound share no outline, so each has corners of its own to catch what slides along a row of
// them. A child that is flush with the face of another contact is part of that face.
import { MOST_FACES } from '../../../base/manifolds.ts';
import { Scratch } from '../../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Placed } from '../../shapes/placed.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ along: new Vector(), point: new Vector() }));

/** The room between two pieces' supporting lines across a normal from A to B. */
export function gapAcross(a: Placed, b: Placed, normal: Vector): number {
  return -extentAlong(a, normal, 1) - extentAlong(b, normal, -1);
}

function extentAlong({ core, frame }: Placed, normal: Vector, sign: number): number {
  const { along, point } = scratch.get();
  frame.unrotate(along.set(sign * normal.x, sign * normal.y), along);
  return (core as Core).support(along, point).dot(along) + (core as Core).radius + sign * normal.dot(frame.origin);
}

/** A contact's normal, and the gap across it. */
export interface Face {
  readonly normal: Vector;
  readonly gap: number;
}

export function keepFace(faces: Face[], normal: Vector, gap: number): void {
  if (faces.length < MOST_FACES) faces.push({ normal: new Vector().copy(normal), gap });
}
