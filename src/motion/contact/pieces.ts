// Contacts of shapes that are not convex: a patch for each two leaves, and those that share a normal joined.
import { DEEPEST_MENDED, RESTING } from '../../base/manifolds.ts';
import type { Manifold } from '../../base/types.ts';
import { type Body, Form } from '../../concave/bodies/body.ts';
import type { TriangleBody } from '../../concave/bodies/triangle-body.ts';
import type { Kit } from '../../concave/engine.ts';
import type { LeafPairs, LeafSide } from '../../concave/pairs/leaf-pairs.ts';
import type { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Query } from '../../queries/pair-query.ts';
import { kitOf, ON_PLANE, planeOf, Trait, traitsOf } from '../leaves.ts';
import { isGhost } from './ghosts.ts';
import { implicitPatch } from './implicit.ts';
import { type Meeting, ROUGH_NORMAL } from './meeting.ts';
import type { Patch } from './patch.ts';
import { type Found, PatchSet } from './patch-set.ts';
import { mendSeams, Touch } from './seams.ts';

/** A cosine just past a right angle, so that the rim of a side wall still bears what lies on top. */
const INWARD = -0.01;

export class PieceContacts {
  private leaves!: LeafPairs;
  private readonly patches = new PatchSet();
  private readonly outward = new Vector();
  private readonly point = new Vector();
  private readonly foot = new Vector();

  constructor(private readonly meeting: Meeting) {}

  find(query: Query): Manifold[] {
    const { meeting, patches } = this;
    const { pair } = meeting;
    const kit = kitOf(query.a.shape, query.b.shape);
    this.leaves ??= kit.createLeafPairs();
    // From here on A's origin is the world's, which keeps far-away pairs exact.
    const origin = new Vector().copy(query.a.frame.origin);
    query.b.frame.origin.subtract(query.b.frame.origin, origin);
    query.a.frame.origin.set(0, 0, 0);
    pair.limit = this.leaves.limit = query.limit;
    pair.cache = null;
    patches.clear();

    const overlap = this.addLeaves(query, kit);
    const depths = this.findDepths(query, kit, overlap > 0);
    patches.dropFalseDepths(depths.reduce((most, { distance }) => Math.max(most, -distance), overlap));
    for (const depth of depths) patches.addFinding(depth);
    // Leaves cover only boundaries, and say little of a shape that is buried, sunk past its middle, or run through.
    const tooShallow = overlap > pair.slack ? -overlap / DEEPEST_MENDED : Number.POSITIVE_INFINITY;
    if (patches.distance >= tooShallow && query.distance()) patches.addFinding(query.finding);
    return patches.toManifolds(origin, query.limit);
  }

  /** Gathers the patches of all leaves that touch, and returns how far the deepest two overlap. */
  private addLeaves(query: Query, kit: Kit): number {
    const { meeting, patches, leaves } = this;
    const { pair } = meeting;
    const { a, b, couple } = leaves;
    let overlap = 0;
    const touches: Touch[] = [];
    leaves.start(query.a, query.b);
    while (leaves.next()) {
      const arrived = patches.turnTo(a, b);
      // The triangles of two splines are too small to say how deep they overlap.
      if (couple.has(Form.Implicit) || (couple.a.body.refiner && couple.b.body.refiner && couple.radius === 0)) {
        if (!arrived || !kit.measurePieces(couple)) continue;
        overlap = Math.max(overlap, -couple.found.distance);
        patches.add(implicitPatch(leaves, meeting));
        continue;
      }
      if (arrived) this.placePieces();
      pair.a = a.core ?? ON_PLANE;
      pair.b = b.core ?? ON_PLANE;
      if (!meeting.solve()) continue;
      overlap = Math.max(overlap, -pair.distance);
      const patch = this.realPatch();
      if (!patch || this.pushesInto(a, patch.normal) || this.pushesInto(b, patch.normal)) continue;
      patches.add(patch);
      if (a.piece.core && b.piece.core) touches.push(new Touch(meeting, patch));
    }
    patches.closePieces();
    if (touches.length > 1) mendSeams(touches, meeting);
    return overlap;
  }

  /**
   * Leaves cover only boundaries. They miss a compound's child that is wholly inside a solid, and the deepest corners of
   * a mesh that has sunk into another.
   */
  private findDepths({ a, b }: Query, kit: Kit, overlapping: boolean): Found[] {
    const depths: Found[] = [];
    const [groupA, groupB] = [kit.assemblyOf(a.shape), kit.assemblyOf(b.shape)];
    if (((traitsOf(groupA) | traitsOf(groupB)) & Trait.HiddenInside) === 0) return depths;
    const { couple } = this.leaves;
    const { found } = couple;
    couple.start(a, b);
    while (couple.next()) {
      const [{ part: partA, body: bodyA }, { part: partB, body: bodyB }] = [couple.a, couple.b];
      const isMissed = this.patches.has(partA, partB)
        ? overlapping && isPlainMesh(bodyA) && isPlainMesh(bodyB)
        : (partA >= 0 || partB >= 0) && !couple.has(Form.HalfSpace) && kit.isBuried(couple);
      if (!isMissed || !kit.measurePieces(couple)) continue;
      const frame = this.meeting.frameA.setProduct(a.frame, couple.a.frame);
      const [normal, pointA] = [frame.rotate(found.normal, new Vector()), frame.toOuter(found.pointA, new Vector())];
      depths.push({ normal, pointA, distance: found.distance, partA, partB });
    }
    return depths;
  }

  private placePieces(): void {
    const { a, b, couple } = this.leaves;
    const { pair, frameA, frameB } = this.meeting;
    frameA.copy(a.frame);
    frameB.copy(b.frame);
    pair.frame.copy(couple.frame);
    pair.planeA = planeOf(a.piece);
    pair.planeB = planeOf(b.piece);
  }

  /** The patch of the solved leaves, along a triangle's own normal where the solver's is that or a ghost. */
  private realPatch(): Patch | null {
    const { meeting, point } = this;
    const { a, b } = this.leaves;
    const { namedByA } = this.patches;
    if (meeting.pair.planeA || meeting.pair.planeB) return meeting.patch(namedByA);
    let patch: Patch | null = null;
    // The larger body is the ground, whose normal is preferred.
    for (const side of namedByA ? [b, a] : [a, b]) {
      const triangle = triangleOf(side);
      if (triangle === null) continue;
      const outward = this.outwardOf(side, meeting.normal);
      let front = triangle.normal.dot(outward);
      if (!triangle.hasArea || point.cross(triangle.normal, outward).length() > ROUGH_NORMAL) {
        patch ??= meeting.patch(namedByA);
        if (!this.isHidden(side, patch)) continue;
        if (!triangle.hasArea) return null;
        // The smaller body rests on a face of the larger.
        if ((side === a) === namedByA && meeting.isAlongFace(!namedByA))
          return Math.abs(front) > RESTING ? patch : null;
        const { frame, core } = side === a ? b : a;
        front = triangle.height(side.frame.toLocal(frame.toOuter((core ?? ON_PLANE).center, point), point));
      }
      side.frame.rotate(point.scale(triangle.normal, front > 0 === (side === a) ? 1 : -1), point);
      const along = meeting.patchAlong(point, namedByA);
      // A thin shape may pass under the triangle's plane without being in the surface.
      if (patch && (side === a ? b : a).piece.core)
        along.spots = along.spots.filter((spot) => meeting.isEngaged(spot, side === a));
      return along.spots.length > 0 || along.deepest ? along : null;
    }
    return patch ?? meeting.patch(namedByA);
  }

  /** Judged at the middle of the deepest spots, since an end of them may rest against another surface. */
  private isHidden(side: LeafSide, { spots, slack, normal }: Patch): boolean {
    const { point, foot } = this;
    const { pair, pointA } = this.meeting;
    const deepest = spots.filter(({ distance }) => distance <= pair.distance + slack);
    if (deepest.length === 0) point.copy(pointA);
    else point.set(0, 0, 0);
    for (const { at } of deepest) point.addScaled(point, at, 1 / deepest.length);
    if (side === this.leaves.b) point.addScaled(point, normal, pair.distance);
    const outward = this.outwardOf(side, normal);
    // A curved pair's point is rough. Seen from well in front, it falls back on the edge where it belongs.
    const standOff = pair.a.curvedSize + pair.b.curvedSize;
    point.addScaled(side.frame.toLocal(point, point), outward, standOff - side.piece.radius);
    side.spare.triangle.closestPoint(point, foot);
    return isGhost(side.piece.body as TriangleBody, foot, outward, slack);
  }

  /** Whether a normal would push the other shape further into a solid. */
  private pushesInto(side: LeafSide, normal: Vector): boolean {
    const triangle = side.piece.body.solid ? triangleOf(side) : null;
    return triangle !== null && triangle.normal.dot(this.outwardOf(side, normal)) < INWARD;
  }

  /** A normal from A to B, as it points away from one side, in that side's frame. */
  private outwardOf(side: LeafSide, normal: Vector): Vector {
    return side.frame.unrotate(this.outward.scale(normal, side === this.leaves.a ? 1 : -1), this.outward);
  }
}

function triangleOf({ piece, spare: { triangle } }: LeafSide): Triangle | null {
  if (piece.body.form !== Form.Triangles) return null;
  triangle.prepare();
  return triangle;
}

/** A spline's triangles only stand in for it. */
function isPlainMesh({ form, refiner }: Body): boolean {
  return form === Form.Triangles && !refiner;
}
