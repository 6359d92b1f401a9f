// A convex part of the space outside a CSG solid. No point is deeper in the solid than its signed distance from such a
// part, and that distance is convex, so the depth search need only take it at the corners of a cell.

import type { QueryResult } from '../../convex/result.ts';
import { Plane } from '../../geometry/cell.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { DepthBound } from '../../query/depth/solid.ts';
import { type CsgNode, DistanceSample, type Field, Primitive, projectInside } from './tree.ts';

/** In epsilons: how far planes stand off their primitives, so that a seam between two parts is not free. */
export const STANDOFF = 4;
/** A normal with less than this part left, across the constraints that a point already meets, is parallel to them. */
const LEAST_ACROSS = 1e-3;
/** Unit normals this near are the same: over a solid's size they part by less than its epsilon. */
const SAME = 1e-11;

const enum Form {
  HalfSpace,
  Cutter,
  Triangle,
  Ball,
}

/** A convex set that is outside one primitive. Its values are negative in the set. */
class Constraint implements Field {
  form = Form.HalfSpace;
  /** The boundary of a half-space. */
  readonly plane = new Plane();
  private primitive!: Primitive;
  private readonly center = new Vector();
  /** The value at `center`; for a triangle, at any point of it. */
  private base = Number.NaN;
  private readonly triangle = new Triangle();

  /** Becomes one that holds a point, given the primitive's own sample there. */
  set(primitive: Primitive, point: Vector, sample: DistanceSample, epsilon: number, mayBeFlat: boolean): void {
    const { geometry, transform, core } = primitive.subShape;
    this.primitive = primitive;
    this.center.copy(point);
    this.base = STANDOFF * epsilon - sample.value;
    this.plane.normal.negate(sample.normal);
    this.plane.through(point).offset -= this.base;
    if (!(geometry instanceof TriangleGeometry)) this.form = core && primitive.isCutter ? Form.Cutter : Form.HalfSpace;
    else if (mayBeFlat && this.base > 0) {
      // A mesh has no tangent planes, but its triangles are on its boundary.
      this.form = Form.Triangle;
      this.base = -2 * epsilon;
      geometry.triangle(sample.leaf, this.triangle);
      this.triangle.place(transform);
      this.triangle.prepare();
    } else this.form = Form.Ball;
  }

  evaluate(point: Vector, out: DistanceSample): DistanceSample {
    const { form, plane, center } = this;
    const { normal } = out;
    if (form === Form.HalfSpace) out.value = normal.copy(plane.normal).dot(point) - plane.offset;
    else if (form === Form.Cutter) {
      out.value = -this.primitive.evaluate(point, out).value;
      normal.negate(normal);
    } else {
      if (form === Form.Triangle) this.triangle.closestPoint(point, center);
      out.value = this.base + normal.subtract(point, center).length();
      normal.normalize();
    }
    return out;
  }
}

/** The intersection of some constraints. */
export class FreeSpace implements DepthBound, Field {
  readonly slope = new Vector();
  private readonly constraints: Constraint[] = [];
  private count = 0;
  private epsilon = Number.NaN;
  /** A point that is outside the solid, or on it. */
  private readonly seed = new Vector();
  private readonly foot = new Vector();
  private readonly moves = [new Vector(), new Vector(), new Vector()];
  private readonly sample = new DistanceSample();
  private readonly trial = new DistanceSample();

  /** Becomes a part around a point that is outside the solid. */
  set(solid: CsgNode, seed: Vector, epsilon: number): this {
    this.count = 0;
    this.epsilon = epsilon;
    this.seed.copy(seed);
    this.exclude(solid);
    return this;
  }

  /** Its faces, facing out, if it is a polyhedron. */
  get faces(): Plane[] | null {
    const constraints = this.constraints.slice(0, this.count);
    return constraints.every(({ form }) => form === Form.HalfSpace) ? constraints.map(({ plane }) => plane) : null;
  }

  isBeyond({ pointA, normal }: QueryResult): boolean {
    if (this.count > 1 || this.constraints[0].form !== Form.HalfSpace) return false;
    const own = this.evaluate(pointA, this.sample);
    return Math.abs(own.value) <= 2 * STANDOFF * this.epsilon && own.normal.add(own.normal, normal).length() <= SAME;
  }

  /** By the constraint that a point is farthest outside. */
  evaluate(point: Vector, out: DistanceSample): DistanceSample {
    const { constraints, trial } = this;
    constraints[0].evaluate(point, out);
    for (let i = 1; i < this.count; i++) {
      if (constraints[i].evaluate(point, trial).value <= out.value) continue;
      out.value = trial.value;
      out.normal.copy(trial.normal);
    }
    return out;
  }

  /** The signed distance of a point, or more. It is exact where the nearest constraints are flat. */
  measure(point: Vector): number {
    const { slope, foot, seed, epsilon } = this;
    const { value, normal } = this.evaluate(point, this.sample);
    slope.copy(normal);
    if (value <= 0 || this.count === 1) return value + 2 * epsilon;
    this.project(foot.copy(point));
    const reach = slope.subtract(point, seed).length();
    if (projectInside(this, foot, epsilon) && foot.subtract(point, foot).length() < reach) slope.copy(foot);
    const distance = slope.length();
    slope.normalize();
    return distance + 2 * epsilon;
  }

  /** To be outside a union is to be outside every operand. For an intersection any one will do. */
  private exclude(node: CsgNode): void {
    const { constraints, seed, sample } = this;
    if (node instanceof Primitive) {
      const mayBeFlat = !constraints.some(({ form }, i) => i < this.count && form === Form.Triangle);
      constraints[this.count] ??= new Constraint();
      constraints[this.count++].set(node, seed, node.evaluate(seed, sample), this.epsilon, mayBeFlat);
    } else if (node.isUnion) for (const operand of node.operands) this.exclude(operand);
    else this.exclude(node.operands.length === 1 ? node.operands[0] : (node.evaluate(seed, sample).operand as CsgNode));
  }

  /** Moves a point onto the constraint that it is farthest outside, along that to a second, and along both to a third. */
  private project(point: Vector): void {
    const { moves, epsilon } = this;
    for (let step = 0; step < moves.length; step++) {
      const { value, normal } = this.evaluate(point, this.sample);
      const move = moves[step].copy(normal);
      for (let i = 0; i < step; i++) move.addScaled(move, moves[i], -move.dot(moves[i]));
      const across = move.length();
      if (value < 0 || across < LEAST_ACROSS) return;
      point.addScaled(point, move.scale(move, 1 / across), -(value + epsilon) / across);
    }
  }
}
