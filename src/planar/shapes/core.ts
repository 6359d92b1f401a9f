import { Vector } from '../math/vector.ts';

/** Writes the farthest point along a unit direction. `out` is never `direction`. */
export type SupportFunction = (direction: Vector, out: Vector) => void;

/** With this many cells a corner, few look-ups have to step past the corner that their cell names. */
const CELLS_PER_CORNER = 8;

/** Rises from 0 to 4 as a direction turns once anticlockwise from +X. It needs no trigonometry and no branch. */
export function bearing(x: number, y: number): number {
  const below = 2 * +(y < 0);
  return 1 + below + ((below - 1) * x) / (Math.abs(x) + Math.abs(y));
}

/** What the solvers see of a convex shape: a polygon or a curve, grown by `radius`. */
export class Core {
  /** The polygon's corners: 1 for a point, 2 for a segment, 0 for a curve. */
  count = 0;
  /** Flat and anticlockwise, from the edge of least bearing on. The first is repeated at the end. */
  readonly vertices: Float64Array;
  /** Flat: the outward unit normal of the edge that leaves each corner. */
  readonly normals: Float64Array;
  /** The normals' bearings, then infinity. A corner is the farthest from the bearing before its own up to its own. */
  readonly bearings: Float64Array;
  /** The support field: for each equal range of bearings, the first corner that is the farthest somewhere in it. */
  readonly cells: Int32Array;
  readonly cellsPerQuarter: number;
  curve: SupportFunction | null = null;
  /** For a hull, and what is scaled or rounded from one: each corner's index among the points that were given. */
  sources: Uint32Array | null = null;
  /** A point of the core, well inside where there is an inside. */
  readonly center = new Vector();
  radius = Number.NaN;
  /** Half the diagonal of the shape's bounding box, radius included. */
  size = Number.NaN;
  /** The size of the smallest curved piece of the core; 0 for a polygon, which the solvers settle exactly. */
  curvedSize = Number.NaN;
  /** No point of the core is farther than this from the model's origin. */
  reach = Number.NaN;

  /** A core that is rewritten for each use is made without a field. */
  constructor(capacity: number, withField: boolean) {
    this.cellsPerQuarter = withField && capacity > 2 ? (capacity * CELLS_PER_CORNER) / 4 : 0;
    const memory = new ArrayBuffer(40 * (capacity + 1) + 16 * this.cellsPerQuarter + 4);
    this.vertices = new Float64Array(memory, 0, 2 * (capacity + 1));
    this.normals = new Float64Array(memory, 16 * (capacity + 1), 2 * (capacity + 1));
    this.bearings = new Float64Array(memory, 32 * (capacity + 1), capacity + 1);
    this.cells = new Int32Array(memory, 40 * (capacity + 1));
  }

  /** Takes the first `count` corners, which are distinct and go anticlockwise round a convex polygon. */
  setPolygon(corners: ArrayLike<number>, count: number, radius: number): this {
    const { vertices, normals, bearings, cells, center } = this;
    const first = firstEdge(corners, count);
    for (let i = 0; i <= count; i++) {
      vertices[2 * i] = corners[2 * ((first + i) % count)];
      vertices[2 * i + 1] = corners[2 * ((first + i) % count) + 1];
    }
    for (let i = 0; i < count; i++) {
      center.aim(vertices[2 * i + 3] - vertices[2 * i + 1], vertices[2 * i] - vertices[2 * i + 2]);
      normals[2 * i] = center.x;
      normals[2 * i + 1] = center.y;
      bearings[i] = bearing(center.x, center.y);
    }
    bearings[count] = Number.POSITIVE_INFINITY;
    for (let cell = 1, corner = 0; cell < cells.length; cell++) {
      while (bearings[corner] * this.cellsPerQuarter < cell) corner++;
      cells[cell] = corner;
    }
    this.count = count;
    this.radius = radius;
    this.curvedSize = 0;
    return this.measurePolygon();
  }

  private measurePolygon(): this {
    const { vertices, count, center, radius } = this;
    let minX = vertices[0];
    let minY = vertices[1];
    let maxX = minX;
    let maxY = minY;
    let farthest = 0;
    center.set(0, 0);
    for (let i = 0; i < count; i++) {
      const x = vertices[2 * i];
      const y = vertices[2 * i + 1];
      minX = Math.min(minX, x);
      minY = Math.min(minY, y);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, y);
      farthest = Math.max(farthest, x * x + y * y);
      center.set(center.x + x / count, center.y + y / count);
    }
    this.reach = Math.sqrt(farthest);
    this.size = Math.sqrt(((maxX - minX) / 2 + radius) ** 2 + ((maxY - minY) / 2 + radius) ** 2);
    return this;
  }

  /** The polygon's farthest corner along a direction, in constant time. It may be `count`: the first one's repeat. */
  farthest(x: number, y: number): number {
    const wanted = bearing(x, y);
    let corner = this.cells[(wanted * this.cellsPerQuarter) | 0];
    while (this.bearings[corner] < wanted) corner++;
    return corner;
  }

  /** The core's farthest point along a unit direction. */
  support(direction: Vector, out: Vector): Vector {
    if (this.curve === null) return out.load(this.vertices, this.farthest(direction.x, direction.y));
    this.curve(direction, out);
    return out;
  }

  /** The polygon's corners, flat, without the repeat. */
  corners(): Float64Array {
    return this.vertices.slice(0, 2 * this.count);
  }
}

/** The edge at which the normals' bearings fall back to their least. Rounding may cause small falls elsewhere. */
export function firstEdge(corners: ArrayLike<number>, count: number): number {
  let first = 0;
  let steepest = 0;
  let previous = 0;
  for (let i = 0; i <= count; i++) {
    const from = 2 * (i % count);
    const to = 2 * ((i + 1) % count);
    const current = bearing(corners[to + 1] - corners[from + 1], corners[from] - corners[to]);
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
  return new Core(corners.length / 2, true).setPolygon(corners, corners.length / 2, radius);
}

/** The core of a curve. `curvedSize` is the size of its smallest curved piece, by default the whole. */
export function curveCore(curve: SupportFunction, radius: number, curvedSize?: number): Core {
  const core = new Core(0, false);
  core.curve = curve;
  const [right, top, left, bottom] = [new Vector(1, 0), new Vector(0, 1), new Vector(-1, 0), new Vector(0, -1)].map(
    (axis) => core.support(axis, new Vector()),
  );
  const halfWidth = (right.x - left.x) / 2;
  const halfHeight = (top.y - bottom.y) / 2;
  core.center.set((right.x + top.x + left.x + bottom.x) / 4, (right.y + top.y + left.y + bottom.y) / 4);
  core.radius = radius;
  core.size = Math.hypot(halfWidth + radius, halfHeight + radius);
  core.curvedSize = curvedSize ?? Math.hypot(halfWidth, halfHeight);
  core.reach = Math.hypot(Math.max(right.x, -left.x), Math.max(top.y, -bottom.y));
  return core;
}
