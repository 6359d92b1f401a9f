// The contacts of a compound's convex children, rid of the normals of the seams between them.
import { findFaces, SAME_NORMAL, SEAM } from '../../base/manifolds.ts';
import { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { extentAlong } from '../gap.ts';
import type { Meeting } from './meeting.ts';
import type { Patch } from './patch.ts';

/** Two convex pieces in contact, kept until all the others are known. */
export class Touch {
  readonly a: Core;
  readonly b: Core;
  readonly frameA = new Frame();
  readonly frameB = new Frame();
  readonly distance: number;

  constructor(
    { pair, frameA, frameB }: Meeting,
    readonly patch: Patch,
  ) {
    this.a = pair.a;
    this.b = pair.b;
    this.frameA.copy(frameA);
    this.frameB.copy(frameB);
    this.distance = pair.distance;
  }

  isFlushWith(face: Touch): boolean {
    const { normal } = face.patch;
    return Math.abs(this.gapAcross(normal) - face.gapAcross(normal)) <= SEAM * Math.max(this.a.size, this.b.size);
  }

  private gapAcross(normal: Vector): number {
    return -extentAlong(this.a, this.frameA, normal, 1) - extentAlong(this.b, this.frameB, normal, -1);
  }

  /** Replaces the patch by the one along another normal, which may have no spots. */
  turnTo(normal: Vector, meeting: Meeting): void {
    const { pair, frameA, frameB } = meeting;
    pair.a = this.a;
    pair.b = this.b;
    pair.planeA = pair.planeB = null;
    pair.frame.setRelative(frameA.copy(this.frameA), frameB.copy(this.frameB));
    if (meeting.solve()) Object.assign(this.patch, meeting.patchAlong(normal, this.patch.namedByA));
  }
}

export function mendSeams(touches: Touch[], meeting: Meeting): void {
  const faces = findFaces(touches, (touch, face) => touch.isFlushWith(face));
  for (const touch of touches) {
    const normal = faces.find((face) => touch.isFlushWith(face))?.patch.normal;
    if (normal && normal.dot(touch.patch.normal) < SAME_NORMAL) touch.turnTo(normal, meeting);
  }
}
