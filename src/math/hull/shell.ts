import { signedVolume } from './orientation.ts';

/** Bounds the rounding in a height, as a share of the sum of its terms' sizes: Shewchuk's 7 roundings, and spare. */
const HEIGHT_ROUNDING = 5 * Number.EPSILON;

export const NONE = -1;

/** The edge that follows `edge` round its triangle. */
export function nextEdge(edge: number): number {
  return (edge & 3) === 2 ? edge - 2 : edge + 1;
}

export function triangleOf(edge: number): number {
  return edge & ~3;
}

/**
 * A closed surface of triangles over a cloud. Every array has four entries a triangle, and a triangle is known by
 * the offset `t` of its first; its edges are `t`, `t + 1` and `t + 2`, anticlockwise from outside.
 */
export class Shell {
  /** The point at which each edge starts. The fourth entry is free for a list of points. */
  corners: Int32Array = new Int32Array(256);
  /** The same edge in the triangle beside it. The fourth entry is free for a mark. */
  twins: Int32Array = new Int32Array(256);
  /** The triangle's rounded normal, then the height below which the sign of a rounded height is in doubt. */
  private planes: Float64Array = new Float64Array(256);
  /** The offset past the last triangle, removed ones included. */
  end = 0;
  private readonly removed: number[] = [];
  private readonly extents = new Float64Array(3);

  constructor(readonly points: Float64Array) {
    for (let axis = 0; axis < 3; axis++) {
      let low = points[axis];
      let high = low;
      for (let i = axis; i < points.length; i += 3) {
        if (points[i] < low) low = points[i];
        else if (points[i] > high) high = points[i];
      }
      this.extents[axis] = high - low;
    }
  }

  add(a: number, b: number, c: number): number {
    const triangle = this.removed.pop() ?? this.append();
    const { corners } = this;
    corners[triangle] = a;
    corners[triangle + 1] = b;
    corners[triangle + 2] = c;
    corners[triangle + 3] = NONE;
    this.twins[triangle + 3] = NONE;
    this.setPlane(triangle, 3 * a, 3 * b, 3 * c);
    return triangle;
  }

  remove(triangle: number): void {
    this.corners[triangle] = NONE;
    this.corners[triangle + 3] = NONE;
    this.removed.push(triangle);
  }

  has(triangle: number): boolean {
    return this.corners[triangle] !== NONE;
  }

  join(edge: number, twin: number): void {
    this.twins[edge] = twin;
    this.twins[twin] = edge;
  }

  /** The height of a point over a triangle, times twice the triangle's area. Its sign is exact. */
  height(triangle: number, point: number): number {
    const { points, planes, corners } = this;
    const a = 3 * corners[triangle];
    const p = 3 * point;
    const height =
      planes[triangle] * (points[p] - points[a]) +
      planes[triangle + 1] * (points[p + 1] - points[a + 1]) +
      planes[triangle + 2] * (points[p + 2] - points[a + 2]);
    if (Math.abs(height) > planes[triangle + 3]) return height;
    return signedVolume(points, corners[triangle], corners[triangle + 1], corners[triangle + 2], point);
  }

  private setPlane(triangle: number, a: number, b: number, c: number): void {
    const { points, planes, extents } = this;
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    planes[triangle] = uy * vz - uz * vy;
    planes[triangle + 1] = uz * vx - ux * vz;
    planes[triangle + 2] = ux * vy - uy * vx;
    planes[triangle + 3] =
      HEIGHT_ROUNDING *
      ((Math.abs(uy * vz) + Math.abs(uz * vy)) * extents[0] +
        (Math.abs(uz * vx) + Math.abs(ux * vz)) * extents[1] +
        (Math.abs(ux * vy) + Math.abs(uy * vx)) * extents[2]);
  }

  private append(): number {
    if (this.end === this.corners.length) {
      this.corners = copyInto(new Int32Array(2 * this.end), this.corners);
      this.twins = copyInto(new Int32Array(2 * this.end), this.twins);
      this.planes = copyInto(new Float64Array(2 * this.end), this.planes);
    }
    this.end += 4;
    return this.end - 4;
  }
}

function copyInto<T extends Int32Array | Float64Array>(larger: T, array: T): T {
  larger.set(array);
  return larger;
}
