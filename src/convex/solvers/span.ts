import { Vector } from '../../math/vector.ts';

/** The stretch of a line that is inside a convex shape, cut down by one bounding surface after another. */
export class Span {
  readonly origin = new Vector();
  readonly direction = new Vector();
  /** Distances along the line. The span is empty when `enter` exceeds `exit`. */
  enter = Number.NaN;
  exit = Number.NaN;
  /** The outward normal where the line enters, of any length. */
  readonly normal = new Vector();

  /** The coefficients that `clipToQuadric` reads. */
  square = Number.NaN;
  halfLinear = Number.NaN;
  constantTerm = Number.NaN;

  open(): void {
    this.enter = Number.NEGATIVE_INFINITY;
    this.exit = Number.POSITIVE_INFINITY;
  }

  empty(): void {
    this.exit = Number.NEGATIVE_INFINITY;
    this.enter = Number.POSITIVE_INFINITY;
  }

  /** Keeps what is within `half` of the origin along one axis. */
  clipToSlab(axis: number, half: Vector): void {
    const { origin, direction, normal } = this;
    const start = axis === 0 ? origin.x : axis === 1 ? origin.y : origin.z;
    const speed = axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z;
    const reach = axis === 0 ? half.x : axis === 1 ? half.y : half.z;
    if (speed === 0) {
      if (Math.abs(start) > reach) this.empty();
      return;
    }
    const side = speed > 0 ? -1 : 1;
    const enter = (side * reach - start) / speed;
    this.exit = Math.min(this.exit, (-side * reach - start) / speed);
    if (enter <= this.enter) return;
    this.enter = enter;
    normal.set(axis === 0 ? side : 0, axis === 1 ? side : 0, axis === 2 ? side : 0);
  }

  /**
   * Keeps where `square * t² + 2 * halfLinear * t + constantTerm` is at most zero. A double cone holds two such
   * stretches, and then `later` chooses. Returns whether the line now enters through this surface.
   */
  clipToQuadric(later: boolean): boolean {
    const { square, halfLinear, constantTerm } = this;
    const discriminant = halfLinear * halfLinear - square * constantTerm;
    // A steep line always meets a double cone; through the apex, rounding may hide that.
    if ((discriminant < 0 && square >= 0) || (square === 0 && halfLinear === 0)) {
      if (constantTerm > 0) this.empty();
      return false;
    }
    // This pairing of the roots never subtracts nearly equal numbers, and holds when the square term vanishes.
    const root = Math.sqrt(Math.max(discriminant, 0));
    const sum = halfLinear > 0 ? -halfLinear - root : root - halfLinear;
    const one = sum / square;
    const other = discriminant > 0 ? constantTerm / sum : one;
    let enter = Math.min(one, other);
    let exit = Math.max(one, other);
    if (square < 0) {
      const firstExit = enter;
      enter = later ? exit : Number.NEGATIVE_INFINITY;
      exit = later ? Number.POSITIVE_INFINITY : firstExit;
    }
    this.exit = Math.min(this.exit, exit);
    if (enter <= this.enter) return false;
    this.enter = enter;
    return true;
  }

  /** Writes the point where the line enters. */
  entryPoint(out: Vector): Vector {
    const { origin, direction, enter } = this;
    out.x = origin.x + enter * direction.x;
    out.y = origin.y + enter * direction.y;
    out.z = origin.z + enter * direction.z;
    return out;
  }
}
