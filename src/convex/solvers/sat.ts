// The separating axis test. Every face of two polytopes' CSO comes from a face of one or from an edge of each, so
// those few axes settle contact and depth.
import { Vector } from '../../math/vector.ts';
import { type Features, featuresOf } from '../features.ts';
import { type Cso, Solver } from './cso.ts';

/** Which ways along an axis an edge is its shape's farthest part. */
const enum Faces {
  Forward = 1,
  Backward = 2,
}

export class Sat {
  /** B's corners in A's frame. */
  private placedB = new Float64Array(0);
  private readonly edge = new Vector();
  private readonly other = new Vector();
  private readonly corner = new Vector();

  constructor(private readonly cso: Cso) {}

  /** Leaves the signed distance as the CSO's lower bound, or stops early once that is above `apartAbove`. */
  run(): void {
    const { cso } = this;
    const a = featuresOf(cso.a);
    const b = featuresOf(cso.b);
    cso.solver = Solver.Sat;
    this.tryFaces(a, false);
    this.tryFaces(b, true);
    if (this.isApart) return;
    this.place(b);
    this.tryEdgePairs(a, b);
    // A flat or sharp CSO can be far from the origin while all its planes pass near it. The axes between corners
    // and edges find that room; for flat shapes they are the edge normals in the plane.
    if (cso.lower < -cso.tolerance) return;
    this.tryCornerEdgePairs(a.vertices, a.edges, this.placedB, b.vertices.length, Faces.Forward);
    this.tryCornerEdgePairs(this.placedB, b.edges, a.vertices, a.vertices.length, Faces.Backward);
    this.tryCornerPairs(a, b);
  }

  private get isApart(): boolean {
    return this.cso.lower > this.cso.apartAbove;
  }

  private tryFaces({ normals, span }: Features, isB: boolean): void {
    const { cso, edge } = this;
    const { direction, transform } = cso;
    for (let face = 0; face < normals.length && !this.isApart; face += 3) {
      direction.load(normals, face);
      if (isB) direction.negate(transform.rotate(direction, direction));
      if (direction.normalize()) cso.probe();
    }
    // A point or needle has no face that rounding leaves a normal, but any axis across it serves as one.
    direction.perpendicular(isB ? transform.rotate(span, edge) : span);
    this.tryWays(Faces.Forward | Faces.Backward);
  }

  private place({ vertices }: Features): void {
    const { corner, cso } = this;
    if (this.placedB.length < vertices.length) this.placedB = new Float64Array(vertices.length);
    for (let i = 0; i < vertices.length; i += 3)
      cso.transform.transformPoint(corner.load(vertices, i), corner).store(this.placedB, i);
  }

  private tryEdgePairs(a: Features, b: Features): void {
    const { cso, edge, other, placedB } = this;
    const { direction } = cso;
    for (let i = 0; i < a.edges.length && !this.isApart; i += 4) {
      this.edgeVector(a.vertices, a.edges, i, edge).normalize();
      for (let j = 0; j < b.edges.length; j += 4) {
        direction.cross(edge, this.edgeVector(placedB, b.edges, j, other));
        // For nearly parallel edges the product is mostly rounding; crossing twice more stands it upright on both.
        if (!direction.cross(edge, direction.cross(direction, edge)).normalize()) continue;
        const waysA = this.waysFaced(a.vertices, a.edges, i);
        if (waysA === 0) continue;
        const waysB = this.waysFaced(placedB, b.edges, j);
        this.tryWays(waysA & ((waysB >> 1) | (waysB << 1)));
      }
    }
  }

  /** `way` is Forward when the edges are A's, since an axis points from A to B. */
  private tryCornerEdgePairs(
    vertices: Float64Array,
    edges: Int32Array,
    corners: Float64Array,
    end: number,
    way: Faces,
  ): void {
    const { cso, edge, other, corner } = this;
    const { direction } = cso;
    for (let i = 0; i < edges.length && !this.isApart; i += 4) {
      this.edgeVector(vertices, edges, i, edge).normalize();
      for (let j = 0; j < end; j += 3) {
        other.subtract(other.load(corners, j), corner.load(vertices, edges[i]));
        if (!direction.cross(direction.cross(edge, other), edge).normalize()) continue;
        if (this.waysFaced(vertices, edges, i) & Faces.Forward) this.tryWays(way);
      }
    }
  }

  private tryCornerPairs(a: Features, b: Features): void {
    const { cso, corner, placedB } = this;
    const { direction } = cso;
    for (let i = 0; i < a.vertices.length && !this.isApart; i += 3) {
      corner.load(a.vertices, i);
      for (let j = 0; j < b.vertices.length; j += 3) {
        if (direction.subtract(direction.load(placedB, j), corner).normalize()) cso.probe();
      }
    }
  }

  private edgeVector(vertices: Float64Array, edges: Int32Array, edge: number, out: Vector): Vector {
    return out.subtract(out.load(vertices, edges[edge + 1]), this.corner.load(vertices, edges[edge]));
  }

  /** An edge is farthest along an axis when neither neighbouring face rises above it. In doubt, it counts as so. */
  private waysFaced(vertices: Float64Array, edges: Int32Array, edge: number): number {
    const { direction, tolerance } = this.cso;
    const from = edges[edge];
    let ways = Faces.Forward | Faces.Backward;
    for (let side = 2; side < 4; side++) {
      const wing = edges[edge + side];
      const rise =
        direction.x * (vertices[wing] - vertices[from]) +
        direction.y * (vertices[wing + 1] - vertices[from + 1]) +
        direction.z * (vertices[wing + 2] - vertices[from + 2]);
      if (rise > tolerance) ways &= ~Faces.Forward;
      if (rise < -tolerance) ways &= ~Faces.Backward;
    }
    return ways;
  }

  private tryWays(ways: number): void {
    const { cso } = this;
    if (ways & Faces.Forward) cso.probe();
    if (!(ways & Faces.Backward)) return;
    cso.direction.negate(cso.direction);
    cso.probe();
  }
}
