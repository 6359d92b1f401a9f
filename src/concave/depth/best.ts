import { Vector } from '../../math/vector.ts';
import { Side } from './side.ts';
import { Sample } from './sighting.ts';

/** Depth is found to this part of itself. */
const ACCURACY = 0.05;
/** The level moves up once the best depth has used this part of the room below it: proofs need some to close. */
const CROWDED = 0.3;
const MOST_STEPS = 64;
const MOST_FAILURES = 6;
const MOST_SETTLING_STEPS = 10;

/** The deepest point so far of two bodies, and the level that the search must show no point exceeds. */
export class Best {
  /** Samples outside the first side are moved onto it, so that is the thinner one. */
  readonly first = new Side();
  readonly second = new Side();
  sample = new Sample();
  level = Number.NaN;
  tolerance = Number.NaN;
  /** The smaller body's. */
  size = Number.NaN;
  /** A depth that was found elsewhere, below which the level need not lie. */
  rival = Number.NaN;
  private base = Number.NaN;
  private trial = new Sample();
  private readonly point = new Vector();
  private readonly uphill = new Vector();
  private readonly across = new Vector();
  private readonly step = new Vector();

  clear(): void {
    this.sample.depth = this.base = this.level = Number.NEGATIVE_INFINITY;
  }

  /** Samples a point, and keeps it if it is the deepest, or short of that by less than `slack`. */
  try(point: Vector, slack = 0): boolean {
    const { trial } = this;
    trial.take(this.first, this.second, point);
    if (!(trial.depth > this.sample.depth - slack)) return false;
    this.trial = this.sample;
    this.sample = trial;
    return true;
  }

  /** Takes note of a sample that was made elsewhere. */
  offer(sample: Sample): void {
    if (!(sample.depth > this.sample.depth && this.try(sample.point))) return;
    if (sample.depth > this.base + CROWDED * (this.level - this.base)) this.climb(Math.abs(sample.depth));
  }

  /** Goes uphill from the best point, with a first step of `length`, and then sets the level anew. */
  climb(length: number): void {
    const { uphill, across, step } = this;
    gradient(this.sample, this.first, uphill);
    across.copy(uphill);
    let stride = length;
    for (let steps = 0, failures = 0; steps < MOST_STEPS && failures < MOST_FAILURES; steps++) {
      // On a plateau, as between parallel faces, the gradient is only rounding.
      if (uphill.length() < Math.sqrt(Number.EPSILON)) break;
      step.scale(uphill, stride / uphill.length());
      const before = this.sample.depth;
      if (this.try(this.point.add(this.sample.point, step))) {
        // Gains far below the accuracy are kept, but do not earn more steps.
        if (this.sample.depth - before > 1e-3 * Math.abs(before)) failures = 0;
        else failures++;
        stride = Math.min(3 * stride, this.size);
        if (gradient(this.sample, this.first, uphill).dot(across) < 0) alongRidge(uphill, across, step);
      } else {
        failures++;
        stride /= 3;
        alongRidge(uphill, gradient(this.trial, this.first, across), step);
      }
    }
    this.base = this.sample.depth;
    this.level = Math.max(this.base + Math.max(this.tolerance, ACCURACY * this.base), this.rival);
  }

  /**
   * Among equally deep points, moves to one inside both bodies with their boundaries on opposite sides of it. At the
   * rim of a plateau the nearest boundary may be a side wall, which would give a normal across the overlap.
   */
  settle(noise: number): void {
    const { uphill, point } = this;
    for (let step = 0, share = 0.5; step < MOST_SETTLING_STEPS; step++) {
      const { second, depth } = this.sample;
      if (second.depth < -noise) point.copy(second.found.pointA);
      else if (gradient(this.sample, this.first, uphill).length() < ACCURACY) return;
      else point.addScaled(this.sample.point, uphill, share * depth);
      if (!this.try(point, noise)) share /= 3;
    }
  }
}

function gradient({ first, second }: Sample, side: Side, out: Vector): Vector {
  return out.negate(side.body.solid ? out.add(first.found.normal, second.found.normal) : second.found.normal);
}

/** Makes `uphill` the shortest mix of itself and the gradient from across a ridge: that rises on both sides. */
function alongRidge(uphill: Vector, across: Vector, spare: Vector): void {
  spare.subtract(across, uphill);
  const weight = -uphill.dot(spare) / spare.dot(spare);
  if (weight > 0) uphill.addScaled(uphill, spare, Math.min(weight, 1));
}
