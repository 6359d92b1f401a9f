// Which children of a compound are flush with each other, so that the corners between them catch nothing.
import { SEAM } from '../../../base/manifolds.ts';
import { Scratch } from '../../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { Finding } from '../../shapes/engine.ts';
import { copyPlaced, Placed } from '../../shapes/placed.ts';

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

/** Two convex shapes in contact, at least one of them a compound's child. */
export class Touch extends Finding {
  readonly a = new Placed();
  readonly b = new Placed();

  constructor(a: Placed, b: Placed, finding: Finding) {
    super();
    copyPlaced(a, this.a);
    copyPlaced(b, this.b);
    this.copy(finding);
  }
}

export function isFlush({ a, b }: Touch, face: Touch): boolean {
  const step = gapAcross(a, b, face.normal) - gapAcross(face.a, face.b, face.normal);
  return Math.abs(step) <= SEAM * Math.max((a.core as Core).size, (b.core as Core).size);
}
