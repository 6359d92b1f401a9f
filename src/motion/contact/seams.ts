// The children of a compound share no surface, so each has edges of its own to catch what slides along a row of them.
// A child that is flush with the face of a deeper contact is part of that face.
import { MOST_FACES } from '../../base/manifolds.ts';
import { Frame } from '../../math/frame.ts';
import type { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { extentAlong } from '../gap.ts';
import { SEAM } from './ghosts.ts';
import type { Meeting } from './meeting.ts';
import type { Patch } from './patch.ts';

/** Two convex pieces in contact, kept until all the others are known. */
export class Touch {
  readonly a: Core;
  readonly b: Core;
  readonly frameA = new Frame();
  readonly frameB = new Frame();
  readonly distance: number;
  /** The lower goes first. Of two that are as deep, a face has more spots than a seam. */
  readonly rank: number;

  constructor(
    { pair, frameA, frameB }: Meeting,
    readonly patch: Patch,
  ) {
    this.a = pair.a;
    this.b = pair.b;
    this.frameA.copy(frameA);
    this.frameB.copy(frameB);
    this.distance = pair.distance;
    this.rank = pair.distance - patch.slack * patch.spots.length;
  }

  gapAcross(normal: Vector): number {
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

/** Deepest first, since a seam's normal is only ever found by being shallower than the face's. */
export function mendSeams(touches: Touch[], meeting: Meeting): void {
  const faces: { normal: Vector; gap: number }[] = [];
  for (const touch of touches.sort((one, other) => one.rank - other.rank)) {
    const { normal, slack } = touch.patch;
    const seam = SEAM * Math.max(touch.a.size, touch.b.size);
    const face = faces.find((each) => Math.abs(touch.gapAcross(each.normal) - each.gap) <= seam);
    if (!face && faces.length < MOST_FACES) faces.push({ normal, gap: touch.gapAcross(normal) });
    if (face && touch.distance > touch.gapAcross(face.normal) + slack) touch.turnTo(face.normal, meeting);
  }
}
