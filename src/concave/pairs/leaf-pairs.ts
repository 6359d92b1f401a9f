import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import type { Placed } from '../../shapes/engine.ts';
import type { Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import type { HalfSpaceBody } from '../bodies/half-space-body.ts';
import { growCore, Leaf } from '../bodies/leaf.ts';
import { Descent } from '../walk/descent.ts';
import { PairWalk } from '../walk/pair-walk.ts';
import { Couple } from './couple.ts';

/** One side of a pair of leaves. */
export class LeafSide {
  piece!: Piece;
  leaf = 0;
  /** In the body's frame, with the piece's radius. Null for a half-space, and for a body without leaves. */
  core: Core | null = null;
  /** The body in the world. */
  readonly frame = new Frame();
  /** For a body of triangles, its `triangle` holds this one, in the body's frame and not yet prepared. */
  readonly spare = new Leaf();
  private readonly grown = new Core(Kind.Point);

  load(leaf: number): void {
    const { body, core, radius } = this.piece;
    this.leaf = leaf;
    if (core !== null || body.form >= Form.Implicit) this.core = core;
    else
      this.core = radius > 0 ? growCore(body.leaf(leaf, this.spare), radius, this.grown) : body.leaf(leaf, this.spare);
  }
}

/**
 * Steps through the pairs of convex leaves, of any two shapes, whose boxes are within `limit`. The pairs of one couple
 * of pieces come together. Leaves cover only boundaries: `isBuried(couple)` tells of a piece wholly inside another.
 *
 *     pairs.start(a, b);
 *     while (pairs.next()) use(pairs.a, pairs.b, pairs.couple.frame);
 */
export class LeafPairs {
  /** Radii included. Set before `start`; it may be lowered along the way, but not below 0. */
  limit = 0;
  readonly couple = new Couple();
  readonly a = new LeafSide();
  readonly b = new LeafSide();
  private readonly walk = new PairWalk();
  private readonly descent = new Descent();
  private readonly up = new Vector();
  private placedA!: Placed;
  private placedB!: Placed;
  private started = false;
  /** The side whose leaves are listed against a half-space, and the height of that plane along `up`. */
  private onPlane: LeafSide | null = null;
  private planeHeight = Number.NaN;

  /** The placed shapes must stay as they are until the last pair. */
  start(a: Placed, b: Placed): void {
    this.placedA = a;
    this.placedB = b;
    this.started = false;
    this.couple.limit = this.limit;
    this.couple.start(a, b);
  }

  next(): boolean {
    while (!(this.started && this.nextLeaves())) {
      this.couple.limit = this.limit;
      if (!this.couple.next()) return false;
      this.startLeaves();
    }
    return true;
  }

  private startLeaves(): void {
    const { a, b, couple, walk, descent, up } = this;
    const { frame } = couple;
    a.piece = couple.a;
    b.piece = couple.b;
    a.frame.setProduct(this.placedA.frame, a.piece.frame);
    b.frame.setProduct(this.placedB.frame, b.piece.frame);
    this.started = true;
    this.onPlane = a.piece.body.form === Form.HalfSpace ? b : b.piece.body.form === Form.HalfSpace ? a : null;
    if (this.onPlane === null) {
      walk.limit = this.limit + couple.radius + couple.noise;
      walk.start(a.piece.body.hierarchy, b.piece.body.hierarchy, frame);
      return;
    }
    const plane = this.onPlane === a ? b : a;
    const { normal } = plane.piece.body as HalfSpaceBody;
    plane.load(0);
    if (plane === a) frame.unrotate(normal, up);
    else frame.rotate(normal, up);
    this.planeHeight = plane === a ? -normal.dot(frame.origin) : up.dot(frame.origin);
    descent.limit = Number.POSITIVE_INFINITY;
    descent.fromBelow(this.onPlane.piece.body.hierarchy, up);
  }

  private nextLeaves(): boolean {
    const { walk, descent, couple, onPlane } = this;
    walk.limit = this.limit + couple.radius + couple.noise;
    if (onPlane !== null) {
      descent.limit = this.planeHeight + walk.limit;
      if (!descent.next()) return false;
      onPlane.load(descent.leaf);
    } else {
      if (!walk.next()) return false;
      this.a.load(walk.leafA);
      this.b.load(walk.leafB);
    }
    return true;
  }
}
