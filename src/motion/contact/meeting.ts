import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { LeafPair } from '../gap.ts';
import { clipFeatures, type Spot } from './clip.ts';
import { Feature } from './feature.ts';
import type { Patch } from './patch.ts';
import { SKEW } from './probe.ts';

/** The sine of the angle within which a curved pair's normal is known. */
export const ROUGH_NORMAL = 4e-3;
/** Of the shape's size: spots that are nearer than this are one. Curved shapes' points are as rough as their normals. */
const FLAT_GRAIN = 1e-5;
const CURVED_GRAIN = ROUGH_NORMAL;
/** In slacks: how far a spot may lie outside a face or beyond the margin, so that rounding drops no corner. */
const LEEWAY = 4;

/** Two convex leaves that touch. Vectors are in the world's axes, about the origin of shape A. */
export class Meeting {
  readonly pair = new LeafPair();
  readonly frameA = new Frame();
  readonly frameB = new Frame();
  readonly normal = new Vector();
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  readonly featureA = new Feature();
  readonly featureB = new Feature();
  private readonly spare = new Vector();
  /** Its B stays a point. */
  private readonly probe = new ConvexPair();

  /** Solves the pair, once it and the two frames are set. Returns false beyond its limit. */
  solve(): boolean {
    const { pair, frameA } = this;
    if (!pair.solve()) return false;
    frameA.rotate(pair.normal, this.normal);
    frameA.toOuter(pair.pointA, this.pointA);
    frameA.toOuter(pair.pointB, this.pointB);
    return true;
  }

  /** The patch along the solver's normal. `namedByA` says which shape's corners name the points, as a rule. */
  patch(namedByA: boolean): Patch {
    const { pair, featureA, featureB } = this;
    this.findFeatures();
    if ((pair.a.curvedSize > 0 || pair.b.curvedSize > 0) && this.squareNormal()) this.findFeatures();
    // A tip or a line of a round shape is the same one wherever on a face it lies.
    const roundA = pair.a.outline === null && !featureA.isFace;
    const roundB = pair.b.outline === null && !featureB.isFace;
    const solved = this.solvedSpot();
    const patch = this.clip(roundA === roundB ? namedByA : roundA, solved);
    // A flat that was pieced together is not quite flat, and no spot is truly deeper than the solver's.
    patch.spots = patch.spots.map((spot) => (spot.distance < solved.distance ? { ...solved, at: spot.at } : spot));
    if (patch.spots.length === 0) patch.spots.push(solved);
    return patch;
  }

  /** The patch along a face's normal, in place of the solver's. It may have no spots. */
  patchAlong(normal: Vector, namedByA: boolean): Patch {
    const same = this.normal.dot(normal) > 0 && this.isAsGood(normal);
    this.normal.copy(normal);
    this.findFeatures();
    return this.clip(namedByA, same ? this.solvedSpot() : null);
  }

  /** Whether a spot's point on one side is really in the other side's leaf, or close to that for its depth. */
  isEngaged({ at, distance }: Spot, pointOfA: boolean): boolean {
    const { pair, probe } = this;
    if (distance >= -LEEWAY * pair.slack) return true;
    if (pair.distance > pair.slack) return false;
    const { origin } = probe.frame;
    (pointOfA ? this.frameB : this.frameA).toLocal(origin.addScaled(at, this.normal, pointOfA ? 0 : distance), origin);
    probe.a = pointOfA ? pair.b : pair.a;
    probe.limit = -distance / 8;
    return touches(probe);
  }

  /** After `patch`: whether the normal is that of a face of one leaf. */
  isAlongFace(ofA: boolean): boolean {
    const { isFace, normal } = ofA ? this.featureA : this.featureB;
    return isFace && this.spare.cross(normal, this.normal).length() <= ROUGH_NORMAL;
  }

  /** Whether a direction parts the leaves as well as the solver's normal does. */
  private isAsGood(direction: Vector): boolean {
    const { pair } = this;
    pair.findGap(this.frameA.unrotate(direction, new Vector()));
    return pair.gap >= pair.distance - LEEWAY * pair.slack;
  }

  private solvedSpot(): Spot {
    return { at: new Vector().copy(this.pointA), distance: this.pair.distance };
  }

  private findFeatures(): void {
    const { pair, normal, featureA, featureB, frameA, frameB } = this;
    if (pair.planeA) featureA.setPlane(pair.planeA, frameA);
    else featureA.find(pair.a, frameA, normal, this.pointA);
    if (pair.planeB) featureB.setPlane(pair.planeB, frameB);
    else featureB.find(pair.b, frameB, this.spare.negate(normal), this.pointB);
  }

  /** Takes a face's exact normal for the solver's rough one, if they are the same but for that. */
  private squareNormal(): boolean {
    const { normal, featureA, featureB, spare } = this;
    const lean = ({ isFace, normal: own }: Feature): number => (isFace ? spare.cross(own, normal).length() : 1);
    const ofA = lean(featureA) <= lean(featureB);
    const least = lean(ofA ? featureA : featureB);
    if (least === 0 || least > ROUGH_NORMAL) return false;
    spare.scale(ofA ? featureA.normal : featureB.normal, ofA ? 1 : -1);
    if (!this.isAsGood(spare)) return false;
    normal.copy(spare);
    return true;
  }

  private clip(namedByA: boolean, deepest: Spot | null): Patch {
    const { pair, normal, featureA, featureB } = this;
    const slack = LEEWAY * pair.slack;
    const spots = clipFeatures(featureA, featureB, normal, slack).filter((spot) => spot.distance <= pair.limit + slack);
    const byA = pair.planeB !== null || (namedByA && pair.planeA === null);
    return {
      normal: new Vector().copy(normal),
      spots,
      deepest,
      namedByA: byA,
      names: (byA ? featureA : featureB).corners,
      bearing: (byA ? this.frameA : this.frameB).rotate(SKEW, new Vector()),
      grain: (pair.a.curvedSize + pair.b.curvedSize > 0 ? CURVED_GRAIN : FLAT_GRAIN) * (byA ? pair.a : pair.b).size,
      slack,
    };
  }
}
