// The patch of each two leaves that touch, with a real normal in place of any ghost.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { RESTING, SEAM } from '../../core/manifolds.ts';
import { Leaf } from '../../geometry/leaf.ts';
import type { PairQuery, Placed } from '../../geometry/shape.ts';
import { countOf, type SubShape, type SubShapeTree, treeOf } from '../../geometry/sub-shapes.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { LeafVisitor } from '../dispatch.ts';
import type { SubShapePair } from '../sub-shape-pair.ts';
import { findClosestPoint } from '../visitors/single.ts';
import { ConvexContact, ROUGH_NORMAL } from './convex-contact.ts';
import { GhostTest } from './ghosts.ts';
import type { PatchSet } from './patch-set.ts';
import type { ContactPoint } from './points.ts';

/** A cosine just past a right angle, so that the rim of a side wall still bears what lies on top. */
const INWARD = -0.01;
/** Of the smaller size: how far in front of a seam to look back at it from. */
const SEAM_STAND_OFF = 1e-3;

/** One of the two shapes, and its sub-shape and leaf in hand. Transforms lead into the world's axes, about A's origin. */
class Side {
  tree!: SubShapeTree;
  readonly shapeTransform = new Transform();
  subShape!: SubShape;
  /** Its geometry, if that is of triangles. The leaf is then in `spare`. */
  triangles: TriangleGeometry | null = null;
  readonly spare = new Leaf();
  core!: Core;

  constructor(
    readonly isA: boolean,
    readonly transform: Transform,
  ) {}

  start({ shape, transform }: Placed, origin: Vector): void {
    this.tree = treeOf(shape);
    this.shapeTransform.copy(transform).origin.subtract(transform.origin, origin);
  }

  place(subShape: SubShape): void {
    this.subShape = subShape;
    this.triangles = subShape.geometry instanceof TriangleGeometry ? subShape.geometry : null;
    this.transform.setProduct(this.shapeTransform, subShape.transform);
  }

  /** Turns a normal from A to B into one that points away from this side, or back. */
  outward(normal: Vector, out: Vector): Vector {
    return this.isA ? out.copy(normal) : out.negate(normal);
  }

  /** Whether it is one of several sub-shapes, and sharp enough to be flush with another. */
  get mayHaveSeams(): boolean {
    const { geometry, radius, core } = this.subShape;
    return countOf(this.tree) > 1 && radius === 0 && geometry.size > 0 && (core !== null || this.triangles !== null);
  }
}

export class LeafContacts implements LeafVisitor {
  readonly traversal = new DualTraversal(new GapBound());
  readonly contact = new ConvexContact();
  readonly a = new Side(true, this.contact.transformA);
  readonly b = new Side(false, this.contact.transformB);
  readonly spareA = this.a.spare;
  readonly spareB = this.b.spare;
  /** The least distance of any two leaves of the sub-shapes in hand. */
  distance = Number.NaN;
  private readonly ghosts = new GhostTest();
  private readonly sample = new QueryResult();
  private readonly direction = new Vector();
  private readonly point = new Vector();

  constructor(private readonly patches: PatchSet) {}

  start({ a, b, maxDistance }: PairQuery): void {
    this.a.start(a, a.transform.origin);
    this.b.start(b, a.transform.origin);
    this.contact.pair.maxDistance = maxDistance;
  }

  /** Call for each pair of sub-shapes, with the outward normal of one that is a half-space. */
  place({ a, b, transform }: SubShapePair, planeA: Vector | null, planeB: Vector | null): void {
    const { contact } = this;
    this.a.place(a);
    this.b.place(b);
    contact.pair.transform.copy(transform);
    contact.pair.planeA = planeA;
    contact.pair.planeB = planeB;
    contact.namedByA = planeB !== null || (planeA === null && a.geometry.size <= b.geometry.size);
    this.distance = Number.POSITIVE_INFINITY;
  }

  /** Whether some leaves touched, and their patches may have been dropped for lying in a seam of the larger side. */
  get mayBeInSeam(): boolean {
    return this.distance < Number.POSITIVE_INFINITY && (this.contact.namedByA ? this.b : this.a).mayHaveSeams;
  }

  convexLeaves(pair: SubShapePair, a: Core, b: Core): void {
    this.addLeaves(pair, a, b, this.traversal.leafA, this.traversal.leafB);
  }

  addLeaves(pair: SubShapePair, coreA: Core, coreB: Core, leafA: number, leafB: number): void {
    const { contact, a, b } = this;
    const { patch } = contact;
    contact.pair.setLeaves(pair.a, coreA, pair.b, coreB);
    if (!contact.solve()) return;
    this.distance = Math.min(this.distance, contact.pair.distance);
    a.core = coreA;
    b.core = coreB;
    if (a.triangles) a.spare.triangle.prepare();
    if (b.triangles) b.spare.triangle.prepare();
    if (contact.pair.planeA || contact.pair.planeB) contact.clip();
    else if (!(this.clipWithinSurfaces() && this.clipAcrossSeams(a, b) && this.clipAcrossSeams(b, a))) return;
    if (patch.isEmpty || this.pushesInto(a) || this.pushesInto(b)) return;
    patch.partA = pair.a.partOf(leafA);
    patch.partB = pair.b.partOf(leafB);
    this.patches.add(contact, pair);
  }

  /** Clips along a triangle's own normal where the solver's is that or a ghost. Returns false if there is no contact. */
  private clipWithinSurfaces(): boolean {
    const { contact, direction, point, a, b } = this;
    let isClipped = false;
    // The larger side goes first: it is the ground, whose normal is preferred.
    for (let i = 0; i < 2; i++) {
      const side = contact.namedByA === (i === 0) ? b : a;
      const other = side === a ? b : a;
      if (side.triangles === null) continue;
      const { triangle } = side.spare;
      let front = triangle.normal.dot(this.localNormal(side));
      if (!triangle.hasArea || point.cross(triangle.normal, direction).length() > ROUGH_NORMAL) {
        if (!isClipped) contact.clip();
        isClipped = true;
        if (!this.isHidden(side, side.triangles)) continue;
        if (!triangle.hasArea) return false;
        // The smaller side rests on a face of the larger.
        if (i === 1 && contact.isAlong(other.isA ? contact.featureA : contact.featureB))
          return Math.abs(front) > RESTING;
        other.transform.transformPoint(other.core.center, point);
        front = triangle.height(side.transform.inverseTransformPoint(point, point));
      }
      side.transform.rotate(front > 0 ? triangle.normal : point.negate(triangle.normal), point);
      contact.clipAlong(side.outward(point, point));
      // A thin shape may pass under the triangle's plane without being in the surface.
      if (isClipped && other.subShape.core) contact.dropDisengaged(side.isA);
      return true;
    }
    if (!isClipped) contact.clip();
    return true;
  }

  /** Judged at the middle of the deepest points, since an end of them may rest against another surface. */
  private isHidden(side: Side, geometry: TriangleGeometry): boolean {
    const { ghosts, point } = this;
    const { pair, patch } = this.contact;
    const { items, count } = patch.points;
    point.copy(patch.deepest.position);
    for (let i = 0, deepest = 0; i < count; i++) {
      if (items[i].distance > pair.distance + patch.slack) continue;
      point.addScaled(point, ghosts.point.subtract(items[i].position, point), 1 / ++deepest);
    }
    if (!side.isA) point.addScaled(point, patch.normal, pair.distance);
    this.findFoot(side);
    return ghosts.trianglesRise(geometry);
  }

  /** Sets up the ghost test at `point`, in the geometry's space. */
  private findFoot(side: Side): void {
    const { ghosts, point, sample } = this;
    const { pair, patch } = this.contact;
    const { geometry, radius } = side.subShape;
    // A curved pair's point is rough. Seen from well in front, it falls back on the edge where it belongs.
    const standOff = pair.a.curvedSize + pair.b.curvedSize;
    ghosts.normal.copy(this.localNormal(side));
    ghosts.near = SEAM * geometry.size + patch.slack;
    point.addScaled(side.transform.inverseTransformPoint(point, point), ghosts.normal, standOff - radius);
    if (side.triangles) side.spare.triangle.closestPoint(point, ghosts.point);
    else if (standOff > 0 && geometry.closestPoint(point, Number.POSITIVE_INFINITY, sample))
      ghosts.point.copy(sample.pointA);
    else ghosts.point.copy(point);
  }

  /**
   * Where other sub-shapes hide all the deepest points, clips it again along the normal that the whole shape has there. Returns
   * false if there is no contact.
   */
  private clipAcrossSeams(side: Side, other: Side): boolean {
    const { contact, point, direction, sample } = this;
    const { patch } = contact;
    if (!side.mayHaveSeams || patch.isEmpty || !this.isCovered(side)) return true;
    // The way to the other's centre leads out of the seam.
    const { position, distance } = patch.lowest;
    point.addScaled(position, patch.normal, side.isA ? 0 : distance);
    direction.subtract(other.transform.transformPoint(other.core.center, direction), point).normalize();
    point.addScaled(point, direction, this.ghosts.standOff + 8 * Math.abs(distance));
    findClosestPoint(side.tree, side.shapeTransform.inverseTransformPoint(point, point), sample);
    if (sample.distance <= 0) return false;
    contact.clipAlong(side.outward(side.shapeTransform.rotate(sample.normal, direction), direction));
    contact.dropDisengaged(side.isA);
    if (patch.isEmpty || this.isCovered(side)) return false;
    this.distance = Math.min(this.distance, patch.lowest.distance);
    return true;
  }

  private isCovered(side: Side): boolean {
    const { pair, patch } = this.contact;
    const { points, lowest, slack } = patch;
    this.ghosts.standOff = SEAM_STAND_OFF * (Math.min(pair.a.size, pair.b.size) || side.core.size);
    for (let i = 0; i < points.count; i++) {
      const point = points.items[i];
      if (point !== lowest && point.distance <= lowest.distance + slack && !this.isCoveredAt(side, point)) return false;
    }
    return this.isCoveredAt(side, lowest);
  }

  private isCoveredAt(side: Side, { position, distance }: ContactPoint): boolean {
    const { ghosts } = this;
    const { transform } = side.subShape;
    this.point.addScaled(position, this.contact.patch.normal, side.isA ? 0 : distance);
    this.findFoot(side);
    // The other side may have put its own normal in place of one that was real here.
    const isOffFace = this.point.cross(side.spare.triangle.normal, ghosts.normal).length() > ROUGH_NORMAL;
    if (side.triangles && isOffFace && ghosts.trianglesRise(side.triangles)) return true;
    transform.transformPoint(ghosts.point, ghosts.point);
    transform.rotate(ghosts.normal, ghosts.normal);
    return ghosts.othersRise(side.tree, side.subShape);
  }

  /** Whether the normal would push the other shape further into a solid. */
  private pushesInto(side: Side): boolean {
    return side.triangles?.solid === true && side.spare.triangle.normal.dot(this.localNormal(side)) < INWARD;
  }

  /** Sets `direction` to the patch's normal as it points away from one side, in its geometry's space. */
  private localNormal(side: Side): Vector {
    const { direction } = this;
    return side.transform.unrotate(side.outward(this.contact.patch.normal, direction), direction);
  }
}
