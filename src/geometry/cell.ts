import { Obb, obbCorner } from '../bvh/obb.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import { Vector } from '../math/vector.ts';

const MOST_CORNERS = 32;

/** The points `p` with `normal · p <= offset`. */
export class Plane {
  readonly normal = new Vector();
  offset = Number.NaN;

  /** Keeps `normal`, and passes through a point. */
  through(point: Vector): this {
    this.offset = this.normal.dot(point);
    return this;
  }

  flip(): this {
    this.normal.negate(this.normal);
    this.offset = -this.offset;
    return this;
  }
}

// A cut runs no other code, so these need no query context.
const heights = /* @__PURE__ */ new Float64Array(MOST_CORNERS);
const cuts = /* @__PURE__ */ new Float64Array(3 * MOST_CORNERS);
const cutFaces = /* @__PURE__ */ new Int32Array(MOST_CORNERS);
const corner = /* @__PURE__ */ new Vector();
const wall = /* @__PURE__ */ new Plane();

/** Three coordinates and a set of faces for each corner. */
const CELL_BYTES = 28 * MOST_CORNERS;
let slab: ArrayBuffer;
let room = 0;

/** A buffer costs more than most cuts do, so several cells share one. */
function allocate(): Float64Array {
  if (room === 0) {
    room = 16;
    slab = new ArrayBuffer(room * CELL_BYTES);
  }
  return new Float64Array(slab, --room * CELL_BYTES, 3 * MOST_CORNERS);
}

/**
 * A small convex polytope, kept as its corners. Each corner has a bit for each of its three faces, and two that share
 * two faces end an edge. That holds for flat and needle-thin cells too, whose corners merely coincide.
 */
export class Cell {
  readonly corners = allocate();
  count = 0;
  /** Minus the most that the depth can be in the cell, so that a heap gives the most promising first. */
  key = Number.NaN;
  /** How many splits made it. */
  generation = 0;
  /** How far rounding may have moved a corner. */
  private roundOff = Number.NaN;
  private readonly faces = new Int32Array(
    this.corners.buffer,
    this.corners.byteOffset + 24 * MOST_CORNERS,
    MOST_CORNERS,
  );

  setBox(box: Float64Array): void {
    for (let i = 0; i < 8; i++) {
      obbCorner(box, 0, i, corner).store(this.corners, 3 * i);
      this.faces[i] = i | ((7 - i) << 3);
    }
    const reach = box[Obb.Half] + box[Obb.Half + 1] + box[Obb.Half + 2] + corner.load(box, Obb.Center).length();
    this.roundOff = (ROUND_OFF * reach) / 4;
    this.count = 8;
    this.generation = 0;
    this.key = Number.NEGATIVE_INFINITY;
  }

  copy(cell: Cell): this {
    for (let i = 0; i < 3 * cell.count; i++) this.corners[i] = cell.corners[i];
    for (let i = 0; i < cell.count; i++) this.faces[i] = cell.faces[i];
    this.count = cell.count;
    this.roundOff = cell.roundOff;
    this.key = cell.key;
    this.generation = cell.generation;
    return this;
  }

  center(out: Vector): Vector {
    out.set(0, 0, 0);
    for (let i = 0; i < this.count; i++) out.add(out, corner.load(this.corners, 3 * i));
    return out.scale(out, 1 / this.count);
  }

  /** Writes the vector from a point to the farthest corner. */
  reachFrom(point: Vector, out: Vector): Vector {
    out.set(0, 0, 0);
    for (let i = 0; i < this.count; i++) {
      corner.subtract(corner.load(this.corners, 3 * i), point);
      if (corner.dot(corner) > out.dot(out)) out.copy(corner);
    }
    return out;
  }

  /** Whether the plane has corners on both sides. */
  isCutBy(plane: Plane): boolean {
    const outside = this.measure(plane);
    return outside > 0 && outside < this.count;
  }

  /** Cuts away what is beyond a plane, and returns whether anything is left. A cell too intricate for it stays whole. */
  clip(plane: Plane): boolean {
    const { corners, faces, count } = this;
    const outside = this.measure(plane);
    if (outside === 0 || outside === count) return outside === 0;
    const added = this.cutEdges();
    if (added < 0 || count - outside + added > MOST_CORNERS) return true;
    let kept = 0;
    let used = 0;
    for (let i = 0; i < count; i++) {
      if (heights[i] > 0) continue;
      corners[3 * kept] = corners[3 * i];
      corners[3 * kept + 1] = corners[3 * i + 1];
      corners[3 * kept + 2] = corners[3 * i + 2];
      used |= faces[i];
      faces[kept++] = faces[i];
    }
    const freeBit = ~used & (used + 1);
    for (let i = 0; i < 3 * added; i++) corners[3 * kept + i] = cuts[i];
    for (let i = 0; i < added; i++) faces[kept + i] = cutFaces[i] | freeBit;
    this.count = kept + added;
    return true;
  }

  /** Cuts away what is farther than `margin` outside a box's sides, and returns whether anything is left. */
  clipToBox(box: Float64Array, margin: number): boolean {
    for (let side = 0; side < 6; side++) {
      wall.normal.load(box, Obb.U + 3 * (side >> 1));
      wall.through(corner.load(box, Obb.Center));
      if (side & 1) wall.flip();
      wall.offset += box[Obb.Half + (side >> 1)] + margin;
      if (!this.clip(wall)) return false;
    }
    return true;
  }

  hasEdge(one: number, other: number): boolean {
    const shared = this.faces[one] & this.faces[other];
    return (shared & (shared - 1)) !== 0;
  }

  /** Fills `heights`, and returns how many corners are beyond the plane. */
  private measure({ normal: { x, y, z }, offset }: Plane): number {
    const { corners, count } = this;
    // Faces in exact contact cut a cell by the same plane twice, and rounding must not zigzag that across its face.
    const slack = this.roundOff * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    let outside = 0;
    for (let i = 0; i < count; i++) {
      const height = x * corners[3 * i] + y * corners[3 * i + 1] + z * corners[3 * i + 2] - offset;
      heights[i] = height > 0 && height <= slack ? 0 : height;
      outside += +(height > slack);
    }
    return outside;
  }

  /** Finds where edges cross the measured plane. Returns how many do, or -1 for too many. */
  private cutEdges(): number {
    const { corners, faces, count } = this;
    let added = 0;
    for (let out = 0; out < count; out++) {
      if (!(heights[out] > 0)) continue;
      for (let kept = 0; kept < count; kept++) {
        if (heights[kept] > 0 || !this.hasEdge(out, kept)) continue;
        if (added === MOST_CORNERS) return -1;
        const t = heights[kept] / (heights[kept] - heights[out]);
        for (let axis = 0; axis < 3; axis++) {
          cuts[3 * added + axis] = corners[3 * kept + axis] + t * (corners[3 * out + axis] - corners[3 * kept + axis]);
        }
        cutFaces[added++] = faces[out] & faces[kept];
      }
    }
    return added;
  }
}
