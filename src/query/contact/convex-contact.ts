// The patch of two convex shapes: the solvers give a normal, and the features that face it are clipped together.

import { touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { LeafPair } from '../leaf-pair.ts';
import { Clipper } from './clip.ts';
import { Feature } from './feature.ts';
import { Patch } from './patch.ts';
import { SKEW } from './probe.ts';

/** The sine of the angle within which a curved pair's normal is known. */
export const ROUGH_NORMAL = 4e-3;
/** Of the shape's size: points that are nearer than this are one. Curved shapes' points are as rough as their normals. */
const FLAT_SPACING = 1e-5;
const CURVED_SPACING = ROUGH_NORMAL;
/** In slacks: how far a point may lie outside a face or beyond the margin, so that rounding drops no corner. */
const LEEWAY = 4;

/** Vectors are in the world's axes, about the origin of shape A. */
export class ConvexContact {
  /** Set these three before `solve`. */
  readonly pair = new LeafPair();
  readonly transformA = new Transform();
  readonly transformB = new Transform();
  /** Which shape's vertices give the points their ids, as a rule. */
  namedByA = true;
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  /** `solve` sets its normal, and `clip` or `clipAlong` the rest. */
  readonly patch = new Patch();
  readonly featureA = new Feature();
  readonly featureB = new Feature();
  private readonly clipper = new Clipper();
  private readonly spare = new Vector();
  private readonly local = new Vector();
  /** Its B stays a point. */
  private readonly probe = new ConvexPair();

  /** Returns false beyond the pair's `maxDistance`. */
  solve(): boolean {
    const { pair, transformA } = this;
    if (!pair.solve()) return false;
    transformA.rotate(pair.normal, this.patch.normal);
    transformA.transformPoint(pair.pointA, this.pointA);
    transformA.transformPoint(pair.pointB, this.pointB);
    return true;
  }

  /** Along the solver's normal. */
  clip(): Patch {
    const { pair, featureA, featureB, patch } = this;
    const { points, deepest } = patch;
    this.findFeatures();
    if ((pair.a.curvedSize > 0 || pair.b.curvedSize > 0) && this.squareNormal()) this.findFeatures();
    // A tip or a line of a round shape is the same one wherever on a face it lies.
    const roundA = pair.a.outline === null && !featureA.isFace;
    const roundB = pair.b.outline === null && !featureB.isFace;
    this.clipFeatures(roundA === roundB ? this.namedByA : roundA, true);
    // A flat that was pieced together is not quite flat, and no point is truly deeper than the solver's.
    for (let i = 0; i < points.count; i++) points.items[i].distance = Math.max(points.items[i].distance, pair.distance);
    if (points.count === 0) points.add().copy(deepest);
    return patch;
  }

  /** Along a face's normal, in place of the solver's. The patch may be empty. */
  clipAlong(normal: Vector): Patch {
    const { patch } = this;
    const isSolved = patch.normal.dot(normal) > 0 && this.isAsGood(normal);
    patch.normal.copy(normal);
    this.findFeatures();
    this.clipFeatures(this.namedByA, isSolved);
    return patch;
  }

  /** Keeps the points whose end on one side is really in the other side's shape, or close to that for its depth. */
  dropDisengaged(endsOfA: boolean): void {
    const { pair, probe } = this;
    const { points, normal } = this.patch;
    const { origin } = probe.transform;
    probe.a = endsOfA ? pair.b : pair.a;
    for (let i = points.count - 1; i >= 0; i--) {
      const { position, distance } = points.items[i];
      if (distance >= -LEEWAY * pair.slack) continue;
      origin.addScaled(position, normal, endsOfA ? 0 : distance);
      (endsOfA ? this.transformB : this.transformA).inverseTransformPoint(origin, origin);
      probe.maxDistance = -distance / 8;
      if (pair.distance > pair.slack || !touches(probe)) points.remove(i);
    }
  }

  /** After `clip`: whether the normal is that of a feature. */
  isAlong({ isFace, normal }: Feature): boolean {
    return isFace && this.spare.cross(normal, this.patch.normal).length() <= ROUGH_NORMAL;
  }

  /** Whether a direction parts the shapes as well as the solver's normal does. */
  private isAsGood(direction: Vector): boolean {
    const { pair } = this;
    pair.findGap(this.transformA.unrotate(direction, this.local));
    return pair.gap >= pair.distance - LEEWAY * pair.slack;
  }

  private findFeatures(): void {
    const { pair, featureA, featureB, transformA, transformB } = this;
    const { normal } = this.patch;
    if (pair.planeA) featureA.setPlane(pair.planeA, transformA);
    else featureA.find(pair.a, transformA, normal, this.pointA);
    if (pair.planeB) featureB.setPlane(pair.planeB, transformB);
    else featureB.find(pair.b, transformB, this.spare.negate(normal), this.pointB);
  }

  /** Takes a face's exact normal for the solver's rough one, if they are the same but for that. */
  private squareNormal(): boolean {
    const { featureA, featureB, spare } = this;
    const { normal } = this.patch;
    const leanA = featureA.isFace ? spare.cross(featureA.normal, normal).length() : 1;
    const leanB = featureB.isFace ? spare.cross(featureB.normal, normal).length() : 1;
    const least = Math.min(leanA, leanB);
    if (least === 0 || least > ROUGH_NORMAL) return false;
    if (!this.isAsGood(leanA <= leanB ? spare.copy(featureA.normal) : spare.negate(featureB.normal))) return false;
    normal.copy(spare);
    return true;
  }

  private clipFeatures(namedByA: boolean, isSolved: boolean): void {
    const { pair, patch, featureA, featureB } = this;
    const { points, vertices, deepest } = patch;
    patch.slack = LEEWAY * pair.slack;
    this.clipper.clip(featureA, featureB, patch);
    for (let i = points.count - 1; i >= 0; i--) {
      if (!(points.items[i].distance <= pair.maxDistance + patch.slack)) points.remove(i);
    }
    deepest.position.copy(this.pointA);
    deepest.distance = isSolved ? pair.distance : Number.POSITIVE_INFINITY;
    const byA = pair.planeB !== null || (namedByA && pair.planeA === null);
    patch.namedByA = byA;
    vertices.count = 0;
    vertices.addAll((byA ? featureA : featureB).vertices);
    (byA ? this.transformA : this.transformB).rotate(SKEW, patch.tieBreaker);
    patch.spacing =
      (pair.a.curvedSize + pair.b.curvedSize > 0 ? CURVED_SPACING : FLAT_SPACING) * (byA ? pair.a : pair.b).size;
  }
}
