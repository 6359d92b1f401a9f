// GJK in the plane. The simplex is a point, or an edge `pq` that has the origin on its right and above its inside.
import { type Cso, Vertex } from './cso.ts';
import { MOST_PROBES } from './tolerances.ts';

export class Gjk {
  /** After an overlap: 1 or 2 points that touch the origin, or a triangle, anticlockwise, that holds it. */
  readonly simplex = [new Vertex(), new Vertex(), new Vertex()];
  count = 0;

  /**
   * Starts along the CSO's direction. Returns true when the bounds have met or passed `near` or `far`, and false when
   * the cores overlap or are within rounding of it.
   */
  run(cso: Cso): boolean {
    const p = this.simplex[0];
    const q = this.simplex[1];
    const found = this.simplex[2];
    cso.probe(p);
    cso.observer?.('gjk', p, []);
    if (cso.lower > cso.far) return true;
    this.keepPoint(cso, p);
    for (let probes = 1; probes < MOST_PROBES; probes++) {
      if (cso.upper <= cso.roundOff) return false;
      if (cso.upper < cso.near) return true;
      cso.probe(found);
      cso.observer?.('gjk', found, this.simplex.slice(0, this.count));
      if (cso.lower > cso.far) return true;
      if (cso.upper - cso.gap <= cso.tolerance) break;
      if (!this.advance(cso)) return false;
    }
    cso.witnessOn(p, this.count === 2 ? q : p);
    return true;
  }

  /** Shrinks the simplex and the new point to the part nearest the origin. Returns false if they hold the origin. */
  private advance(cso: Cso): boolean {
    const p = this.simplex[0];
    const q = this.simplex[1];
    const found = this.simplex[2];
    // Of the two new edges, the nearer is the one that passes under the origin, seen along the last direction.
    const pastOrigin = cso.direction.x * found.y - cso.direction.y * found.x > 0;
    const kept = this.count === 1 || pastOrigin ? p : q;
    const from = pastOrigin ? kept : found;
    const to = pastOrigin ? found : kept;
    const x = to.x - from.x;
    const y = to.y - from.y;
    const side = x * from.y - y * from.x;
    if (side < 0 && this.count === 2 && cso.gap <= 0) {
      this.enclose(cso);
      return false;
    }
    if (pastOrigin ? to.x * x + to.y * y <= 0 : from.x * x + from.y * y >= 0) {
      this.keepPoint(cso, found);
      return true;
    }
    // The edge's own normal is exact to rounding; the way to the nearest point is mostly round-off when that point is close.
    const inverse = 1 / Math.sqrt(x * x + y * y);
    cso.direction.x = y * inverse;
    cso.direction.y = -x * inverse;
    cso.upper = side * inverse;
    if (this.count === 1 && !pastOrigin) q.copy(p);
    (pastOrigin ? q : p).copy(found);
    this.count = 2;
    return true;
  }

  private keepPoint(cso: Cso, point: Vertex): void {
    const { x, y } = this.simplex[0].copy(point);
    this.count = 1;
    cso.upper = Math.sqrt(x * x + y * y);
    if (cso.upper <= cso.roundOff) return;
    cso.direction.x = -x / cso.upper;
    cso.direction.y = -y / cso.upper;
  }

  private enclose(cso: Cso): void {
    const q = this.simplex[1];
    this.simplex[1] = this.simplex[2];
    this.simplex[2] = q;
    this.count = 3;
    cso.upper = 0;
  }
}
