import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import { support } from '../../shapes/support.ts';
import { Form } from '../bodies/body.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import type { CsgBody } from '../solids/csg-body.ts';
import type { Opening } from '../solids/opening.ts';
import { ROUNDING } from '../walk/box.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import { Plane } from './cell.ts';
import type { Side } from './side.ts';

/** A sighting's bound on the depth at other points. Each is convex, so its most over a cell is at a corner. */
const enum Ceiling {
  /** A convex body lies behind its tangent plane. */
  Plane,
  /** No point is deeper than its distance from any one triangle. */
  Triangle,
  /** No point of a CSG solid is deeper than its distance from a convex part of its outside. */
  Opening,
  /** A surface has no depth. */
  None,
  /** Depth changes no faster than position. */
  Cone,
}

/** How deep one point is in one body, and the bound that this gives for all other points. */
export class Sighting {
  /** Where it was taken. */
  readonly from = new Vector();
  /** Negative outside. */
  depth = Number.NaN;
  /** Its `pointA` and `normal` are in the frame of the search. */
  readonly found = new Finding();
  /** Left by `bound`: the most that the depth can be, and that bound's gradient if it was asked for. */
  ceiling = Number.NaN;
  readonly slope = new Vector();
  /** Whether `wall` is known: a plane across the normal that has all of the body, or of its lobe, behind it. */
  walled = false;
  readonly wall = new Plane();
  private kind = Ceiling.Cone;
  private opening: Opening | null = null;
  private frame = IDENTITY;
  private readonly triangle = new Triangle();

  /** Whether the whole body lies behind the plane through `found.pointA`. */
  get isTangent(): boolean {
    return this.kind === Ceiling.Plane;
  }

  take(side: Side, point: Vector): void {
    const { body, frame } = side;
    const { found } = this;
    const local = frame.toLocal(this.from.copy(point), this.slope);
    if (body.form === Form.Triangles) {
      this.takeTriangle(side, local);
      this.triangle.place(frame);
      this.triangle.prepare();
    } else if (body.form === Form.Implicit) {
      this.opening = (body as CsgBody).sight(local, found, this.opening);
      this.frame = frame;
      this.kind = this.opening.isBeyond(found) ? Ceiling.Plane : Ceiling.Opening;
      this.depth = -found.distance;
    } else {
      body.probe(local, Number.POSITIVE_INFINITY, found);
      this.kind = body.form === Form.Leaves ? Ceiling.Cone : Ceiling.Plane;
      this.depth = -found.distance;
    }
    frame.toOuter(found.pointA, found.pointA);
    frame.rotate(found.normal, found.normal);
    this.findWall(side);
  }

  private findWall({ lobe, frame }: Side): void {
    const { wall, found, slope: farthest } = this;
    this.walled = this.isTangent || lobe !== null;
    if (lobe !== null) support(lobe.core, frame.unrotate(found.normal, wall.normal), farthest);
    wall.normal.copy(found.normal);
    if (lobe !== null) wall.through(frame.toOuter(farthest, farthest));
    else wall.through(found.pointA).offset += found.error;
  }

  /** Like `probe`, but it starts from a hint and keeps the triangle. */
  private takeTriangle(side: Side, local: Vector): void {
    const { found, triangle } = this;
    const body = side.body as TriangleBody;
    triangle.distance = Number.POSITIVE_INFINITY;
    if (side.lastLeaf >= 0) {
      body.triangle(side.lastLeaf, triangle);
      triangle.prepare();
      triangle.closestPoint(local, found.pointA);
    }
    body.findNearest(local, triangle.distance * (1 + ROUNDING) + body.noise, found);
    side.lastLeaf = found.triangleA;
    body.triangle(found.triangleA, triangle);
    this.kind = body.solid ? Ceiling.Triangle : Ceiling.None;
    const inside = side.holds(local, found.distance);
    this.depth = inside ? found.distance : -found.distance;
    if (inside) found.normal.negate(found.normal);
  }

  bound(point: Vector, withSlope: boolean): void {
    const { found, slope, triangle } = this;
    if (this.kind === Ceiling.Triangle) {
      triangle.closestPoint(point, slope);
      this.ceiling = triangle.distance;
      if (withSlope) slope.subtract(point, slope).normalize();
    } else if (this.kind === Ceiling.Plane) {
      this.ceiling = slope.subtract(found.pointA, point).dot(found.normal) + found.error;
      slope.negate(found.normal);
    } else if (this.kind === Ceiling.Opening) {
      const opening = this.opening as Opening;
      this.ceiling = opening.measure(this.frame.toLocal(point, slope));
      this.frame.rotate(opening.slope, slope);
    } else if (this.kind === Ceiling.Cone) {
      this.ceiling = this.depth + found.error + slope.subtract(point, this.from).length();
      if (withSlope) slope.normalize();
    } else {
      this.ceiling = 0;
      slope.set(0, 0, 0);
    }
  }
}

/** The sum of one point's depths in two bodies. */
export class Sample {
  readonly point = new Vector();
  readonly first = new Sighting();
  readonly second = new Sighting();
  depth = Number.NaN;

  take(first: Side, second: Side, point: Vector): void {
    this.first.take(first, point);
    // Moving onto the first body gains as much there as it can lose in the second, and finds a body with no inside.
    this.point.copy(this.first.depth < 0 ? this.first.found.pointA : point);
    this.second.take(second, this.point);
    this.depth = Math.max(this.first.depth, 0) + this.second.depth;
  }
}
