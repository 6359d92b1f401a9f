import { type Triangle, unitInterval } from './triangle.ts';
import { Vector } from './vector.ts';

/** The nearest points of two triangles, with or without areas. They are a corner and a face, or on two edges. */
export class TrianglePair {
  /** The work stops early once the distance is known to exceed this. */
  cutoff = Number.NaN;
  /** 0 when they cross. After an early stop, only some number above `limit`. */
  distance = Number.NaN;
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  /** From A to B, not always of unit length; it may be zero when they touch. */
  readonly direction = new Vector();
  private readonly crossing = new Vector();

  /** Prepares the triangles itself. Returns whether they are within `limit`. */
  measure(a: Triangle, b: Triangle): boolean {
    if (!this.settleOnFace(a, b, this.pointA, this.pointB)) {
      if (this.settleOnFace(b, a, this.pointB, this.pointA)) this.direction.negate(this.direction);
      else this.settleOnEdges(a, b);
    }
    return this.distance <= this.cutoff;
  }

  /** Handles `other` being far from the plane of `face`, nearest to the face's inside, or through it. */
  private settleOnFace(face: Triangle, other: Triangle, onFace: Vector, onOther: Vector): boolean {
    face.prepare();
    if (!face.hasArea) return false;
    const heightA = face.height(other.a);
    const heightB = face.height(other.b);
    const heightC = face.height(other.c);
    const low = Math.min(heightA, heightB, heightC);
    const high = Math.max(heightA, heightB, heightC);
    if (low < 0 && high > 0) {
      const pierced =
        (heightA < 0 !== heightB < 0 && this.pierces(face, other.a, other.b)) ||
        (heightB < 0 !== heightC < 0 && this.pierces(face, other.b, other.c)) ||
        (heightC < 0 !== heightA < 0 && this.pierces(face, other.c, other.a));
      if (!pierced) return false;
      this.distance = 0;
      this.direction.copy(face.normal);
      onOther.copy(onFace.copy(this.crossing));
      return true;
    }
    const height = low >= 0 ? low : high;
    this.distance = Math.abs(height);
    if (this.distance > this.cutoff) return true;
    const corner = height === heightA ? other.a : height === heightB ? other.b : other.c;
    if (!face.covers(corner)) return false;
    this.direction.scale(face.normal, low >= 0 ? 1 : -1);
    onFace.addScaled(onOther.copy(corner), face.normal, -height);
    return true;
  }

  /** Whether an edge that crosses the plane of `face` does so within it. */
  private pierces(face: Triangle, from: Vector, to: Vector): boolean {
    const start = face.height(from);
    const t = start / (start - face.height(to));
    const { crossing } = this;
    crossing.x = from.x + t * (to.x - from.x);
    crossing.y = from.y + t * (to.y - from.y);
    crossing.z = from.z + t * (to.z - from.z);
    return face.covers(crossing);
  }

  private settleOnEdges({ corners: a }: Triangle, { corners: b }: Triangle): void {
    this.distance = Number.POSITIVE_INFINITY;
    for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
      if (
        this.tryEdges(a[i], a[j], a[k], b[0], b[1], b[2]) ||
        this.tryEdges(a[i], a[j], a[k], b[1], b[2], b[0]) ||
        this.tryEdges(a[i], a[j], a[k], b[2], b[0], b[1])
      ) {
        return;
      }
    }
  }

  /** Tries edges `p0 p1` and `q0 q1`. True if the triangles' third corners show that the rest need no trying. */
  private tryEdges(p0: Vector, p1: Vector, p2: Vector, q0: Vector, q1: Vector, q2: Vector): boolean {
    const ux = p1.x - p0.x;
    const uy = p1.y - p0.y;
    const uz = p1.z - p0.z;
    const vx = q1.x - q0.x;
    const vy = q1.y - q0.y;
    const vz = q1.z - q0.z;
    const wx = q0.x - p0.x;
    const wy = q0.y - p0.y;
    const wz = q0.z - p0.z;
    // Cross products keep their digits for nearly parallel edges, where the usual determinant cancels.
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const volume = (wy * vz - wz * vy) * nx + (wz * vx - wx * vz) * ny + (wx * vy - wy * vx) * nz;
    const uv = ux * vx + uy * vy + uz * vz;
    const first = unitInterval(volume / (nx * nx + ny * ny + nz * nz));
    const t = unitInterval((first * uv - (wx * vx + wy * vy + wz * vz)) / (vx * vx + vy * vy + vz * vz));
    const s = unitInterval((t * uv + wx * ux + wy * uy + wz * uz) / (ux * ux + uy * uy + uz * uz));
    const dx = wx + t * vx - s * ux;
    const dy = wy + t * vy - s * uy;
    const dz = wz + t * vz - s * uz;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= this.distance * this.distance) return false;

    const distance = Math.sqrt(squared);
    const { pointA, pointB } = this;
    this.distance = distance;
    this.direction.set(dx, dy, dz);
    pointA.set(p0.x + s * ux, p0.y + s * uy, p0.z + s * uz);
    pointB.set(pointA.x + dx, pointA.y + dy, pointA.z + dz);
    // How far each third corner reaches into the slab between the edges, times the slab's width.
    const reachA = Math.max(0, (p2.x - pointA.x) * dx + (p2.y - pointA.y) * dy + (p2.z - pointA.z) * dz);
    const reachB = Math.max(0, (pointB.x - q2.x) * dx + (pointB.y - q2.y) * dy + (pointB.z - q2.z) * dz);
    return reachA + reachB === 0 || squared - reachA - reachB > this.cutoff * distance;
  }
}
