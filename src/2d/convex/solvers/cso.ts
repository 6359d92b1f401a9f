// The configuration space object of two cores: their Minkowski difference A - B, in A's frame. The gap between the
// cores along a unit direction n is minus the CSO's support along n, and their signed distance is the largest gap.
import { Scratch } from '../../../core/context.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { type Core, Field, pseudoAngle } from '../core.ts';
import type { Method, QueryResult } from '../result.ts';
import { CURVE_TOLERANCE, POLYGON_TOLERANCE, SUPPORT_ROUND_OFF } from './tolerances.ts';

/** A point of the CSO, and the point of A that it came from. */
export class Vertex {
  x = Number.NaN;
  y = Number.NaN;
  onAX = Number.NaN;
  onAY = Number.NaN;

  copy(v: Vertex): this {
    this.x = v.x;
    this.y = v.y;
    this.onAX = v.onAX;
    this.onAY = v.onAY;
    return this;
  }
}

/** Is told of each probe: the point found, and the solver's figure at the time, as points or pairs of edge ends. */
export type Observer = (solver: Method, found: Vertex, figure: Vertex[]) => void;

/** A pair under study, and what is known about it so far. Its distances are between the cores. */
export class Cso {
  a = null as unknown as Core;
  b = null as unknown as Core;
  /** B's frame, seen from A. */
  readonly relative = new Transform();
  /** Both radii. */
  radius = Number.NaN;
  roundOff = Number.NaN;
  tolerance = Number.NaN;
  /** The unit direction to probe next; at the end, the normal. */
  readonly direction = new Vector();
  /** The gap along the direction last probed. */
  gap = Number.NaN;
  /** Bounds on the signed distance. At the end `upper` is the answer. */
  lower = Number.NaN;
  upper = Number.NaN;
  /** A search may stop once `lower` exceeds this, */
  far = Number.NaN;
  /** or once `upper` is below this. */
  near = Number.NaN;
  /** The point of A's core at which `upper` is reached. */
  readonly witness = new Vector();
  observer: Observer | null = null;
  private readonly turned = new Vector();
  private readonly found = new Vector();

  /** Takes a new pair, to be solved in full at the default tolerance. */
  set(a: Core, transformA: Transform, b: Core, transformB: Transform): this {
    this.a = a;
    this.b = b;
    const { x, y } = this.relative.setRelative(transformA, transformB).origin;
    const ofA = a.data;
    const ofB = b.data;
    this.radius = ofA[Field.Radius] + ofB[Field.Radius];
    this.roundOff = SUPPORT_ROUND_OFF * (ofA[Field.Reach] + ofB[Field.Reach] + this.radius + Math.abs(x) + Math.abs(y));
    const curvedA = ofA[Field.CurvedSize];
    const curvedB = ofB[Field.CurvedSize];
    const share =
      curvedA + curvedB > 0
        ? CURVE_TOLERANCE * Math.min(curvedA || curvedB, curvedB || curvedA)
        : POLYGON_TOLERANCE * (ofA[Field.Size] + ofB[Field.Size]);
    this.tolerance = share + this.roundOff;
    this.far = Number.POSITIVE_INFINITY;
    this.near = Number.NEGATIVE_INFINITY;
    this.forget();
    return this;
  }

  forget(): void {
    this.lower = Number.NEGATIVE_INFINITY;
    this.upper = Number.POSITIVE_INFINITY;
  }

  /** Points `direction` from A's centre to B's, and returns how far apart they are. */
  aimAtCenter(): number {
    const { cos, sin, origin } = this.relative;
    const ofA = this.a.data;
    const ofB = this.b.data;
    const x = origin.x + cos * ofB[Field.CenterX] - sin * ofB[Field.CenterY] - ofA[Field.CenterX];
    const y = origin.y + sin * ofB[Field.CenterX] + cos * ofB[Field.CenterY] - ofA[Field.CenterY];
    const length = Math.sqrt(x * x + y * y);
    // Below this the squares have lost digits to underflow.
    if (length > 1e-150) this.direction.set(x / length, y / length);
    else this.direction.aim(x, y);
    return length;
  }

  /** Finds the farthest point along `direction`. Each probe proves a lower bound. */
  probe(out: Vertex): void {
    const { a, b, direction, relative } = this;
    const { cos, sin } = relative;
    const backX = -cos * direction.x - sin * direction.y;
    const backY = sin * direction.x - cos * direction.y;
    if (a.curve === null) {
      const corner = a.cornersAt + 2 * a.farthest(pseudoAngle(direction.x, direction.y));
      out.onAX = a.data[corner];
      out.onAY = a.data[corner + 1];
    } else {
      a.curve(direction, this.found);
      out.onAX = this.found.x;
      out.onAY = this.found.y;
    }
    let x: number;
    let y: number;
    if (b.curve === null) {
      const corner = b.cornersAt + 2 * b.farthest(pseudoAngle(backX, backY));
      x = b.data[corner];
      y = b.data[corner + 1];
    } else {
      b.curve(this.turned.set(backX, backY), this.found);
      x = this.found.x;
      y = this.found.y;
    }
    out.x = out.onAX - relative.origin.x - (cos * x - sin * y);
    out.y = out.onAY - relative.origin.y - (sin * x + cos * y);
    this.gap = -(out.x * direction.x + out.y * direction.y);
    if (this.gap > this.lower) this.lower = this.gap;
  }

  /** Takes the witness from the point of the segment `pq` that is nearest the origin. */
  witnessOn(p: Vertex, q: Vertex): void {
    const x = q.x - p.x;
    const y = q.y - p.y;
    const along = -(p.x * x + p.y * y);
    const share = along > 0 ? Math.min(1, along / (x * x + y * y)) : 0;
    this.witness.x = p.onAX + share * (q.onAX - p.onAX);
    this.witness.y = p.onAY + share * (q.onAY - p.onAY);
  }

  /** Writes the answer, radii included, in the space that A's frame is given in. */
  report({ cos, sin, origin }: Transform, out: QueryResult): void {
    const { direction, witness } = this;
    const distance = this.upper - this.radius;
    const normalX = cos * direction.x - sin * direction.y;
    const normalY = sin * direction.x + cos * direction.y;
    const x = cos * witness.x - sin * witness.y + this.a.radius * normalX;
    const y = sin * witness.x + cos * witness.y + this.a.radius * normalY;
    out.distance = distance;
    out.error = Math.max(0, this.upper - this.lower);
    out.normal.set(normalX, normalY);
    out.pointA.set(origin.x + x, origin.y + y);
    out.pointB.set(origin.x + (x + distance * normalX), origin.y + (y + distance * normalY));
  }
}

export const csos = /* @__PURE__ */ new Scratch(() => new Cso());
