import { Scratch } from '../../base/scratch.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Finding, type RayQuery } from '../../shapes/engine.ts';
import { Assembly } from '../assembly.ts';
import { Body, Form, measureBounds } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import type { Stretch } from '../bodies/stretch.ts';
import { Cell } from '../depth/cell.ts';
import type { Couple } from '../pairs/couple.ts';
import { boxCorner, createBox, ROUNDING, setAlignedBox } from '../walk/box.ts';
import { type Hierarchy, singleBox } from '../walk/hierarchy.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import { facet } from './contour/contour.ts';
import { carveOutside, findMostDepth, sight } from './csg-depth.ts';
import { findBearing, findGap } from './csg-pair.ts';
import { raycastCsg } from './csg-ray.ts';
import { gaps } from './gap/gap.ts';
import { Region } from './gap/region.ts';
import { Opening } from './opening.ts';
import { alongAxis, Group, type Literal, literalsOf, settle, type Term } from './term.ts';

/** Of the solid's size: faces this near each other coincide, and what is thinner is not there. */
const GRAIN = 5e-11;
/** In sizes: how far the searches follow a solid that has no end. */
const FAR = 1e4;
/** In grains: over a shorter gap, the direction between two points is mostly rounding. */
const SHORTEST_NORMAL = 1e3;
const MOST_ANCHORED = 256;

const scratch = /* @__PURE__ */ new Scratch(() => ({ spare: new Leaf(), beside: new Vector() }));

/** Unions and intersections of solids and their complements. */
export class CsgBody extends Body {
  readonly hierarchy: Hierarchy;
  readonly all: Group;
  readonly isEmpty: boolean;
  readonly literals: Literal[];
  private readonly complement: Term;
  readonly grain: number;
  /** Holds the solid, with room around it. */
  private readonly cell = new Cell();
  private knownAnchors: Float64Array | null = null;

  constructor(term: Term) {
    super(Form.Implicit, true, 0, 0);
    this.all = new Group(-1, [term]);
    this.complement = this.all.map((piece) => piece, -1);
    this.literals = literalsOf(term);
    let endless = false;
    for (const { piece } of this.literals) {
      const { body, frame, radius } = piece;
      this.reach = Math.max(this.reach, body.reach + radius + frame.origin.length());
      this.size = Math.max(this.size, body.size + radius);
      this.error = Math.max(this.error, body.error);
      endless ||= body.outgrowsBox || body.form === Form.HalfSpace;
    }
    this.reach ||= 1;
    this.size ||= this.reach;
    const far = (endless ? FAR : 2) * this.reach;
    this.grain = Math.max(GRAIN * this.size, 4 * ROUNDING * far);
    let bounds = [-far, -far, -far, far, far, far];
    this.enclose(bounds, 0);
    const first = this.findSide(0);
    this.isEmpty = !Number.isFinite(first);
    bounds = bounds.map((_, side) => (this.isEmpty ? 0 : side === 0 ? first : this.findSide(side)));
    // A solid that the searches all but miss keeps the first box on those sides.
    bounds = bounds.map((side) => Math.min(Math.max(Number.isFinite(side) ? side : -side, -far), far));
    this.outgrowsBox = endless && bounds.some((side) => Math.abs(side) > far / 2);
    if (!this.outgrowsBox) {
      this.reach = Math.max(this.reach, measureBounds(bounds)[1]);
      this.size = measureBounds(bounds)[0];
      this.grain = Math.max(GRAIN * this.size, 4 * ROUNDING * this.reach);
    }
    this.enclose(bounds, this.size / 8);
    this.hierarchy = singleBox((box) => setAlignedBox(bounds, 0, box));
  }

  /** Points of the solid beside each of its bodies, which stand in for one point of each connected part. */
  get anchors(): Float64Array {
    this.knownAnchors ??= Float64Array.from(
      this.literals.slice(0, MOST_ANCHORED).flatMap(({ piece: { body, frame } }) =>
        [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => {
          const point = boxCorner(body.hierarchy.boxes, 0, corner, new Vector());
          return settle(this.all, frame.toOuter(point, point), this.grain) ? point.toTuple() : [];
        }),
      ),
    );
    return this.knownAnchors;
  }

  contains(point: Vector): boolean {
    const { value } = this.all.read(point);
    // Where the value is zero there may be a true face, a seam between two parts, or nothing at all.
    return Math.abs(value) > this.grain ? value < 0 : this.search(this.all, [point], 0) !== null;
  }

  probe(point: Vector, limit: number, out: Finding, tolerance = -1, rough = false): boolean {
    const { all, grain } = this;
    const { value, normal } = all.read(point);
    if (value > limit + grain) return false;
    out.distance = value;
    out.error = grain;
    out.triangleA = -1;
    out.normal.copy(normal);
    out.pointA.addScaled(point, normal, -value);
    // The value is only a bound, unless the boundary really is where it points.
    const { beside } = scratch.get();
    const isSide = (side: number): boolean =>
      side * value > grain || side * all.read(beside.addScaled(out.pointA, out.normal, side * grain)).value > grain / 4;
    if (isSide(-1) && isSide(1)) return true;

    let found = value < -grain ? null : this.search(all, [point], limit, tolerance, rough);
    const inside = value < -grain || found?.distance === 0;
    if (inside) found = this.search(this.complement, [point], Number.POSITIVE_INFINITY, tolerance, rough);
    // A solid that fills all space has no boundary, and the bound is then all that can be said.
    if (found === null) return inside;
    out.distance = inside ? -found.distance : found.distance;
    out.error = found.error;
    out.pointA.copy(found.pointA);
    this.findNormal(found, out.normal);
    if (inside && found.distance > SHORTEST_NORMAL * grain) out.normal.negate(out.normal);
    return true;
  }

  // The engine reaches the next five through the body, so that a bundle without CSG drops them.
  sight(point: Vector, out: Finding, spare: Opening | null): Opening {
    return sight(this, point, out, spare ?? new Opening());
  }

  carve(cell: Cell, frame: Frame, point: Vector): Cell[] | null {
    return carveOutside(this, cell, frame, point);
  }

  findNearest(couple: Couple, any: boolean): boolean {
    return findGap(this, couple, any);
  }

  findBearing(couple: Couple): void {
    findBearing(this, couple);
  }

  mostDepth(couple: Couple): number {
    return findMostDepth(couple);
  }

  raycast(ray: RayQuery, radius: number): boolean {
    return raycastCsg(this, ray, radius);
  }

  /** The nearest point to a floor that is under all of the solid. */
  lowest(up: Vector, out: Finding): void {
    const center = this.cell.center(new Vector());
    const across = new Vector();
    const reach = this.cell.reachFrom(center, across).length();
    const along = new Vector().cross(up, across.perpendicular(up));
    center.addScaled(center, up, -1.5 * reach);
    const corners = [across, along].flatMap((axis) =>
      [2, -2].map((k) => new Vector().addScaled(center, axis, k * reach)),
    );
    const found = this.search(this.all, corners, Number.POSITIVE_INFINITY);
    out.distance = found ? out.pointA.copy(found.pointA).dot(up) : Number.POSITIVE_INFINITY;
    out.error = found?.error ?? 0;
  }

  override isBottomless(up: Vector): boolean {
    if (!this.outgrowsBox) return false;
    const found = new Finding();
    this.lowest(up, found);
    return found.distance < -2 * this.reach;
  }

  stretched({ turn, factors }: Stretch): Body {
    const frame = new Frame().copy(turn ?? IDENTITY);
    frame.origin.set(0, 0, 0);
    const place = (piece: Literal['piece']): Literal['piece'] =>
      new Assembly([{ ...piece, frame: new Frame().setProduct(frame, piece.frame) }]).scaled(factors).pieces[0];
    return new CsgBody(this.all.map(place, 1));
  }

  /** The body grown by a radius, as triangles, for the few uses that need leaves. */
  faceted(radius: number): Body {
    return facet(this, radius);
  }

  regions(term: Term = this.all): Region[] {
    return Region.of(this.cell, [], term, this.grain);
  }

  /** The gap between a term and the hull of some points. */
  search(term: Term, points: Vector[], limit: number, tolerance = -1, rough = false): Finding | null {
    const { size } = this;
    const corners = new Float64Array(3 * points.length);
    for (const [i, point] of points.entries()) point.store(corners, 3 * i);
    const core = scratch.get().spare.pointsCore(corners, points.length);
    // A tolerance as large as the solid asks for any point of it.
    const contact = tolerance < size && !rough ? 0 : -1;
    return gaps
      .get()
      .find({ regions: this.regions(term), size, others: [core], frame: IDENTITY, limit, tolerance, contact, rough });
  }

  /** From a gap's first point to its second; in contact, outward. */
  findNormal({ distance, pointA, pointB }: Finding, out: Vector): void {
    if (distance > SHORTEST_NORMAL * this.grain) out.subtract(pointB, pointA).normalize();
    else out.copy(this.all.read(pointA).normal);
  }

  /** One of the six bounds, min first; infinite for an empty solid. */
  private findSide(side: number): number {
    const sign = side < 3 ? 1 : -1;
    const found = new Finding();
    this.lowest(alongAxis(side), found);
    return sign * (found.distance - found.error);
  }

  private enclose(bounds: number[], room: number): void {
    const box = createBox();
    setAlignedBox(
      bounds.map((side, i) => (i < 3 ? side - room : side + room)),
      0,
      box,
    );
    this.cell.setBox(box);
  }
}
