// The contacts of two shapes that are not both convex.

import { DualTraversal } from '../../bvh/dual-traversal.ts';
import { GapBound } from '../../bvh/gap-bound.ts';
import { Traversal } from '../../bvh/traversal.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { Scratch } from '../../core/context.ts';
import { DEEPEST_MENDED } from '../../core/manifolds.ts';
import type { Manifold } from '../../core/types.ts';
import type { HalfSpaceGeometry } from '../../geometry/half-space.ts';
import type { PairQuery } from '../../geometry/shape.ts';
import { SubShape } from '../../geometry/sub-shapes.ts';
import { Vector } from '../../math/vector.ts';
import { dispatch, dispatchLeaves, dispatchPair, isImplicit, type PairVisitor } from '../dispatch.ts';
import type { ImplicitGeometry } from '../implicit.ts';
import { SubShapePair } from '../sub-shape-pair.ts';
import { isContained } from '../visitors/containment.ts';
import { findSeparation, measurePair } from '../visitors/separation.ts';
import { ROUGH_NORMAL } from './convex-contact.ts';
import { LeafContacts } from './leaf-contacts.ts';
import { Patch } from './patch.ts';
import { PatchSet } from './patch-set.ts';
import { SKEW } from './probe.ts';

/** The cosine of the angle within which the surface under a vertex must face as the contact does. */
const FACING = 0.95;

class ContactVisitor implements PairVisitor {
  readonly pair = new SubShapePair();
  readonly traversal = new DualTraversal(new GapBound());
  /** The same pair, with facets in place of a curved surface. */
  private readonly faceted = new SubShapePair();
  private readonly patches = new PatchSet();
  private readonly leaves = new LeafContacts(this.patches);
  private readonly belowPlane = new Traversal();
  /** The least distance of any two leaves. */
  private distance = Number.NaN;
  private readonly measured = new Patch();
  private readonly sample = new QueryResult();
  private readonly direction = new Vector();
  private readonly point = new Vector();

  run(query: PairQuery): Manifold[] {
    const { pair, patches, leaves, measured } = this;
    const { origin } = query.a.transform;
    pair.ask(query);
    this.faceted.ask(query);
    leaves.start(query);
    patches.clear();
    this.distance = Number.POSITIVE_INFINITY;
    this.traversal.bound.transform = pair.relative;
    this.traversal.bound.cutoff = patches.reducer.margin = query.maxDistance;
    dispatch(leaves.a.tree, leaves.b.tree, this);

    // Leaves say little of a shape that is sunk past its middle, or run through.
    const least =
      this.distance < -leaves.contact.pair.slack ? this.distance / DEEPEST_MENDED : Number.POSITIVE_INFINITY;
    if (this.distance <= query.maxDistance && patches.distance >= least && findSeparation(query)) {
      const { normal, pointA, distance, partA, partB } = query.result;
      this.startMeasured(partA, partB);
      measured.normal.copy(normal);
      measured.deepest.position.subtract(pointA, origin);
      measured.deepest.distance = distance;
      patches.addMeasured(measured, true);
    }
    patches.reducer.origin.copy(origin);
    return patches.toManifolds();
  }

  convexPair(pair: SubShapePair, a: Core, b: Core): boolean {
    this.open(pair, null, null);
    this.leaves.addLeaves(pair, a, b, 0, 0);
    this.patches.close(this.leaves);
    return true;
  }

  halfSpacePair(pair: SubShapePair, { normal }: HalfSpaceGeometry, ofA: boolean): boolean {
    const { leaves, belowPlane, direction: up } = this;
    const { transform } = pair;
    const { geometry } = ofA ? pair.b : pair.a;
    if (isImplicit(geometry)) return this.implicitPair(pair, geometry, !ofA);
    this.open(pair, ofA ? normal : null, ofA ? null : normal);
    const height = ofA ? -normal.dot(transform.origin) : transform.rotate(normal, up).dot(transform.origin);
    belowPlane.cutoff = height + pair.maxBareDistance;
    belowPlane.fromBelow(geometry.bvh, ofA ? transform.unrotate(normal, up) : up);
    while (belowPlane.next()) {
      const { leaf } = belowPlane;
      const core = geometry.leaf(leaf, ofA ? leaves.spareB : leaves.spareA);
      leaves.addLeaves(pair, core, core, leaf, leaf);
    }
    this.patches.close(leaves);
    return true;
  }

  implicitPair(pair: SubShapePair, implicit: ImplicitGeometry, ofA: boolean): boolean {
    const { a, b, radius } = pair;
    // The facets of two bare surfaces are too small to say how deep they overlap.
    const facets = radius === 0 && isImplicit((ofA ? b : a).geometry) ? null : implicit.facets();
    if (facets !== null) {
      const own = ofA ? a : b;
      const standIn = new SubShape(facets, own.transform, own.radius, own.part);
      return dispatchPair(this.faceted.set(ofA ? standIn : a, ofA ? b : standIn), this);
    }
    this.open(this.pair, null, null);
    if (!this.measure()) return false;
    this.addVertices(ofA);
    this.patches.addMeasured(this.measured, false);
    return true;
  }

  compositePair(pair: SubShapePair): boolean {
    const { leaves, patches } = this;
    const { bound } = leaves.traversal;
    this.open(pair, null, null);
    bound.transform = pair.transform;
    bound.cutoff = pair.maxBareDistance;
    dispatchLeaves(pair, leaves);
    // Leaves cover only boundaries. They miss what is inside a solid, and the deepest corners of one mesh in another.
    const isMeshPair = pair === this.pair && leaves.a.triangles !== null && leaves.b.triangles !== null;
    const hasInside = pair.a.geometry.encloses || pair.b.geometry.encloses;
    const isSunk = isMeshPair && hasInside && leaves.distance < 0;
    const isMeasured = (patches.hasOwn ? isSunk : !leaves.mayBeInSeam && isContained(this.pair)) && this.measure();
    if (isMeasured) leaves.distance = Math.min(leaves.distance, this.measured.deepest.distance);
    patches.close(leaves);
    if (isMeasured) patches.addMeasured(this.measured, false);
    return true;
  }

  accept(): void {
    this.distance = Math.min(this.distance, this.leaves.distance);
  }

  private open(pair: SubShapePair, planeA: Vector | null, planeB: Vector | null): void {
    this.leaves.place(pair, planeA, planeB);
    this.patches.open(pair === this.faceted);
  }

  private startMeasured(partA: number, partB: number): void {
    const { measured } = this;
    measured.points.count = measured.vertices.count = 0;
    measured.spacing = measured.slack = 0;
    measured.partA = partA;
    measured.partB = partB;
  }

  /** Makes `measured` the one point of the static query of the sub-shapes in hand, if they are within the margin. */
  private measure(): boolean {
    const { pair, measured } = this;
    const { a, b, result } = pair;
    const { transformA } = this.leaves.contact;
    if (!measurePair(pair)) return false;
    this.startMeasured(a.partOf(result.leafA), b.partOf(result.leafB));
    transformA.rotate(result.normal, measured.normal);
    transformA.transformPoint(result.pointA, measured.deepest.position);
    measured.deepest.distance = result.distance;
    return true;
  }

  /** An implicit geometry has no faces to clip, so its patch takes those vertices of a convex partner that are near it. */
  private addVertices(implicitIsA: boolean): void {
    const { pair, measured, sample, direction, point } = this;
    const { a, b, contact } = this.leaves;
    const { normal, deepest, vertices } = measured;
    const own = implicitIsA ? b : a;
    const implicit = implicitIsA ? a : b;
    const { core } = own.subShape;
    if (core === null) return;
    const { geometry, radius } = implicit.subShape;
    point.addScaled(deepest.position, normal, implicitIsA ? deepest.distance : 0);
    contact.featureA.find(core, own.transform, own.outward(normal, direction), point);
    vertices.addAll(contact.featureA.vertices);
    own.transform.rotate(SKEW, measured.tieBreaker);
    measured.spacing = ROUGH_NORMAL * core.size;
    measured.slack = pair.tolerance + (Number.isFinite(pair.result.error) ? pair.result.error : 0);
    for (let i = 0; i < vertices.count; i++) {
      const { position } = vertices.items[i];
      implicit.transform.inverseTransformPoint(position, point);
      if (!geometry.closestPoint(point, pair.maxDistance + radius, sample)) continue;
      const distance = sample.distance - radius;
      const facing = -implicit.transform.rotate(sample.normal, point).dot(direction);
      if (distance > pair.maxDistance + sample.error || facing < FACING) continue;
      const added = measured.points.add();
      added.position.addScaled(position, normal, implicitIsA ? -distance : 0);
      added.distance = distance;
    }
  }
}

const visitors = /* @__PURE__ */ new Scratch(() => new ContactVisitor());

export function findContacts(query: PairQuery): Manifold[] {
  return visitors.get().run(query);
}
