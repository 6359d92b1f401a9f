// Convex cells that close in on a CSG solid from outside, cut by its own surfaces' planes. Flat faces are met exactly.
//
// Every cut goes one `grain` too deep. That removes the sheets of no thickness which coincident faces would leave.
import { Triangle } from '../../../math/triangle.ts';
import { Vector } from '../../../math/vector.ts';
import { type Core, Kind } from '../../../shapes/core.ts';
import { touches } from '../../../solvers/convex.ts';
import { ConvexPair } from '../../../solvers/pair.ts';
import { Form } from '../../bodies/body.ts';
import { Leaf } from '../../bodies/leaf.ts';
import type { TriangleBody } from '../../bodies/triangle-body.ts';
import { Cell, Plane } from '../../depth/cell.ts';
import { createBox, placeBox } from '../../walk/box.ts';
import { Descent } from '../../walk/descent.ts';
import { Group, Literal, type Term } from '../term.ts';
import { Cavity, isSharp } from './cavity.ts';
import { clip, halve, MOST_CORNERS, simplify, split } from './cuts.ts';
import { ALL_SIDES, carve, ENDS, fitsInBore, takeBeyondFaces } from './cutter.ts';

// No user code runs between filling and reading these, so they need no nesting.
const plane = /* @__PURE__ */ new Plane();
const box = /* @__PURE__ */ createBox();
const descent = /* @__PURE__ */ new Descent();
const triangle = /* @__PURE__ */ new Triangle();
const [cellLeaf, triangleLeaf] = [/* @__PURE__ */ new Leaf(), /* @__PURE__ */ new Leaf()];
const pair = /* @__PURE__ */ new ConvexPair();

/** The part of a cell that is inside all of some terms. */
export class Region {
  /** The region itself, where that is one whole convex body. */
  exact: Core | null = null;
  private parts: Region[] | null = null;

  constructor(
    readonly cell: Cell,
    readonly all: Group,
    readonly grain: number,
    /** One that the region is known to be outside. */
    readonly cavity: Cavity | null = null,
  ) {}

  /** The region of a cell that is in `kept` and in `term`, if there may be one. */
  static of(whole: Cell, kept: Term[], term: Term, grain: number): Region[] {
    const cell = new Cell().copy(whole);
    const added = new Group(-1, [term]).terms;
    for (const literal of added) {
      if (!(literal instanceof Literal && literal.sign > 0 && Number.isFinite(literal.reach))) continue;
      const { body, frame, radius } = literal.piece;
      placeBox(body.hierarchy.boxes, 0, frame, box);
      if (!cell.clipToBox(box, radius)) return [];
    }
    const region = new Region(cell, new Group(-1, [...kept, ...added]), grain);
    const [only] = added;
    const isWhole = cell.generation === 0 && region.all.terms.length === 1;
    if (isWhole && only instanceof Literal && only.sign > 0 && only.piece.core) region.exact = only.placedCore;
    return [region];
  }

  /** The same with deeper cuts. */
  coarsened(grain: number): Region {
    return Object.assign(new Region(this.cell, this.all, grain), { exact: this.exact });
  }

  /** A convex shape that holds the region. */
  hull(spare: Leaf): Core {
    return this.exact ?? spare.pointsCore(this.cell.corners, this.cell.count);
  }

  /** A curved convex body that holds the region but not the point, and so is nearer there than the cell. */
  curvedHull(point: Vector): Core | null {
    if (this.exact) return null;
    for (const term of this.all.terms) {
      if (term instanceof Literal && term.sign > 0 && term.isCurved && term.read(point).value > 0)
        return term.placedCore;
    }
    return null;
  }

  /** How far a point is from being in the region; zero or less if it is. */
  excess(point: Vector): number {
    return this.exact ? 0 : this.all.read(point).value + this.grain / 2;
  }

  /** Regions that together hold all of this one, and close in on it around a point that is not in it. */
  divide(point: Vector): Region[] {
    if (this.parts) return this.parts;
    this.all.read(point);
    this.parts = this.divideBy(this.all.decisive, point);
    return this.parts;
  }

  private divideBy(term: Term, point: Vector): Region[] {
    const { grain } = this;
    if (term instanceof Group) {
      return term.terms.flatMap((choice) => Region.of(this.cell, this.without(term), choice, grain));
    }
    const cell = new Cell().copy(this.cell);
    if (cell.count > MOST_CORNERS) return this.within(halve(cell).map(simplify));
    const { form } = term.piece.body;
    if (form === Form.Triangles) return this.divideByTriangles(term, cell, point);
    if (form === Form.Convex && term.sign < 0) return this.divideByCutter(term, cell, point);
    // The tangent plane that the point is beyond.
    const { value, normal } = term.read(point);
    plane.normal.copy(normal);
    plane.through(point).offset -= value + grain;
    return this.within(clip(cell, plane));
  }

  /** Flat faces go first, since they are met exactly. */
  private divideByCutter(cutter: Literal, cell: Cell, point: Vector): Region[] {
    const { all, grain } = this;
    const { core } = cutter.piece;
    if (isSharp(core, Kind.Box)) return this.within(takeBeyondFaces(cell, cutter, ALL_SIDES, grain)[0]);
    const cavity = Cavity.of(cutter) ?? this.cavity;
    if (isSharp(core, Kind.Cylinder)) {
      const [beyond, isLeft] = takeBeyondFaces(cell, cutter, ENDS, grain);
      if (!isLeft || all.terms.some((term) => fitsInBore(term, cutter, grain))) return this.within(beyond);
      if (beyond.length > 0) return [...this.within(beyond), new Region(cell, all, grain, cavity)];
    }
    return this.within(carve(cell, cutter, point, all, grain), cavity);
  }

  /** Splits along a triangle that crosses the cell. Without one, the cell is wholly on one side. */
  private divideByTriangles(term: Literal, cell: Cell, point: Vector): Region[] {
    const { frame } = term.piece;
    const body = term.piece.body as TriangleBody;
    const local = new Vector();
    pair.a = cellLeaf.pointsCore(cell.corners, cell.count);
    pair.frame.copy(frame);
    pair.limit = 0;
    descent.limit = cell.reachFrom(point, local).length();
    descent.nearPoint(body.hierarchy, frame.toLocal(point, local));
    while (descent.next()) {
      body.triangle(descent.leaf, triangle);
      triangle.place(frame);
      triangle.prepare();
      plane.normal.copy(triangle.normal);
      if (!triangle.hasArea || !cell.isCutBy(plane.through(triangle.a))) continue;
      pair.b = body.leaf(descent.leaf, triangleLeaf);
      // The planes of a hollow's faces never part its sides from each other, so halving takes turns with them.
      if (touches(pair)) return this.within(cell.generation % 2 ? halve(cell) : split(cell, plane, this.grain));
    }
    cell.generation++;
    const inside = term.read(cell.center(local)).value < 0;
    return inside ? [new Region(cell, new Group(-1, this.without(term)), this.grain, this.cavity)] : [];
  }

  private without(term: Term): Term[] {
    return this.all.terms.filter((other) => other !== term);
  }

  private within(cells: Cell[], cavity = this.cavity): Region[] {
    return cells.map((cell) => new Region(cell, this.all, this.grain, cavity));
  }
}
