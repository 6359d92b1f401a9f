// Which children of a compound are flush with each other, so that the corners between them catch nothing.

import { Scratch } from '../../../core/context.ts';
import { SEAM } from '../../../core/manifolds.ts';
import type { Core } from '../../convex/core.ts';
import { roundedCore } from '../../convex/modifiers.ts';
import { QueryResult } from '../../convex/result.ts';
import { SubShape } from '../../geometry/geometry.ts';
import { Vector } from '../../math/vector.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({ along: new Vector(), point: new Vector() }));

/** The room between two sub-shapes' supporting lines across a normal from A to B. */
export function gapAcross(a: SubShape, b: SubShape, normal: Vector): number {
  return -extentAlong(a, normal, 1) - extentAlong(b, normal, -1);
}

function extentAlong({ core, transform }: SubShape, normal: Vector, sign: number): number {
  const { along, point } = scratch.get();
  transform.unrotate(along.set(sign * normal.x, sign * normal.y), along);
  return (core as Core).support(along, point).dot(along) + (core as Core).radius + sign * normal.dot(transform.origin);
}

/** Two convex sub-shapes in contact, at least one of them in a compound. */
export class Touch extends QueryResult {
  readonly a = new SubShape();
  readonly b = new SubShape();

  constructor(a: SubShape, b: SubShape, result: QueryResult) {
    super();
    this.a.copy(a);
    this.b.copy(b);
    // An edge's core is working memory.
    for (const side of [this.a, this.b]) if (side.edge >= 0) side.core = roundedCore(side.core as Core, 0);
    this.copy(result);
  }
}

export function isFlush({ a, b }: Touch, face: Touch): boolean {
  const step = gapAcross(a, b, face.normal) - gapAcross(face.a, face.b, face.normal);
  return Math.abs(step) <= SEAM * Math.max((a.core as Core).size, (b.core as Core).size);
}
