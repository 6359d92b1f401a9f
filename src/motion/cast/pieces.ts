// Casts of shapes that are not convex: piece against piece, and within those, leaf against leaf.
import { MOST_FACES } from '../../base/manifolds.ts';
import type { Assembly, Piece } from '../../concave/assembly.ts';
import { Form } from '../../concave/bodies/body.ts';
import type { Kit } from '../../concave/engine.ts';
import type { LeafPairs, LeafSide } from '../../concave/pairs/leaf-pairs.ts';
import { Box } from '../../concave/walk/box.ts';
import { Vector } from '../../math/vector.ts';
import { kitOf, ON_PLANE, planeOf, Trait, traitsOf } from '../leaves.ts';
import type { LinearCast } from './linear.ts';
import { SampledCast } from './sampled.ts';
import { type LeafCast, type Sweep, Verdict } from './sweep.ts';
import { SweepWalk, type Tree } from './sweep-walk.ts';
import type { TurningCast } from './turning.ts';

/** Of a body's size: boxes are met this much early, which is more than the slack of any contact. */
const FLAT_EARLY = 1e-9;
const CURVED_EARLY = 2e-6;

/** The plane of a contact that `ignoreSeparating` passed over. */
interface Rest {
  readonly normal: Vector;
  gap: number;
}

export class PieceCast {
  private readonly pieceWalk: SweepWalk;
  private readonly leafWalk: SweepWalk;
  private readonly sampled: SampledCast;
  private kit!: Kit;
  /** Only its sides are used, to load leaves, and its couple, to ask what is buried. */
  private leaves!: LeafPairs;
  private readonly rests: Rest[] = [];
  /** Whether a rest was found after the impact, which it may excuse. */
  private lateRest = false;
  private buried = false;
  private readonly direction = new Vector();
  private readonly slab: Tree = { boxes: new Float64Array(Box.Stride), links: Int32Array.of(~0), firstChild: () => 0 };

  constructor(
    private readonly sweep: Sweep,
    private readonly linear: LinearCast,
    private readonly turning: TurningCast,
  ) {
    this.pieceWalk = new SweepWalk(sweep);
    this.leafWalk = new SweepWalk(sweep);
    this.sampled = new SampledCast(sweep);
  }

  run(): void {
    const { sweep } = this;
    const { shape: shapeA } = sweep.a.motion;
    const { shape: shapeB } = sweep.b.motion;
    this.kit = kitOf(shapeA, shapeB);
    this.leaves ??= this.kit.createLeafPairs();
    const a = sweep.a.morph?.sweep() ?? this.kit.assemblyOf(shapeA);
    const b = sweep.b.morph?.sweep() ?? this.kit.assemblyOf(shapeB);
    const traits = traitsOf(a) | traitsOf(b);
    if (traits & Trait.Implicit) {
      this.sampled.run();
      return;
    }
    this.buried = (traits & Trait.HiddenInside) !== 0 && this.startsBuried();
    // A sheet that lies flat on a solid's triangle would pass for leaving it, whichever way it went.
    const lying = sweep.ignoreSeparating && traits & Trait.HiddenInside && (sweep.a.morph ?? sweep.b.morph);
    if ((this.buried || lying) && this.sampled.hitsAtStart()) return;

    this.rests.length = 0;
    this.lateRest = false;
    this.castAssemblies(a, b);
    if (this.lateRest) {
      sweep.forget();
      this.castAssemblies(a, b);
    }
    // One triangle's way out is not the whole shape's.
    if (sweep.found && sweep.time === 0 && !sweep.ignoreSeparating) this.sampled.hitsAtStart();
  }

  /** Leaves cover only boundaries, so they miss a piece that starts inside another. Two half-spaces are refused here. */
  private startsBuried(): boolean {
    const { couple } = this.leaves;
    couple.limit = 0;
    couple.start(this.sweep.a.motion, this.sweep.b.motion);
    while (couple.next()) if (!couple.has(Form.HalfSpace) && this.kit.isBuried(couple)) return true;
    return false;
  }

  private castAssemblies(a: Assembly, b: Assembly): void {
    const { sweep, pieceWalk: walk } = this;
    if ((a.hierarchy ?? b.hierarchy) !== null && a.bounded > 0 && b.bounded > 0) {
      const treeA = a.hierarchy ?? a.pieces[0].body.hierarchy;
      const treeB = b.hierarchy ?? b.pieces[0].body.hierarchy;
      // A lone body's box lacks its radius, which the boxes of a group have.
      const radii = (a.hierarchy ? 0 : a.pieces[0].radius) + (b.hierarchy ? 0 : b.pieces[0].radius);
      walk.reach = sweep.margin + radii + CURVED_EARLY * Math.max(treeA.boxes[Box.Size], treeB.boxes[Box.Size]);
      walk.time = 0;
      sweep.a.part = sweep.b.part = null;
      walk.start(treeA, treeB, a.hierarchy === null, b.hierarchy === null);
      while (walk.next()) {
        this.castPieces(a.pieces[walk.leafA], b.pieces[walk.leafB], walk.time);
        sweep.a.part = sweep.b.part = null;
      }
    } else if (a.bounded > 0 && b.bounded > 0) this.castPieces(a.pieces[0], b.pieces[0], 0);
    for (let i = a.bounded; i < a.pieces.length; i++)
      for (const piece of b.pieces) this.castPieces(a.pieces[i], piece, 0);
    for (let i = b.bounded; i < b.pieces.length; i++)
      for (const piece of a.pieces) this.castPieces(piece, b.pieces[i], 0);
  }

  private castPieces(a: Piece, b: Piece, from: number): void {
    const { sweep, leafWalk: walk, leaves } = this;
    const { pair } = sweep;
    sweep.a.part = a.part < 0 && a.frame.origin.length() === 0 ? null : a.frame;
    sweep.b.part = b.part < 0 && b.frame.origin.length() === 0 ? null : b.frame;
    leaves.a.piece = a;
    leaves.b.piece = b;
    pair.planeA = planeOf(a);
    pair.planeB = planeOf(b);
    const curved = Math.max(a.core?.curvedSize ?? 0, b.core?.curvedSize ?? 0);
    const early = FLAT_EARLY * Math.max(a.body.size, b.body.size) + CURVED_EARLY * curved;
    walk.reach = sweep.margin + a.radius + b.radius + early;
    walk.time = from;
    walk.start(this.treeOf(a, b), this.treeOf(b, a), false, false);
    let aimed = sweep.turning;
    while (walk.next()) {
      if (!aimed) this.linear.aim();
      aimed = true;
      leaves.a.load(walk.leafA);
      leaves.b.load(walk.leafB);
      pair.a = leaves.a.core ?? ON_PLANE;
      pair.b = leaves.b.core ?? ON_PLANE;
      this.castLeaves();
    }
  }

  private castLeaves(): void {
    const { sweep } = this;
    const { a, b } = this.leaves;
    const cast = sweep.turning ? this.turning : this.linear;
    if (this.rests.length > 0 && this.isBehindRest(cast)) return;
    cast.time = this.leafWalk.time;
    const verdict = cast.run();
    if (verdict === Verdict.Resting) this.keepRest(cast);
    if (verdict < Verdict.Hit || !sweep.isFirst(cast.time) || (this.buried && this.isLeaving())) return;
    sweep.record(cast.time, verdict === Verdict.Hit);
    const { finding } = sweep;
    finding.partA = a.piece.part;
    finding.partB = b.piece.part;
    finding.triangleA = a.piece.body.triangleNumber(a.leaf);
    finding.triangleB = b.piece.body.triangleNumber(b.leaf);
  }

  private keepRest({ restNormal, restGap }: LeafCast): void {
    if (this.rests.length === MOST_FACES) return;
    this.rests.push({ normal: new Vector().copy(restNormal), gap: restGap });
    this.lateRest ||= this.sweep.found;
  }

  /** Whether the leaves stay on their own sides of a resting contact's plane, as the next tile of a floor does. */
  private isBehindRest(cast: LeafCast): boolean {
    const { planeA, planeB } = this.sweep.pair;
    if (planeA || planeB) return false;
    for (const { normal, gap } of this.rests) if (cast.staysApart(normal, gap)) return true;
    return false;
  }

  /** Whether the impact in hand is with the inner side of a solid's triangle. */
  private isLeaving(): boolean {
    const { normal, frame } = this.sweep.pair;
    const towardA = frame.unrotate(this.direction.negate(normal), this.direction);
    return facesAway(this.leaves.a, normal) || facesAway(this.leaves.b, towardA);
  }

  /** A half-space is walked as a box that is too large for the other piece to go round. */
  private treeOf(piece: Piece, other: Piece): Tree {
    const normal = planeOf(piece);
    if (normal === null) return piece.body.hierarchy;
    const { direction, slab } = this;
    const { offset, velocity } = this.sweep;
    const { boxes } = other.body.hierarchy;
    const parts = piece.frame.origin.length() + other.frame.origin.length() + direction.load(boxes).length();
    const half = 2 * (offset.length() + velocity.length() + parts + boxes[Box.Size] + this.leafWalk.reach);
    direction.scale(normal, -half * (1 - FLAT_EARLY)).store(slab.boxes, Box.Center);
    slab.boxes.fill(half, Box.Half, Box.U);
    direction.perpendicular(normal).store(slab.boxes, Box.U);
    direction.cross(normal, direction).store(slab.boxes, Box.V);
    normal.store(slab.boxes, Box.W);
    slab.boxes[Box.Size] = half;
    return slab;
  }
}

function facesAway({ piece, spare }: LeafSide, direction: Vector): boolean {
  if (piece.body.form !== Form.Triangles || !piece.body.solid) return false;
  spare.triangle.prepare();
  return spare.triangle.normal.dot(direction) < 0;
}
