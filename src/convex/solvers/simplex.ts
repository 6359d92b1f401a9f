import type { Cso } from './cso.ts';

/** A barycentric weight this little below zero is rounding: the point is on the triangle's edge, not past it. */
const WEIGHT_SLACK = 1e-14;

const enum Edge {
  AB = 1,
  AC = 2,
  BC = 4,
  All = 7,
}

/**
 * Up to four points of the CSO, and the place on their hull that is nearest the origin. Points that are not needed to
 * reach that place are dropped. Each change aims the CSO's `direction` from that place at the origin.
 *
 * The direction comes from an edge's perpendicular or a triangle's normal, never from the nearest point itself: near
 * contact, that point is mostly rounding.
 */
export class Simplex {
  count = 0;
  /** Offsets of the points. A triangle is wound anticlockwise as seen from the origin. */
  first = 0;
  second = 0;
  third = 0;
  fourth = 0;
  /** Barycentric weights of the nearest place; the first point has the rest. */
  secondWeight = Number.NaN;
  thirdWeight = Number.NaN;
  /** From the origin; infinite while the simplex is empty. */
  distance = Number.NaN;
  private distanceSquared = Number.NaN;

  constructor(private readonly cso: Cso) {}

  readonly clear = (): void => {
    this.count = 0;
    this.distance = Number.POSITIVE_INFINITY;
  };

  /** Adds a point that was found along the current direction. The new nearest place must involve it. */
  readonly add = (point: number): void => {
    const { count, first, second } = this;
    this.distanceSquared = Number.POSITIVE_INFINITY;
    if (count === 0) this.tryVertex(point);
    else if (count === 1) this.tryEdge(first, point);
    else if (count === 2) this.tryTriangle(first, second, point, false);
    else this.tryTetrahedron(point);
    this.finish();
  };

  /** Starts afresh from any one, two or three points. */
  readonly reset = (count: number, a: number, b: number, c: number): void => {
    this.distanceSquared = Number.POSITIVE_INFINITY;
    if (count === 1) this.tryVertex(a);
    else if (count === 2) this.tryEdge(a, b);
    else this.tryTriangle(a, b, c, false);
    this.finish();
  };

  /** Whether the origin is within `touchBelow`, or lies between the nearest place and the CSO's inner ball. */
  readonly isTouching = (): boolean => {
    const { direction, inner, innerTangent, touchBelow } = this.cso;
    if (this.distance <= touchBelow) return true;
    return direction.x * inner.x + direction.y * inner.y + direction.z * inner.z > innerTangent && this.count > 0;
  };

  /** Sets the CSO's witness to the point of A that goes with the nearest place. Not for a tetrahedron. */
  readonly writeWitness = (): void => {
    const { first, second, third, secondWeight, thirdWeight } = this;
    const { onA, witness } = this.cso;
    const x = onA[first];
    const y = onA[first + 1];
    const z = onA[first + 2];
    witness.x = x + secondWeight * (onA[second] - x) + thirdWeight * (onA[third] - x);
    witness.y = y + secondWeight * (onA[second + 1] - y) + thirdWeight * (onA[third + 1] - y);
    witness.z = z + secondWeight * (onA[second + 2] - z) + thirdWeight * (onA[third + 2] - z);
  };

  private readonly finish = (): void => {
    this.distance = Math.sqrt(this.distanceSquared);
    const { direction } = this.cso;
    if (!direction.normalize()) direction.set(1, 0, 0);
  };

  private readonly tryVertex = (a: number): void => {
    const { points, direction } = this.cso;
    const x = points[a];
    const y = points[a + 1];
    const z = points[a + 2];
    const squared = x * x + y * y + z * z;
    if (squared >= this.distanceSquared) return;
    this.distanceSquared = squared;
    this.count = 1;
    this.first = this.second = this.third = a;
    this.secondWeight = this.thirdWeight = 0;
    direction.x = -x;
    direction.y = -y;
    direction.z = -z;
  };

  private readonly tryEdge = (a: number, b: number): void => {
    const { points, direction } = this.cso;
    const ax = points[a];
    const ay = points[a + 1];
    const az = points[a + 2];
    const ex = points[b] - ax;
    const ey = points[b + 1] - ay;
    const ez = points[b + 2] - az;
    const edgeSquared = ex * ex + ey * ey + ez * ez;
    const toOrigin = -(ax * ex + ay * ey + az * ez);
    if (toOrigin <= 0 || toOrigin >= edgeSquared) {
      this.tryVertex(toOrigin <= 0 ? a : b);
      return;
    }
    const inverse = 1 / edgeSquared;
    const along = toOrigin * inverse;
    const footX = ax + along * ex;
    const footY = ay + along * ey;
    const footZ = az + along * ez;
    const squared = footX * footX + footY * footY + footZ * footZ;
    if (squared >= this.distanceSquared) return;
    this.distanceSquared = squared;
    this.count = 2;
    this.first = this.third = a;
    this.second = b;
    this.secondWeight = along;
    this.thirdWeight = 0;
    // Rounding leaves a short foot leaning along the edge; a second projection stands it upright.
    const lean = (footX * ex + footY * ey + footZ * ez) * inverse;
    direction.x = lean * ex - footX;
    direction.y = lean * ey - footY;
    direction.z = lean * ez - footZ;
  };

  /**
   * Works in the right-angled frame of the edge AB and C's rise above it, which stays accurate for slivers. With
   * `frontOnly`, an origin behind the triangle is ignored.
   */
  private readonly tryTriangle = (a: number, b: number, c: number, frontOnly: boolean): void => {
    const { points, direction } = this.cso;
    const ax = points[a];
    const ay = points[a + 1];
    const az = points[a + 2];
    const ex = points[b] - ax;
    const ey = points[b + 1] - ay;
    const ez = points[b + 2] - az;
    const cx = points[c] - ax;
    const cy = points[c + 1] - ay;
    const cz = points[c + 2] - az;
    const edgeSquared = ex * ex + ey * ey + ez * ez;
    const inverse = 1 / edgeSquared;
    const cAlong = (cx * ex + cy * ey + cz * ez) * inverse;
    const riseX = cx - cAlong * ex;
    const riseY = cy - cAlong * ey;
    const riseZ = cz - cAlong * ez;
    const originAlong = -(ax * ex + ay * ey + az * ez) * inverse;
    const footX = ax + originAlong * ex;
    const footY = ay + originAlong * ey;
    const footZ = az + originAlong * ez;
    const riseSquared = riseX * riseX + riseY * riseY + riseZ * riseZ;
    const weightC = -(footX * riseX + footY * riseY + footZ * riseZ) / riseSquared;
    const weightB = originAlong - weightC * cAlong;
    const nx = ey * riseZ - ez * riseY;
    const ny = ez * riseX - ex * riseZ;
    const nz = ex * riseY - ey * riseX;
    const normalSquared = nx * nx + ny * ny + nz * nz;
    const height = -(nx * footX + ny * footY + nz * footZ);

    // A rise that is not at right angles to the edge is only rounding: the three points are in line.
    let past: number = Edge.All;
    if (normalSquared > 0.5 * edgeSquared * riseSquared) {
      if (height < 0 && frontOnly) return;
      past = Edge.AB * +(weightC < -WEIGHT_SLACK) + Edge.AC * +(weightB < -WEIGHT_SLACK);
      past += Edge.BC * +(weightB + weightC > 1 + WEIGHT_SLACK);
    }
    if (past !== 0) {
      this.tryEdges(past, a, b, c);
      return;
    }

    this.distanceSquared = (height / normalSquared) * height;
    this.count = 3;
    this.first = a;
    if (height >= 0) {
      this.second = b;
      this.third = c;
      this.secondWeight = weightB;
      this.thirdWeight = weightC;
      direction.x = nx;
      direction.y = ny;
      direction.z = nz;
    } else {
      this.second = c;
      this.third = b;
      this.secondWeight = weightC;
      this.thirdWeight = weightB;
      direction.x = -nx;
      direction.y = -ny;
      direction.z = -nz;
    }
  };

  private readonly tryEdges = (edges: Edge, a: number, b: number, c: number): void => {
    if (edges & Edge.BC) this.tryEdge(b, c);
    if (edges & Edge.AC) this.tryEdge(a, c);
    if (edges & Edge.AB) this.tryEdge(a, b);
  };

  /** The apex is on the origin's side of ABC, so the origin is either in front of a side or enclosed. */
  private readonly tryTetrahedron = (apex: number): void => {
    const { first, second, third } = this;
    const { points, direction } = this.cso;
    // The line from the old nearest place through the origin meets one side, which usually holds the new place.
    const { x, y, z } = direction;
    const acrossX = y * points[apex + 2] - z * points[apex + 1];
    const acrossY = z * points[apex] - x * points[apex + 2];
    const acrossZ = x * points[apex + 1] - y * points[apex];
    const pastFirst = acrossX * points[first] + acrossY * points[first + 1] + acrossZ * points[first + 2] > 0;
    const pastSecond = acrossX * points[second] + acrossY * points[second + 1] + acrossZ * points[second + 2] > 0;
    const pastThird = acrossX * points[third] + acrossY * points[third + 1] + acrossZ * points[third + 2] > 0;
    let a = pastFirst && !pastSecond ? first : pastSecond && !pastThird ? second : third;
    this.count = 4;
    for (let sides = 3; sides > 0; sides--) {
      const b = a === first ? second : a === second ? third : first;
      this.tryTriangle(a, b, apex, true);
      if (this.count === 3) return;
      a = b;
    }
    if (this.count < 4) return;
    this.distanceSquared = 0;
    this.fourth = apex;
  };
}
