import type { Transform } from './transform.ts';
import { Vector } from './vector.ts';

/** Lengths that grow by factors this close together grow evenly. */
const EVEN = 8 * Number.EPSILON;

/** An invertible linear map: a scale, a shear or a mirroring. In every method, `out` may be the argument. */
export class LinearMap {
  readonly mirrors: boolean;
  /** No length grows by more than this. */
  readonly greatestFactor: number;
  /** Whether all lengths grow alike, so that a ball stays a ball. */
  readonly isSimilarity: boolean;
  /** The rows of the inverse. */
  private readonly inverse: Vector[];

  /** From the images of the three axes, which it keeps. */
  constructor(
    private readonly x: Vector,
    private readonly y: Vector,
    private readonly z: Vector,
  ) {
    const columns = [x, y, z];
    // Unit columns keep the determinant in range for any scale.
    const units = columns.map((column) => new Vector().copy(column));
    for (const unit of units) unit.normalize();
    const normals = units.map((_, i) => new Vector().cross(units[(i + 1) % 3], units[(i + 2) % 3]));
    this.mirrors = normals[0].dot(units[0]) < 0;
    this.inverse = normals.map((normal, i) => normal.scale(normal, 1 / normal.dot(columns[i])));
    const rows = (['x', 'y', 'z'] as const).map((axis) => new Vector(x[axis], y[axis], z[axis]));
    const [least, most] = eigenvalueRange(columns);
    this.greatestFactor = Math.sqrt(Math.min(most, eigenvalueRange(rows)[1]));
    this.isSimilarity = least > 0 && most - least <= EVEN * most;
  }

  static scaling({ x, y, z }: Vector): LinearMap {
    return new LinearMap(new Vector(x, 0, 0), new Vector(0, y, 0), new Vector(0, 0, z));
  }

  /** From the images of the three axes, one after another. */
  static fromArray(entries: ArrayLike<number>): LinearMap {
    const [x, y, z] = [0, 3, 6].map((at) => new Vector(entries[at], entries[at + 1], entries[at + 2]));
    return new LinearMap(x, y, z);
  }

  /** The rotation of a transform. */
  static rotation({ xx, xy, xz, yx, yy, yz, zx, zy, zz }: Transform): LinearMap {
    return new LinearMap(new Vector(xx, yx, zx), new Vector(xy, yy, zy), new Vector(xz, yz, zz));
  }

  /** The factor along each axis, if that is all that the map does. */
  get factors(): Vector | null {
    const { x, y, z } = this;
    return [x.y, x.z, y.x, y.z, z.x, z.y].every((entry) => entry === 0) ? new Vector(x.x, y.y, z.z) : null;
  }

  toArray(): number[] {
    return [this.x, this.y, this.z].flatMap((column) => column.toTuple());
  }

  /** The map that applies `first`, and then this one. */
  after(first: LinearMap): LinearMap {
    const [x, y, z] = [first.x, first.y, first.z].map((column) => this.apply(column, new Vector()));
    return new LinearMap(x, y, z);
  }

  apply(point: Vector, out: Vector): Vector {
    return combine(this.x, this.y, this.z, point, out);
  }

  undo(point: Vector, out: Vector): Vector {
    const { inverse } = this;
    return project(inverse[0], inverse[1], inverse[2], point, out);
  }

  /** A plane's unit normal after the map. */
  applyToNormal(normal: Vector, out: Vector): Vector {
    const { inverse } = this;
    combine(inverse[0], inverse[1], inverse[2], normal, out).normalize();
    return out;
  }

  undoOnNormal(normal: Vector, out: Vector): Vector {
    project(this.x, this.y, this.z, normal, out).normalize();
    return out;
  }

  applyToPoints(points: Float64Array): Float64Array {
    const mapped = new Float64Array(points.length);
    const point = new Vector();
    for (let at = 0; at < points.length; at += 3) this.apply(point.load(points, at), point).store(mapped, at);
    return mapped;
  }

  /** The box around a mapped box. Each is a min, then a max. */
  applyToBounds(bounds: ArrayLike<number>): Float64Array {
    const mapped = new Float64Array(6);
    for (const [from, column] of [this.x, this.y, this.z].entries()) {
      for (const [to, entry] of column.toTuple().entries()) {
        mapped[to] += entry * bounds[entry < 0 ? from + 3 : from];
        mapped[to + 3] += entry * bounds[entry < 0 ? from : from + 3];
      }
    }
    return mapped;
  }
}

/** Bounds the eigenvalues of the vectors' Gram matrix, by Gershgorin's discs. It is exact for orthogonal vectors. */
function eigenvalueRange(vectors: Vector[]): [least: number, most: number] {
  const sums = vectors.map((u) => vectors.reduce((sum, v) => sum + Math.abs(u.dot(v)), 0));
  return [Math.min(...vectors.map((u, i) => 2 * u.dot(u) - sums[i])), Math.max(...sums)];
}

/** The product of the matrix whose columns are `u`, `v` and `w` with a vector. */
function combine(u: Vector, v: Vector, w: Vector, { x, y, z }: Vector, out: Vector): Vector {
  out.x = u.x * x + v.x * y + w.x * z;
  out.y = u.y * x + v.y * y + w.y * z;
  out.z = u.z * x + v.z * y + w.z * z;
  return out;
}

/** The same for the matrix whose rows they are. */
function project(u: Vector, v: Vector, w: Vector, { x, y, z }: Vector, out: Vector): Vector {
  out.x = u.x * x + u.y * y + u.z * z;
  out.y = v.x * x + v.y * y + v.z * z;
  out.z = w.x * x + w.y * y + w.z * z;
  return out;
}
