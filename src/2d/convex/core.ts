import { Scratch } from '../../core/context.ts';
import { hypot, square } from '../../math/elementary.ts';
import { Vector } from '../math/vector.ts';

/** Writes the farthest point along a unit direction. `out` is never `direction`. */
export type SupportFunction = (direction: Vector, out: Vector) => void;

/** The numbers at the start of `Core.data`. */
export const enum Field {
  Radius,
  /** Half the diagonal of the shape's bounding box, radius included. */
  Size,
  /** The size of the smallest curved piece of the core; 0 for a polygon, which the solvers settle exactly. */
  CurvedSize,
  /** No point of the core is farther than this from the model's origin. */
  Reach,
  /** A point of the core, well inside where there is an inside. */
  CenterX,
  CenterY,
  /** The pseudo-angles of the edges' normals, then infinity. A corner is the farthest up to its own edge's pseudo-angle. */
  Angles,
}

/** Up to twice this many corners are found by comparing pseudo-angles in groups of this size, which takes no branch. */
const GROUP = 4;
/** With this many cells a corner, few look-ups have to step past the corner that their cell names. */
const CELLS_PER_CORNER = 8;

/** Rises from 0 to 4 as a direction turns once anticlockwise from +X. It needs no trigonometry and no branch. */
export function pseudoAngle(x: number, y: number): number {
  const below = 2 * +(y < 0);
  return 1 + below + ((below - 1) * x) / (Math.abs(x) + Math.abs(y));
}

/**
 * What the solvers see of a convex shape: a polygon or a curve, grown by a radius. All its numbers lie in one plain
 * array, since in a large scene fetching a shape from memory costs more than testing it.
 */
export class Core {
  /** The polygon's corners: 1 for a point, 2 for a segment, 0 for a curve. */
  count = 0;
  readonly data: number[];
  /** Where the corners start: flat, anticlockwise, from the edge of least pseudo-angle on, and the first again at the end. */
  readonly cornersAt: number;
  /** Where the outward unit normals start, one for the edge that leaves each corner. */
  readonly normalsAt: number;
  /** The support field: for each equal range of pseudo-angles, the first corner that is the farthest somewhere in it. */
  readonly cells: Int32Array | null;
  curve: SupportFunction | null = null;
  /** For a hull, and what is scaled or rounded from one: each corner's index among the points that were given. */
  sources: Uint32Array | null = null;

  constructor(capacity: number) {
    this.cells = capacity > 2 * GROUP ? new Int32Array(capacity * CELLS_PER_CORNER + 1) : null;
    this.cornersAt = Field.Angles + (this.cells ? capacity + 1 : capacity > GROUP ? 2 * GROUP : GROUP);
    this.normalsAt = this.cornersAt + 2 * (capacity + 1);
    // Grown and then copied, the array has neither holes to check for nor room to spare.
    const data: number[] = [];
    while (data.length < this.normalsAt + 2 * capacity) data.push(Number.POSITIVE_INFINITY);
    this.data = data.slice();
  }

  get radius(): number {
    return this.data[Field.Radius];
  }

  get size(): number {
    return this.data[Field.Size];
  }

  get curvedSize(): number {
    return this.data[Field.CurvedSize];
  }

  get reach(): number {
    return this.data[Field.Reach];
  }

  center(out: Vector): Vector {
    return out.set(this.data[Field.CenterX], this.data[Field.CenterY]);
  }

  corner(index: number, out: Vector): Vector {
    return out.set(this.data[this.cornersAt + 2 * index], this.data[this.cornersAt + 2 * index + 1]);
  }

  normal(edge: number, out: Vector): Vector {
    return out.set(this.data[this.normalsAt + 2 * edge], this.data[this.normalsAt + 2 * edge + 1]);
  }

  /** The polygon's corners, flat, without the repeat. */
  corners(): Float64Array {
    return Float64Array.from(this.data.slice(this.cornersAt, this.cornersAt + 2 * this.count));
  }

  /** The polygon's farthest corner along a pseudo-angle, in constant time. It may be `count`: the first one's repeat. */
  farthest(wanted: number): number {
    const { data, cells } = this;
    if (cells === null) {
      const group = Field.Angles + (this.count > GROUP ? GROUP * +(data[Field.Angles + GROUP - 1] < wanted) : 0);
      const passed = +(data[group] < wanted) + +(data[group + 1] < wanted) + +(data[group + 2] < wanted);
      return group - Field.Angles + passed + +(data[group + 3] < wanted);
    }
    let corner = cells[(wanted * this.count * (CELLS_PER_CORNER / 4)) | 0];
    while (data[Field.Angles + corner] < wanted) corner++;
    return corner;
  }

  /** The core's farthest point along a unit direction. */
  support(direction: Vector, out: Vector): Vector {
    if (this.curve === null) return this.corner(this.farthest(pseudoAngle(direction.x, direction.y)), out);
    this.curve(direction, out);
    return out;
  }

  /** Takes the first `count` corners, which are distinct and go anticlockwise round a convex polygon. */
  setPolygon(corners: Float64Array, count: number, radius: number): this {
    const { data, cornersAt, normalsAt, cells } = this;
    const edgeNormal = edgeNormals.get();
    const first = firstEdge(corners, count);
    for (let i = 0; i <= count; i++) {
      data[cornersAt + 2 * i] = corners[2 * ((first + i) % count)];
      data[cornersAt + 2 * i + 1] = corners[2 * ((first + i) % count) + 1];
    }
    for (let i = 0, at = cornersAt; i < count; i++, at += 2) {
      const { x, y } = edgeNormal.aim(data[at + 3] - data[at + 1], data[at] - data[at + 2]);
      data[normalsAt + 2 * i] = x;
      data[normalsAt + 2 * i + 1] = y;
      // Rounding must not let the pseudo-angles fall.
      data[Field.Angles + i] = Math.max(pseudoAngle(x, y), i > 0 ? data[Field.Angles + i - 1] : 0);
    }
    for (let at = Field.Angles + count; at < cornersAt; at++) data[at] = Number.POSITIVE_INFINITY;
    for (let cell = 1, corner = 0; cells !== null && cell < cells.length; cell++) {
      while (data[Field.Angles + corner] * count * (CELLS_PER_CORNER / 4) < cell) corner++;
      cells[cell] = corner;
    }
    this.count = count;
    data[Field.Radius] = radius;
    return this.measurePolygon();
  }

  private measurePolygon(): this {
    const { data, cornersAt, count, radius } = this;
    let minX = data[cornersAt];
    let minY = data[cornersAt + 1];
    let maxX = minX;
    let maxY = minY;
    let farthest = 0;
    data[Field.CenterX] = data[Field.CenterY] = data[Field.CurvedSize] = 0;
    for (let i = 0; i < count; i++) {
      const x = data[cornersAt + 2 * i];
      const y = data[cornersAt + 2 * i + 1];
      minX = Math.min(minX, x);
      minY = Math.min(minY, y);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, y);
      farthest = Math.max(farthest, x * x + y * y);
      data[Field.CenterX] += x / count;
      data[Field.CenterY] += y / count;
    }
    data[Field.Reach] = Math.sqrt(farthest);
    data[Field.Size] = Math.sqrt(square((maxX - minX) / 2 + radius) + square((maxY - minY) / 2 + radius));
    return this;
  }
}

const edgeNormals = /* @__PURE__ */ new Scratch(() => new Vector());

/** The edge at which the normals' pseudo-angles fall back to their least. Rounding may cause small falls elsewhere. */
export function firstEdge(corners: Float64Array, count: number): number {
  let first = 0;
  let steepest = 0;
  let previous = 0;
  for (let i = 0; i <= count; i++) {
    const from = 2 * (i % count);
    const to = 2 * ((i + 1) % count);
    const current = pseudoAngle(corners[to + 1] - corners[from + 1], corners[from] - corners[to]);
    if (previous - current > steepest) {
      steepest = previous - current;
      first = i % count;
    }
    previous = current;
  }
  return first;
}

/** The core of a convex polygon, given by its distinct corners, flat and anticlockwise. */
export function polygonCore(corners: ArrayLike<number>, radius: number): Core {
  return new Core(corners.length / 2).setPolygon(Float64Array.from(corners), corners.length / 2, radius);
}

/** The core of a curve. `curvedSize` is the size of its smallest curved piece, by default the whole. */
export function curveCore(curve: SupportFunction, radius: number, curvedSize?: number): Core {
  const core = new Core(0);
  const { data } = core;
  core.curve = curve;
  const [right, top, left, bottom] = [new Vector(1, 0), new Vector(0, 1), new Vector(-1, 0), new Vector(0, -1)].map(
    (axis) => core.support(axis, new Vector()),
  );
  const halfWidth = (right.x - left.x) / 2;
  const halfHeight = (top.y - bottom.y) / 2;
  data[Field.CenterX] = (right.x + top.x + left.x + bottom.x) / 4;
  data[Field.CenterY] = (right.y + top.y + left.y + bottom.y) / 4;
  data[Field.Radius] = radius;
  data[Field.Size] = hypot(halfWidth + radius, halfHeight + radius);
  data[Field.CurvedSize] = curvedSize ?? hypot(halfWidth, halfHeight);
  data[Field.Reach] = hypot(Math.max(right.x, -left.x), Math.max(top.y, -bottom.y));
  return core;
}
