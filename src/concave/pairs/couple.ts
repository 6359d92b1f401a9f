import { OsculateError } from '../../base/errors.ts';
import { Frame } from '../../math/frame.ts';
import { Finding, type Method, type Placed } from '../../shapes/engine.ts';
import { type Assembly, assemblyOf, type Piece } from '../assembly.ts';
import { Form } from '../bodies/body.ts';
import type { CsgBody } from '../solids/csg-body.ts';
import { ROUNDING } from '../walk/box.ts';
import { IDENTITY, PairWalk } from '../walk/pair-walk.ts';

/** Of the pair's size: a tenth of the error that is promised for polytopes. */
const DEFAULT_TOLERANCE = 1e-10;

/**
 * Steps through the pairs of pieces, one of each shape, that may be within `limit`, and holds what is asked of each.
 *
 *     couple.start(a, b);
 *     while (couple.next()) use(couple);
 */
export class Couple {
  /** Between the pieces, radii included. Set before `start`; it may be lowered along the way, but not below 0. */
  limit = Number.NaN;
  /**
   * A depth that was found elsewhere. A shallower overlap need not be measured, or even reported. Infinity asks for any
   * contact, unmeasured.
   */
  rival = 0;
  /** Negative for the default. */
  askedTolerance = -1;
  method: Method | null = null;

  a!: Piece;
  b!: Piece;
  /** B's body as seen from A's. */
  readonly frame = new Frame();
  /** The sum of the two radii. */
  radius = Number.NaN;
  /** Bodies no farther apart than this touch. */
  noise = Number.NaN;
  tolerance = Number.NaN;
  /** For the convex solvers, which have defaults of their own. */
  solverTolerance = Number.NaN;
  /** The answer for the current pieces, in the frame of A's body. Its triangles are leaves. */
  readonly found = new Finding();

  private groupA!: Assembly;
  private groupB!: Assembly;
  private readonly shapes = new Frame();
  private readonly placedB = new Frame();
  private readonly walk = new PairWalk();
  private walking = false;
  /** The next pair that the walk does not cover: those with a half-space, or the only one there is. */
  private nextA = 0;
  private nextB = 0;
  private walkedA = 0;
  private walkedB = 0;

  start(a: Placed, b: Placed): void {
    const groupA = assemblyOf(a.shape);
    const groupB = assemblyOf(b.shape);
    if (groupA.bounded < groupA.pieces.length && groupB.bounded < groupB.pieces.length) refuseHalfSpaces();
    this.groupA = groupA;
    this.groupB = groupB;
    this.shapes.setRelative(a.frame, b.frame);
    this.walking = (groupA.hierarchy ?? groupB.hierarchy) !== null && groupA.bounded > 0 && groupB.bounded > 0;
    this.walkedA = this.walking ? groupA.bounded : 0;
    this.walkedB = this.walking ? groupB.bounded : 0;
    this.nextA = this.walkedB === groupB.pieces.length ? this.walkedA : 0;
    this.nextB = this.nextA < this.walkedA ? this.walkedB : 0;
    if (!this.walking) return;
    this.limitWalk();
    this.walk.start(
      groupA.hierarchy ?? groupA.pieces[0].body.hierarchy,
      groupB.hierarchy ?? groupB.pieces[0].body.hierarchy,
      this.shapes,
      groupA.hierarchy === null,
      groupB.hierarchy === null,
    );
  }

  next(): boolean {
    const { walk, groupA, groupB } = this;
    if (this.walking) {
      this.limitWalk();
      if (walk.next()) return this.pair(groupA.pieces[walk.leafA], groupB.pieces[walk.leafB]);
      this.walking = false;
    }
    if (this.nextA >= groupA.pieces.length || groupB.pieces.length === 0) return false;
    this.pair(groupA.pieces[this.nextA], groupB.pieces[this.nextB]);
    if (++this.nextB === groupB.pieces.length) this.nextB = ++this.nextA < this.walkedA ? this.walkedB : 0;
    return true;
  }

  /** Whether either body has this form. */
  has(form: Form): boolean {
    return this.a.body.form === form || this.b.body.form === form;
  }

  /** Bare bodies that overlap by no more than this are sure to lose to the rival. */
  get depthToBeat(): number {
    return this.rival - this.radius - this.a.body.error - this.b.body.error;
  }

  /** Whether the current pieces' depth is only that of a child or a leaf, and not one of the whole shapes. */
  get isPartial(): boolean {
    const { a, b, groupA, groupB } = this;
    const loneA = groupA.pieces.length === 1;
    const loneB = groupB.pieces.length === 1;
    if ((loneA && a.body.form === Form.HalfSpace) || (loneB && b.body.form === Form.HalfSpace)) return false;
    return !(loneA && loneB && (a.body.encloses || b.body.encloses || (a.core !== null && b.core !== null)));
  }

  /** A lone body's box lacks its radius, which the boxes of a group have. */
  private limitWalk(): void {
    const { groupA, groupB } = this;
    const { x, y, z } = this.shapes.origin;
    const radii = (groupA.hierarchy ? 0 : groupA.pieces[0].radius) + (groupB.hierarchy ? 0 : groupB.pieces[0].radius);
    this.walk.limit = this.limit + radii + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  }

  private pair(a: Piece, b: Piece): true {
    const { frame, shapes } = this;
    const placedB = b.frame === IDENTITY ? shapes : this.placedB.setProduct(shapes, b.frame);
    if (a.frame === IDENTITY) frame.copy(placedB);
    else frame.setRelative(a.frame, placedB);
    this.a = a;
    this.b = b;
    this.radius = a.radius + b.radius;
    const { x, y, z } = frame.origin;
    this.noise = ROUNDING * (a.body.reach + b.body.reach + Math.abs(x) + Math.abs(y) + Math.abs(z));
    const size = Math.max(a.body.size, b.body.size);
    const asked = this.askedTolerance;
    this.tolerance = Math.max(asked < 0 ? DEFAULT_TOLERANCE * size : Math.min(asked, size), this.noise);
    this.solverTolerance = asked < 0 ? asked : this.tolerance;
    return true;
  }
}

/** The couple's CSG body, which measures the pair itself, or null. */
export function csgOf({ a, b }: Couple): CsgBody | null {
  const { body } = a.body.form === Form.Implicit ? a : b;
  return body.form === Form.Implicit ? (body as CsgBody) : null;
}

function refuseHalfSpaces(): never {
  throw new OsculateError(
    'UNSUPPORTED',
    'Both a and b hold a halfSpace, and two half-spaces overlap without end unless they are parallel. Use a box for one.',
  );
}
