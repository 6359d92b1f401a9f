// The points of a solid, down to some depth, that are nearest to one of its triangles: its inner Voronoi region.
//
// They are straight behind the triangle, or fan out from a concave edge, or from a corner that is the bottom of a pit.
// A point in such a fan is given to the face whose normal is most nearly its own direction. So the region lies in a
// prism whose sides lean as the bisector planes of the edges do. A lean is the distance sideways for each unit of depth.

import { createObb, Obb } from '../../bvh/obb.ts';
import { Scratch } from '../../core/context.ts';
import { Cell, Plane } from '../../geometry/cell.ts';
import type { TriangleGeometry } from '../../geometry/triangles.ts';
import { atan, tan } from '../../math/elementary.ts';
import type { Transform } from '../../math/transform.ts';
import { Triangle, unitInterval } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';

/** No lean is over this, which is for faces that meet at under two degrees. */
const STEEPEST = 64;
/** The lean of a side whose neighbour is unknown: as at the inner corner of a box. */
const UNKNOWN_LEAN = 1;
/** A smaller lean is the rounding of a flat face in single precision, and makes no pit. */
const FLAT_LEAN = 1e-4;
/** Each edge round a corner only narrows its fan, so leaving out the rest is safe. */
const MOST_SPOKES = 256;
/** A convex edge with more triangles than this beside it is taken not to narrow the region. */
const MOST_BESIDE = 24;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  face: new Triangle(),
  other: new Triangle(),
  outwards: [new Vector(), new Vector(), new Vector()],
  bends: new Float64Array(3),
  vector: new Vector(),
  origin: new Vector(),
  along: new Vector(),
  start: new Vector(),
  run: new Vector(),
  fan: new Cell(),
  plane: new Plane(),
  square: createObb(),
  box: createObb(),
  visited: new Int32Array(MOST_BESIDE),
}));

/** A convex cell around a triangle's inner Voronoi region. For a surface it is just the triangle. */
export class VoronoiRegion {
  /** Which triangle this is of, and in which pass of a search. */
  leaf = -1;
  pass = -1;
  /** Prepared, and in the space of the search. */
  readonly triangle = new Triangle();
  /** For each side, the unit vector in the triangle's plane that points away across it. */
  readonly outwards = [new Vector(), new Vector(), new Vector()];
  /** Its buried parts, if any, in the geometry's own space. The region does not hold near them. */
  buried: Float64Array | null = null;
  depth = Number.NaN;
  /** The most that points lean away from the triangle. */
  spread = Number.NaN;
  /** The most that a point's distance from the triangle can be, for each unit of its distance from the plane. */
  stretch = Number.NaN;
  /** How far points may lean past each side. Negative at a convex edge, where the face across it is nearer. */
  private readonly leans = new Float64Array(3);
  /** The face's plane, the three sides, and the two ends along the longest edge. */
  private readonly planes = Array.from({ length: 6 }, () => new Plane());
  private readonly region = new Cell();
  private isShaped = false;
  private triangles!: TriangleGeometry;

  /** Does only what quick tests need. The planes follow when they are asked for. */
  set(triangles: TriangleGeometry, transform: Transform, leaf: number, depth: number): void {
    const { triangle, leans } = this;
    this.triangles = triangles;
    this.leaf = leaf;
    this.isShaped = false;
    this.depth = triangles.solid ? depth : 0;
    this.spread = leans[0] = leans[1] = leans[2] = 0;
    this.buried = triangles.burial(leaf)?.buried ?? null;
    triangles.triangle(leaf, triangle);
    triangle.prepare();
    if (triangles.solid && triangle.hasArea) this.findLeans();
    this.stretch = Math.sqrt(1 + this.spread * this.spread);
    triangle.place(transform);
    triangle.prepare();
    for (let side = 0; side < 3; side++) findOutward(triangle, side, this.outwards[side]);
  }

  get cell(): Cell {
    if (!this.isShaped) this.shape();
    return this.region;
  }

  /** Cuts a cell down to this region, but for its depth. Returns whether anything is left. */
  clip(cell: Cell): boolean {
    if (!this.isShaped) this.shape();
    for (let i = 0; i < (this.spread > 0 ? 6 : 4); i++) if (!cell.clip(this.planes[i])) return false;
    return true;
  }

  private findLeans(): void {
    const { triangles, leaf, triangle, leans } = this;
    const { bends, outwards, vector, fan } = scratch.get();
    for (let side = 0; side < 3; side++) leans[side] = bends[side] = findLean(triangles, leaf, triangle, side);
    this.spread = Math.max(0, bends[0], bends[1], bends[2]);
    if (this.spread <= FLAT_LEAN) return;
    for (let side = 0; side < 3; side++) findOutward(triangle, side, outwards[side]);
    for (let side = 0; side < 3; side++) {
      if (bends[side] > FLAT_LEAN) this.admit(vector.scale(outwards[side], bends[side]), outwards);
      if (Math.max(bends[side], bends[(side + 2) % 3]) <= FLAT_LEAN || !this.findPit(side)) continue;
      for (let at = 0; at < 3 * fan.count; at += 3) this.admit(vector.load(fan.corners, at), outwards);
    }
  }

  /** Makes room for points that lean this way from an edge or a corner. */
  private admit(offset: Vector, outwards: Vector[]): void {
    this.spread = Math.max(this.spread, offset.length());
    for (let side = 0; side < 3; side++) {
      const lean = offset.dot(outwards[side]);
      if (lean > FLAT_LEAN) this.leans[side] = Math.max(this.leans[side], lean);
    }
  }

  /** Sets `fan` to the leans of this face's points that are nearest to a corner, if any are. */
  private findPit(corner: number): boolean {
    const { triangles, leaf } = this;
    const { corners, normal } = this.triangle;
    const { bends, outwards, vector, square, fan, plane, other } = scratch.get();
    const before = (corner + 2) % 3;
    outwards[corner].store(square, Obb.U);
    vector.cross(normal, outwards[corner]).store(square, Obb.V);
    square[Obb.Half] = square[Obb.Half + 1] = STEEPEST;
    fan.setBox(square);
    for (let side = before, turn = 0; turn < 2; side = corner, turn++) {
      plane.normal.copy(outwards[side]);
      plane.offset = bends[side];
      if (bends[side] > FLAT_LEAN) fan.clip(plane);
    }
    // A point is nearest to the corner when no edge from there leads toward it.
    const clipAtSpoke = (end: Vector): boolean => {
      plane.offset = plane.normal.subtract(end, corners[corner]).dot(normal);
      return fan.clip(plane);
    };
    if (!clipAtSpoke(corners[(corner + 1) % 3]) || !clipAtSpoke(corners[before])) return false;
    for (let from = leaf, side = corner, spokes = 0; spokes < MOST_SPOKES; spokes++) {
      const next = triangles.neighbour(from, side);
      if (next < 0 || next === leaf) break;
      for (side = 0; side < 2 && triangles.neighbour(next, side) !== from; ) side++;
      side = (side + 1) % 3;
      from = next;
      triangles.triangle(next, other);
      if (!clipAtSpoke(other.corners[(side + 1) % 3])) return false;
    }
    return true;
  }

  private shape(): void {
    const { triangle, planes, region, leans, outwards, depth } = this;
    const { corners, normal } = triangle;
    const { vector, box } = scratch.get();
    this.isShaped = true;
    planes[0].normal.copy(normal);
    planes[0].through(triangle.a);
    let longest = 0;
    for (let i = 0, most = 0; i < 3; i++) {
      const lean = leans[i] < 0 ? findSureLean(this.triangles, this.leaf, i, leans[i], depth) : leans[i];
      planes[i + 1].normal.addScaled(outwards[i], normal, lean);
      planes[i + 1].through(corners[i]);
      const length = vector.subtract(corners[(i + 1) % 3], corners[i]).length();
      if (length > most) longest = i;
      most = Math.max(most, length);
    }
    // The sides meet far out at a sharp corner, where no point is near the triangle. A box cuts that off.
    const from = corners[longest];
    const to = corners[(longest + 1) % 3];
    const margin = depth * Math.min(this.spread, 1);
    const along = planes[4].normal.subtract(to, from);
    const width = vector.subtract(from, corners[(longest + 2) % 3]).dot(outwards[longest]);
    box[Obb.Half] = along.length() / 2 + margin;
    box[Obb.Half + 1] = width / 2 + margin;
    box[Obb.Half + 2] = depth / 2;
    along.normalize();
    planes[4].through(to).offset += margin;
    planes[5].normal.negate(along);
    planes[5].through(from).offset += margin;
    vector.scale(vector.add(from, to), 0.5).addScaled(vector, outwards[longest], -width / 2);
    vector.addScaled(vector, normal, -depth / 2).store(box, Obb.Center);
    along.store(box, Obb.U);
    outwards[longest].store(box, Obb.V);
    normal.store(box, Obb.W);
    region.setBox(box);
    for (let i = 1; i <= 3; i++) region.clip(planes[i]);
  }
}

function findOutward({ corners, normal }: Triangle, side: number, out: Vector): Vector {
  out.cross(out.subtract(corners[(side + 1) % 3], corners[side]), normal).normalize();
  return out;
}

/** The tangent of half the bend at a side of a prepared face: positive where it is concave. */
function findLean(triangles: TriangleGeometry, leaf: number, face: Triangle, side: number): number {
  const { other, vector } = scratch.get();
  const neighbour = triangles.neighbour(leaf, side);
  if (neighbour < 0) return UNKNOWN_LEAN;
  triangles.triangle(neighbour, other);
  other.prepare();
  if (!other.hasArea) return UNKNOWN_LEAN;
  const lean = -findOutward(face, side, vector).dot(other.normal) / (1 + face.normal.dot(other.normal));
  // Faces that fold flat onto each other could be either a blade or a crack.
  return Math.abs(lean) < 1 / Math.sqrt(Number.EPSILON) ? Math.min(Math.max(lean, -STEEPEST), STEEPEST) : STEEPEST;
}

/**
 * How much of the negative lean at a convex side is sure to hold, down to a depth. It holds only as far as the other face
 * goes on: not where that soon turns back out, as the riser of a low step does, nor past the ends of the edge.
 */
function findSureLean(triangles: TriangleGeometry, leaf: number, side: number, lean: number, depth: number): number {
  if (lean > -FLAT_LEAN) return 0;
  const { face, origin, along, start, visited } = scratch.get();
  const { corners } = face;
  triangles.triangle(leaf, face);
  const length = along.subtract(corners[(side + 1) % 3], origin.copy(corners[side])).length();
  along.normalize();
  const apexAt = start.subtract(corners[(side + 2) % 3], origin).dot(along);
  const height = start.cross(start, along).length();
  const overhang = Math.max(0, -apexAt, apexAt - length);

  // Takes off the concave bends that lie beside the edge, on its far side.
  let concave = 0;
  visited[0] = leaf;
  visited[1] = triangles.neighbour(leaf, side);
  for (let at = 1, count = 2; at < count; at++) {
    triangles.triangle(visited[at], face);
    face.prepare();
    for (let i = 0; i < 3; i++) {
      const next = triangles.neighbour(visited[at], i);
      let seen = 0;
      while (seen < count && visited[seen] !== next) seen++;
      if (seen < at || !isBeside(corners[i], corners[(i + 1) % 3], length, -lean * depth)) continue;
      const bend = findLean(triangles, visited[at], face, i);
      if (bend > 0) concave += atan(bend);
      if (seen < count || next < 0) continue;
      if (count === MOST_BESIDE) return 0;
      visited[count++] = next;
    }
  }
  const sure = concave > 0 ? tan(Math.max(atan(-lean) - concave, 0)) : -lean;
  // Past an obtuse corner the end of the other face is the nearest sure point, and is farther than its plane.
  return overhang > 0 ? (-Math.min(sure, 1) * height) / Math.sqrt(height * height + overhang * overhang) : -sure;
}

/** Whether an edge comes within `width` of the one that runs from `origin`, between that one's ends. */
function isBeside(from: Vector, to: Vector, length: number, width: number): boolean {
  const { origin, along, start, run } = scratch.get();
  const first = start.subtract(from, origin).dot(along);
  const advance = run.subtract(to, from).dot(along);
  // An edge that leaves an end at right angles, as between the facets of a bore, is not between the ends.
  const slack = FLAT_LEAN * width;
  if (Math.max(first, first + advance) <= slack || Math.min(first, first + advance) >= length - slack) return false;
  start.addScaled(start, along, -first);
  run.addScaled(run, along, -advance);
  return start.addScaled(start, run, unitInterval(-start.dot(run) / run.dot(run))).length() <= width;
}
