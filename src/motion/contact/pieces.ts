// Contacts of shapes that are not convex: a patch for each two leaves, and those that share a normal joined.
import type { Manifold } from '../../base/types.ts';
import type { Piece } from '../../concave/assembly.ts';
import { Form } from '../../concave/bodies/body.ts';
import type { LeafPairs, LeafSide } from '../../concave/pairs/leaf-pairs.ts';
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import type { Query } from '../../queries/pair-query.ts';
import { kitOf, ON_PLANE, planeOf } from '../leaves.ts';
import { Facet } from './ghosts.ts';
import { implicitPatch } from './implicit.ts';
import type { Meeting } from './meeting.ts';
import type { Patch } from './patch.ts';
import { PatchSet } from './patch-set.ts';

/** Two leaves within the margin, and what the solver said of them. Each pair of things is of A, then of B. */
interface Touch {
  readonly leaves: [number, number];
  readonly facets: [Facet | null, Facet | null];
  readonly normal: Vector;
  readonly points: [Vector, Vector];
  readonly distance: number;
}

export class PieceContacts {
  private leaves!: LeafPairs;
  private touches: Touch[] = [];
  private pieces: [Piece, Piece] | null = null;
  /** For each side, its facets by the leaf of the other side that they are near. */
  private readonly nearby = [new Map<number, Facet[]>(), new Map<number, Facet[]>()];
  private readonly patches = new PatchSet();

  constructor(private readonly meeting: Meeting) {}

  find(query: Query): Manifold[] {
    const { meeting, patches } = this;
    const kit = kitOf(query.a.shape, query.b.shape);
    this.leaves ??= kit.createLeafPairs();
    const { leaves } = this;
    const { a, b, couple } = leaves;
    // From here on A's origin is the world's, which keeps far-away pairs exact.
    const origin = new Vector().copy(query.a.frame.origin);
    query.b.frame.origin.subtract(query.b.frame.origin, origin);
    query.a.frame.origin.set(0, 0, 0);
    meeting.pair.limit = leaves.limit = query.limit;
    meeting.pair.cache = null;
    this.pieces = null;
    this.touches = [];
    patches.clear();

    leaves.start(query.a, query.b);
    while (leaves.next()) {
      if (this.pieces?.[0] !== a.piece || this.pieces[1] !== b.piece) {
        this.turnTo(a.piece, b.piece);
        if (couple.has(Form.Implicit) && kit.measurePieces(couple)) patches.add(implicitPatch(leaves, meeting));
      }
      if (!couple.has(Form.Implicit)) this.collect();
    }
    this.resolve();
    // Leaves cover only boundaries, and say little of a shape that is buried, or sunk past its middle.
    if (patches.isEmpty && query.distance()) patches.addFinding(query.finding);
    return patches.toManifolds(origin, query.limit);
  }

  /** Finishes the last two pieces, and starts on the two that `leaves` has come to. */
  private turnTo(a: Piece, b: Piece): void {
    const { meeting, leaves } = this;
    const [leafA, leafB] = [leaves.a.leaf, leaves.b.leaf];
    this.resolve();
    this.pieces = [a, b];
    meeting.frameA.copy(leaves.a.frame);
    meeting.frameB.copy(leaves.b.frame);
    meeting.pair.frame.copy(leaves.couple.frame);
    meeting.pair.planeA = planeOf(a);
    meeting.pair.planeB = planeOf(b);
    this.patches.turnTo(a, b, meeting.frameA, meeting.frameB);
    this.load(leafA, leafB);
  }

  private load(leafA: number, leafB: number): void {
    const { a, b } = this.leaves;
    [a.piece, b.piece] = this.pieces as [Piece, Piece];
    a.load(leafA);
    b.load(leafB);
    this.meeting.pair.a = a.core ?? ON_PLANE;
    this.meeting.pair.b = b.core ?? ON_PLANE;
  }

  private collect(): void {
    const { meeting } = this;
    const { a, b } = this.leaves;
    meeting.pair.a = a.core ?? ON_PLANE;
    meeting.pair.b = b.core ?? ON_PLANE;
    if (!meeting.solve()) return;
    this.touches.push({
      leaves: [a.leaf, b.leaf],
      facets: [facetOf(a, meeting.frameA), facetOf(b, meeting.frameB)],
      normal: new Vector().copy(meeting.normal),
      points: [new Vector().copy(meeting.pointA), new Vector().copy(meeting.pointB)],
      distance: meeting.pair.distance,
    });
  }

  /** Turns the touches of two pieces into patches, the deepest first. */
  private resolve(): void {
    const { touches, nearby, meeting } = this;
    for (const [side, byLeaf] of nearby.entries()) {
      byLeaf.clear();
      for (const { leaves, facets } of touches) {
        const facet = facets[side];
        if (facet && !byLeaf.get(leaves[1 - side])?.push(facet)) byLeaf.set(leaves[1 - side], [facet]);
      }
    }
    for (const touch of touches.sort((p, q) => p.distance - q.distance)) {
      this.load(...touch.leaves);
      meeting.pair.findSlack();
      meeting.pair.distance = touch.distance;
      meeting.normal.copy(touch.normal);
      meeting.pointA.copy(touch.points[0]);
      meeting.pointB.copy(touch.points[1]);
      const patch = this.realPatch(touch);
      if (patch && !this.isFromInside(touch, patch.normal)) this.patches.add(patch);
    }
    this.touches = [];
  }

  /** The patch of a touch, along its triangle's own normal where the solver's is that or a ghost. */
  private realPatch(touch: Touch): Patch | null {
    const { meeting } = this;
    const { namedByA } = this.patches;
    let patch: Patch | null = null;
    // The larger body is the ground, whose normal is preferred.
    for (const side of namedByA ? [1, 0] : [0, 1]) {
      const facet = touch.facets[side];
      if (facet === null) continue;
      const outward = new Vector().scale(touch.normal, side === 0 ? 1 : -1);
      let front = facet.normal.dot(outward);
      if (!facet.faces(outward)) {
        patch ??= meeting.patch(namedByA);
        if (!this.isHidden(touch, side, patch, outward)) continue;
        const [core, frame] = side === 0 ? [meeting.pair.b, meeting.frameB] : [meeting.pair.a, meeting.frameA];
        if (!facet.hasArea) return null;
        front = facet.height(frame.toOuter(core.center, outward));
      }
      const along = meeting.patchAlong(outward.scale(facet.normal, front > 0 === (side === 0) ? 1 : -1), namedByA);
      return along.spots.length > 0 ? along : null;
    }
    return patch ?? meeting.patch(namedByA);
  }

  /** Judged at the middle of the deepest spots, since an end of them may rest against another surface. */
  private isHidden(touch: Touch, side: number, { spots, slack }: Patch, outward: Vector): boolean {
    const deepest = spots.filter(({ distance }) => distance <= touch.distance + slack);
    const point = new Vector();
    for (const { at } of deepest) point.addScaled(point, at, 1 / deepest.length);
    if (deepest.length === 0) point.copy(touch.points[0]);
    if (side === 1) point.addScaled(point, touch.normal, touch.distance);
    point.addScaled(point, outward, -(this.pieces as Piece[])[side].radius);
    const others = this.nearby[side].get(touch.leaves[1 - side]) as Facet[];
    return others.some((other) => other !== touch.facets[side] && other.hides(point, outward, slack));
  }

  /** Whether a normal would push a shape further into a solid. */
  private isFromInside({ facets }: Touch, normal: Vector): boolean {
    const pieces = this.pieces as Piece[];
    return facets.some(
      (facet, side) => facet && pieces[side].body.solid && (side === 0 ? 1 : -1) * facet.normal.dot(normal) < -INWARD,
    );
  }
}

/** A cosine just past a right angle, so that a side wall's rim still bears what lies on top. */
const INWARD = 1e-2;

function facetOf({ piece, spare: { triangle } }: LeafSide, frame: Frame): Facet | null {
  if (piece.body.form !== Form.Triangles) return null;
  const facet = new Facet();
  for (const [i, corner] of triangle.corners.entries()) frame.toOuter(corner, facet.corners[i]);
  facet.prepare();
  return facet;
}
