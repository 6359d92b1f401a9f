// Convex cells that close in on a CSG solid from outside, cut by its own surfaces' planes. Flat faces are met exactly.
//
// Every cut goes one `grain` too deep. That removes the sheets of no thickness which coincident faces would leave.
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import { roundedSupport } from '../../shapes/support.ts';
import { touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { Form } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import type { TriangleBody } from '../bodies/triangle-body.ts';
import { Cell, Plane } from '../depth/cell.ts';
import { createBox, placeBox } from '../walk/box.ts';
import { Descent } from '../walk/descent.ts';
import { fitter } from '../walk/fit.ts';
import { alongAxis, Group, Literal, type Reading, type Term } from './term.ts';

/** A cell with more corners than this is halved, before it gets too intricate to cut. */
const MOST_CORNERS = 22;
/** Newton's method needs a few steps, but only halves its way to a surface that an edge grazes. */
const MOST_NEWTON_STEPS = 40;
/** A cut that takes away this much of a point's depth in a body has met a face that is all but flat. */
const FLAT = 0.7;
/** Normals with a cosine above this have no edge or fillet between them. */
const SMOOTH = 0.95;
/** Unit normals with a cosine above this are the same. */
const PARALLEL = 1 - 1e-12;

/** A reading, kept together with its place. */
interface Sample extends Reading {
  readonly at: Vector;
}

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
    if (isWhole && only instanceof Literal && only.sign > 0 && only.piece.core) region.exact = placedCore(only);
    return [region];
  }

  /** The same with deeper cuts. */
  coarsened(grain: number): Region {
    return Object.assign(new Region(this.cell, this.all, grain), { exact: this.exact });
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
    if (cell.count > MOST_CORNERS) return this.halve(cell).map(simplify);
    const { form } = term.piece.body;
    if (form === Form.Triangles) return this.divideByTriangles(term, cell, point);
    const here = sample(term, point);
    if (form === Form.Convex && term.sign < 0) return this.carve(term, cell, here);
    return this.cutAt(here, cell);
  }

  /** Cuts along the tangent plane that a sample points at. */
  private cutAt({ at, value, normal }: Sample, cell: Cell): Region[] {
    plane.normal.copy(normal);
    plane.through(at).offset -= value + this.grain;
    return this.clipped(cell);
  }

  /** A cutter's flat faces, where only they count: on a box, and on a cylinder that is taken out of one no wider. */
  private findFaces({ piece: { core, frame } }: Literal): Sample[] | null {
    const local = new Vector();
    const fitsIn = (term: Term, width: number): boolean => {
      if (!(term instanceof Literal && term.sign > 0 && isSharp(term.piece.core, Kind.Cylinder))) return false;
      const { extent } = term.piece.core as Core;
      return [1, -1].every((end) => {
        const { x, z } = frame.toLocal(term.piece.frame.toOuter(local.set(0, end * extent.y, 0), local), local);
        return Math.hypot(x, z) + extent.x < width + this.grain;
      });
    };
    const { extent } = core as Core;
    const endsOnly = isSharp(core, Kind.Cylinder) && this.all.terms.some((term) => fitsIn(term, extent.x));
    if (!endsOnly && !isSharp(core, Kind.Box)) return null;
    return (endsOnly ? [1, 4] : [0, 1, 2, 3, 4, 5]).map((side) => {
      const normal = alongAxis(side);
      return { at: frame.origin, value: Math.abs(normal.dot(extent)), normal: frame.rotate(normal, normal) };
    });
  }

  /** Whether the surface of a cutter at a sample is also that of a curved body which the region is in. */
  private isShared({ at, value, normal }: Sample): boolean {
    return this.all.terms.some((term) => {
      if (!(term instanceof Literal && term.sign > 0 && (term.piece.radius || term.piece.core?.curvedSize)))
        return false;
      return Math.abs(term.read(at).value + value) < this.grain && -term.normal.dot(normal) > PARALLEL;
    });
  }

  /**
   * Takes a convex body out of the cell. What is left lies in the hull of the corners outside the body and the points
   * where edges enter it. The cell is cut down to that hull, and split between the two faces that differ most.
   */
  private carve(term: Literal, cell: Cell, here: Sample): Region[] {
    const { grain } = this;
    const faces = this.findFaces(term);
    if (faces) {
      // Each face takes what is beyond it, and leaves the rest of the cell to the next.
      let isLeft = true;
      return faces.flatMap((face) => {
        const beyond = isLeft ? this.cutAt(face, new Cell().copy(cell)) : [];
        isLeft &&= cell.clip(plane.flip());
        return beyond;
      });
    }
    const [hull, inside]: Sample[][] = [[], []];
    const corners: Sample[] = [];
    for (let i = 0; i < cell.count; i++) {
      corners.push(sample(term, new Vector().load(cell.corners, 3 * i)));
      if (corners[i].value < -0.75 * grain) hull.push(corners[i]);
      else inside[i] = corners[i];
    }
    for (let i = 0; i < cell.count; i++) {
      for (let j = 0; j < cell.count && !inside[i]; j++) {
        if (inside[j] && cell.hasEdge(i, j)) hull.push(enter(term, corners[i], corners[j].at, grain));
      }
    }
    if (hull.length === 0) return [];

    const one = mostUnlike(mostUnlike(hull[0], hull), hull);
    const other = mostUnlike(one, hull);
    // No planes could part two curved surfaces that coincide, and between them is nothing.
    if (one.normal.dot(other.normal) > SMOOTH && this.isShared(here) && hull.every((point) => this.isShared(point)))
      return [];
    const wrap = (normal: Vector): Plane => {
      plane.normal.copy(normal);
      // A cut exactly through a corner would leave the last cut's face behind, as a sliver.
      plane.offset =
        hull.reduce((most, { at }) => Math.max(most, at.dot(normal)), Number.NEGATIVE_INFINITY) - grain / 16;
      return plane;
    };
    if (here.at.dot(here.normal) - wrap(here.normal).offset > FLAT * (here.value + grain)) return this.clipped(cell);
    const between = new Vector().add(one.normal, other.normal);
    if (one.normal.dot(other.normal) > 0 && !cell.clip(wrap(between))) return [];
    plane.normal.subtract(one.normal, other.normal);
    plane.offset = one.normal.dot(one.at) - one.value - other.normal.dot(other.at) + other.value;
    return cell.isCutBy(plane) ? this.split(cell, 0) : this.halve(cell);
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
      // The planes of a cavity's faces never part its sides from each other, so halving takes turns with them.
      if (touches(pair)) return cell.generation % 2 ? this.halve(cell) : this.split(cell, this.grain);
    }
    cell.generation++;
    const inside = term.read(cell.center(local)).value < 0;
    return inside ? [new Region(cell, new Group(-1, this.without(term)), this.grain)] : [];
  }

  private without(term: Term): Term[] {
    return this.all.terms.filter((other) => other !== term);
  }

  private halve(cell: Cell): Region[] {
    const center = cell.center(new Vector());
    cell.reachFrom(center, plane.normal).normalize();
    plane.through(center);
    return this.split(cell, 0);
  }

  /** Both sides of `plane`, each kept `gap` away from it. */
  private split(cell: Cell, gap: number): Region[] {
    cell.generation++;
    plane.offset -= gap;
    const behind = this.clipped(new Cell().copy(cell));
    plane.flip().offset -= 2 * gap;
    return [...behind, ...this.clipped(cell)];
  }

  private clipped(cell: Cell): Region[] {
    return cell.clip(plane) ? [new Region(cell, this.all, this.grain)] : [];
  }
}

/** Halving cannot thin out corners that crowd round one point, so such a cell gives way to a box around it. */
function simplify(region: Region): Region {
  const { cell } = region;
  const { corners, count, generation, key } = cell;
  if (count <= MOST_CORNERS) return region;
  for (let i = 0; i < count; i++) fitter.add(plane.normal.load(corners, 3 * i));
  fitter.fit(box);
  cell.setBox(box);
  Object.assign(cell, { generation, key });
  return region;
}

function isSharp(core: Core | null, kind: Kind): boolean {
  return core?.kind === kind && core.radius === 0;
}

function mostUnlike({ normal }: Sample, samples: Sample[]): Sample {
  return samples.reduce((best, next) => (next.normal.dot(normal) < best.normal.dot(normal) ? next : best));
}

function placedCore({ piece, center, reach }: Literal): Core {
  const { frame } = piece;
  const core = new Core(Kind.Custom);
  const along = new Vector();
  core.custom = (direction: Vector, out: Vector): void => {
    roundedSupport(piece.core as Core, frame.unrotate(direction, along), out);
    frame.toOuter(out, out);
  };
  core.center.copy(center);
  core.size = reach;
  core.reach = center.length() + reach;
  return core;
}

function sample(term: Literal, at: Vector): Sample {
  const { value, normal } = term.read(at);
  return { at, value, normal: new Vector().copy(normal) };
}

/** Where an edge comes within `grain` of a convex body. From outside, Newton's method never overshoots. */
function enter(term: Literal, outer: Sample, inner: Vector, grain: number): Sample {
  const edge = new Vector().subtract(inner, outer.at);
  const at = new Vector().copy(outer.at);
  let reading: Reading = outer;
  for (let step = 0, along = 0; step < MOST_NEWTON_STEPS && reading.value < -1.25 * grain; step++) {
    const slope = reading.normal.dot(edge);
    along = slope > 0 ? Math.min(along - (reading.value + grain) / slope, 1) : 1;
    reading = term.read(at.addScaled(outer.at, edge, along));
  }
  return { at, value: reading.value, normal: new Vector().copy(reading.normal) };
}
