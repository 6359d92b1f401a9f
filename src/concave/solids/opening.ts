// A convex part of the space outside a CSG solid. No point is deeper in the solid than its signed distance from such a
// part, and that distance is convex, so the depth search need only take it at the corners of a cell.
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Finding } from '../../shapes/engine.ts';
import { Form } from '../bodies/body.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Cell, Plane } from '../depth/cell.ts';
import { clip } from './gap/cuts.ts';
import { Group, type Literal, type Reading, settle, type Term } from './term.ts';

/** In grains: how far planes stand off their bodies, so that a seam between two parts is no opening. */
export const STANDOFF = 4;
/** A normal with less than this part left, across the walls that a point is already on, is parallel to them. */
const LEAST_ACROSS = 1e-3;

/** Unit normals this near are the same: over a solid's size they part by less than a grain. */
const SAME = 1e-11;

const enum Bound {
  Plane,
  Cutter,
  Triangle,
  Ball,
}

/** One of the convex sets whose common part is the opening. Readings are negative in it. */
class Wall implements Reading {
  value = Number.NaN;
  readonly normal = new Vector();
  kind = Bound.Plane;
  private literal!: Literal;
  private readonly at = new Vector();
  /** The reading at `at`; for a triangle, at any point of it. */
  private base = Number.NaN;
  private readonly triangle = new Triangle();

  /** A convex set that is outside a literal, and holds a point that is. */
  set(literal: Literal, at: Vector, grain: number, mayBeFlat: boolean): void {
    const { body, frame } = literal.piece;
    const { value, normal } = literal.read(at);
    this.literal = literal;
    this.at.copy(at);
    this.normal.negate(normal);
    this.base = STANDOFF * grain - value;
    if (body.form !== Form.Triangles) {
      this.kind = body.form === Form.Convex && literal.sign < 0 ? Bound.Cutter : Bound.Plane;
    } else if (mayBeFlat && this.base > 0) {
      // A mesh has no tangent planes, but its triangles are on its boundary.
      this.kind = Bound.Triangle;
      this.base = -2 * grain;
      (body as TriangleBody).triangle(literal.leaf, this.triangle);
      this.triangle.place(frame);
      this.triangle.prepare();
    } else this.kind = Bound.Ball;
  }

  read(point: Vector): Reading {
    const { normal, kind } = this;
    if (kind === Bound.Plane) this.value = this.base + normal.dot(point) - normal.dot(this.at);
    else if (kind === Bound.Cutter) {
      this.value = -this.literal.read(point).value;
      normal.negate(this.literal.normal);
    } else {
      if (kind === Bound.Triangle) this.triangle.closestPoint(point, this.at);
      this.value = this.base + normal.subtract(point, this.at).length();
      normal.normalize();
    }
    return this;
  }
}

export class Opening {
  /** Left by `measure`: the way that the distance grows. */
  readonly slope = new Vector();
  private readonly walls: Wall[] = [];
  private count = 0;
  private grain = Number.NaN;
  /** A point that is outside the solid, or on it. */
  private readonly anchor = new Vector();
  private readonly foot = new Vector();
  private readonly moves = [new Vector(), new Vector(), new Vector()];

  /** Whether it is all that lies beyond the plane of a point and its normal. */
  isBeyond({ pointA, normal }: Finding): boolean {
    if (this.count > 1 || this.walls[0].kind !== Bound.Plane) return false;
    const wall = this.read(pointA);
    return Math.abs(wall.value) <= 2 * STANDOFF * this.grain && this.foot.add(wall.normal, normal).length() <= SAME;
  }

  /** Opens around a point that is outside the solid. */
  set(solid: Term, anchor: Vector, grain: number): this {
    this.count = 0;
    this.grain = grain;
    this.anchor.copy(anchor);
    this.addWalls(solid);
    return this;
  }

  /** The wall that a point is farthest outside. */
  read(point: Vector): Reading {
    const { walls } = this;
    let worst = walls[0].read(point);
    for (let i = 1; i < this.count; i++) if (walls[i].read(point).value > worst.value) worst = walls[i];
    return worst;
  }

  /** The signed distance of a point, or more. It is exact where the nearest walls are flat. */
  measure(point: Vector): number {
    const { slope, foot, anchor, grain } = this;
    const { value, normal } = this.read(point);
    slope.copy(normal);
    if (value <= 0 || this.count === 1) return value + 2 * grain;
    this.project(foot.copy(point));
    const reach = slope.subtract(point, anchor).length();
    if (settle(this, foot, grain) && foot.subtract(point, foot).length() < reach) slope.copy(foot);
    const distance = slope.length();
    slope.normalize();
    return distance + 2 * grain;
  }

  /** The parts of a cell that are not in it, or null unless all of its walls are flat. It uses up the cell. */
  takeFrom(cell: Cell): Cell[] | null {
    const walls = this.walls.slice(0, this.count);
    if (walls.some(({ kind }) => kind !== Bound.Plane)) return null;
    const { anchor } = this;
    const plane = new Plane();
    const parts: Cell[] = [];
    for (const wall of walls) {
      plane.normal.copy(wall.normal);
      plane.through(anchor).offset -= wall.read(anchor).value;
      parts.push(...clip(new Cell().copy(cell), plane.flip()));
      if (!cell.clip(plane.flip())) break;
    }
    return parts;
  }

  /** To be outside a union is to be outside every term of it. For an intersection any one will do. */
  private addWalls(term: Term): void {
    if (!(term instanceof Group)) {
      const mayBeFlat = !this.walls.some(({ kind }, i) => i < this.count && kind === Bound.Triangle);
      this.walls[this.count] ??= new Wall();
      this.walls[this.count++].set(term, this.anchor, this.grain, mayBeFlat);
    } else if (term.sign > 0) for (const each of term.terms) this.addWalls(each);
    else {
      term.read(this.anchor);
      this.addWalls(term.decisive);
    }
  }

  /** Moves a point onto the wall that it is farthest outside, then along that to a second, and along both to a third. */
  private project(point: Vector): void {
    const { moves, grain } = this;
    for (let step = 0; step < moves.length; step++) {
      const { value, normal } = this.read(point);
      const move = moves[step].copy(normal);
      for (let i = 0; i < step; i++) move.addScaled(move, moves[i], -move.dot(moves[i]));
      const across = move.length();
      if (value < 0 || across < LEAST_ACROSS) return;
      point.addScaled(point, move.scale(move, 1 / across), -(value + grain) / across);
    }
  }
}
