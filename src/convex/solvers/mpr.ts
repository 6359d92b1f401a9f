// Minkowski portal refinement: follow the ray from a point inside the CSO, through the origin, out to the boundary.
import { triangleNormal } from '../../math/plane.ts';
import { Vector } from '../../math/vector.ts';
import { type Cso, Solver } from './cso.ts';
import { CURVED_TOLERANCE, MOST_MPR_STEPS } from './tolerances.ts';

export const enum Passage {
  Apart,
  /** The origin is proved inside. The CSO holds the portal's normal, the overlap along it, and a witness. */
  Inside,
  /** The portal collapsed, or the origin is too near it to tell. */
  Undecided,
}

export class Mpr {
  /** Offsets of the portal's corners, anticlockwise about the ray; `count` of them are known. */
  first = 0;
  second = 0;
  third = 0;
  count = 0;
  /** How much the cores are grown: by the radii and any margin. */
  growth = Number.NaN;

  private readonly interior = new Vector();
  private readonly ray = new Vector();
  private readonly spoke = new Vector();
  private readonly crossed = new Vector();
  /** The last result of `measureTurn`. */
  private turn = Number.NaN;

  constructor(private readonly cso: Cso) {}

  /** With `toBoundary` it goes on after the origin is known to be inside, until the portal lies on the boundary. */
  run(toBoundary: boolean): Passage {
    const { cso, interior, ray, crossed } = this;
    cso.solver = Solver.Mpr;
    cso.aimAtCenters();
    ray.copy(cso.direction);
    interior.negate(cso.centerOffset(interior));
    this.count = 0;
    this.first = this.second = this.third = this.probe();
    if (cso.gap > cso.apartAbove) return Passage.Apart;
    this.count = 1;

    crossed.cross(ray, this.spokeTo(this.first));
    // The first point is on the ray itself, as it always is for two balls.
    if (Math.abs(crossed.x) + Math.abs(crossed.y) + Math.abs(crossed.z) <= cso.roundOff) return this.conclude();
    cso.direction.copy(crossed).normalize();
    this.second = this.probe();
    this.count = 2;
    if (this.discover()) return this.refine(toBoundary);
    return cso.lower > cso.apartAbove ? Passage.Apart : Passage.Undecided;
  }

  /** Finds three points that the ray passes between. */
  private discover(): boolean {
    const { cso, crossed } = this;
    for (let step = 0; step < MOST_MPR_STEPS && cso.gap <= cso.apartAbove; step++) {
      this.measureTurn(this.first, this.second);
      if (!crossed.normalize()) return false;
      cso.direction.copy(crossed);
      this.third = this.probe();
      if (this.turnsBack(this.third, this.first)) this.second = this.third;
      else if (this.turnsBack(this.second, this.third)) this.first = this.third;
      else return cso.gap <= cso.apartAbove;
    }
    return false;
  }

  /** Pushes the portal outward, each time keeping the third of it that the ray passes through. */
  private refine(toBoundary: boolean): Passage {
    const { cso } = this;
    const { points, direction } = cso;
    const tolerance = cso.tolerance + CURVED_TOLERANCE * this.growth;
    this.count = 3;
    for (let step = 1; ; step++) {
      const { first, second, third } = this;
      if (!triangleNormal(points, first, second, third, direction)) return Passage.Undecided;
      const height = direction.x * points[first] + direction.y * points[first + 1] + direction.z * points[first + 2];
      if (height >= 0 && !toBoundary) return this.conclude();
      const apex = this.probe();
      if (cso.gap > cso.apartAbove) return Passage.Apart;
      const onBoundary = this.growth - cso.gap - height <= tolerance;
      if ((onBoundary && (height >= 0 || this.growth === 0)) || step === MOST_MPR_STEPS) return this.conclude();

      if (this.turnsBack(apex, first)) {
        if (this.turnsBack(apex, third)) this.first = apex;
        else this.second = apex;
      } else if (this.turnsBack(apex, second)) this.third = apex;
      else this.first = apex;
    }
  }

  /** Finds where the ray meets the portal, and checks that the origin lies on the way there. */
  private conclude(): Passage {
    const { cso, first, second, third, spoke: exit, crossed, ray } = this;
    let weightA = 1;
    let weightB = 0;
    let weightC = 0;
    if (this.count === 3) {
      this.measureTurn(second, third);
      weightA = Math.max(this.turn, 0);
      this.measureTurn(third, first);
      weightB = Math.max(this.turn, 0);
      this.measureTurn(first, second);
      weightC = Math.max(this.turn, 0);
    }
    const sum = weightA + weightB + weightC;
    for (let pass = 0; pass < 2; pass++) {
      const points = pass === 0 ? cso.points : cso.onA;
      const out = pass === 0 ? exit : cso.witness;
      out.x = (weightA * points[first] + weightB * points[second] + weightC * points[third]) / sum;
      out.y = (weightA * points[first + 1] + weightB * points[second + 1] + weightC * points[third + 1]) / sum;
      out.z = (weightA * points[first + 2] + weightB * points[second + 2] + weightC * points[third + 2]) / sum;
    }
    crossed.cross(ray, exit);
    const offRay = Math.abs(crossed.x) + Math.abs(crossed.y) + Math.abs(crossed.z);
    if (!(offRay <= cso.tolerance) || exit.x * ray.x + exit.y * ray.y + exit.z * ray.z < 0) return Passage.Undecided;
    cso.normal.copy(cso.direction);
    cso.estimate = cso.gap;
    cso.upper = this.growth + offRay;
    return Passage.Inside;
  }

  /** Probes the grown CSO, and keeps the point. */
  private probe(): number {
    const { cso, growth } = this;
    const { points, direction, next } = cso;
    cso.probe();
    points[next] += growth * direction.x;
    points[next + 1] += growth * direction.y;
    points[next + 2] += growth * direction.z;
    return cso.keep();
  }

  private spokeTo(point: number): Vector {
    return this.spoke.subtract(this.spoke.load(this.cso.points, point), this.interior);
  }

  /** Sets `crossed` to the normal of two spokes, and `turn` to its part along the ray. */
  private measureTurn(from: number, to: number): void {
    const { crossed, ray } = this;
    crossed.copy(this.spokeTo(from));
    crossed.cross(crossed, this.spokeTo(to));
    this.turn = crossed.x * ray.x + crossed.y * ray.y + crossed.z * ray.z;
  }

  /** Whether the way from one point to another goes clockwise about the ray. */
  private turnsBack(from: number, to: number): boolean {
    this.measureTurn(from, to);
    return this.turn < 0;
  }
}
