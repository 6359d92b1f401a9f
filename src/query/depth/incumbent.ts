import { Vector } from '../../math/vector.ts';
import { DepthSample, Sampler } from './sample.ts';

/** Depth is found to this part of itself. Centering may add a little, and 5% is promised. */
const ACCURACY = 0.048;
/** Points whose depths differ by this part are equally deep, for the sake of a good normal. */
const PLATEAU = 2e-4;
/** Of the best depth, or of the size while there is none: how well a sample has to be taken. */
const SAMPLE_ACCURACY = 0.002;
/** The threshold moves up once the best depth has used this part of the room below it: proofs need some to close. */
const CROWDED = 0.3;
const MOST_STEPS = 64;
const MOST_FAILURES = 6;
const MOST_CENTERING_STEPS = 10;

/** The deepest point so far of two geometries, which subgradient ascent improves, and the threshold that it sets. */
export class Incumbent {
  /** Samples outside the first are moved onto it, so that is the thinner one. */
  readonly first = new Sampler();
  readonly second = new Sampler();
  /** The smaller geometry's. */
  size = Number.NaN;
  tolerance = Number.NaN;
  /** A depth that was found elsewhere. Nothing shallower matters. */
  toBeat = Number.NaN;
  /** The search must tell which side of this the depth is on. */
  limit = Number.NaN;
  sample = new DepthSample();
  /** What is left to show is that no point is deeper than this. */
  threshold = Number.NaN;
  /** The best depth when the threshold was set. */
  private base = Number.NaN;
  private trial = new DepthSample();
  private readonly point = new Vector();
  private readonly start = new Vector();
  private readonly uphill = new Vector();
  private readonly across = new Vector();

  /** Whether the search has to start again, without buried faces. */
  get isVoid(): boolean {
    return this.first.metBuriedFace || this.second.metBuriedFace;
  }

  /** How well to take a sample whose bound is wanted as far as `reach` from it, where the depth is at most `upper`. */
  toleranceWithin(reach: number, upper: number): number {
    const { depth } = this.sample;
    const scale = Math.max(depth, Math.min(-depth, this.size / 100));
    return Math.max(
      SAMPLE_ACCURACY * scale,
      reach > 0 ? Math.min(reach / 4, (upper - this.threshold) / 5) : 0,
      this.tolerance / 8,
    );
  }

  clear(): void {
    this.sample.depth = this.base = this.threshold = Number.NEGATIVE_INFINITY;
  }

  /** Samples a point, and keeps it if it is the deepest, or short of that by less than `slack`. */
  try(point: Vector, slack = 0): boolean {
    const { trial } = this;
    this.take(point, trial);
    if (!(trial.depth > this.sample.depth - slack)) return false;
    this.trial = this.sample;
    this.sample = trial;
    this.first.metBuriedFace ||= trial.first.isBuried;
    this.second.metBuriedFace ||= trial.second.isBuried;
    return true;
  }

  /** Takes note of a point that a search has found to be so deep. */
  offer(point: Vector, depth: number): void {
    if (!(depth > this.sample.depth && this.try(point))) return;
    if (depth > this.base + CROWDED * (this.threshold - this.base)) this.climb(Math.abs(depth));
  }

  /** Goes uphill from the best point, with a first step of `length`, and then sets the threshold anew. */
  climb(length: number): void {
    const { uphill, across, point } = this;
    across.copy(this.gradient(this.sample, uphill));
    let stride = length;
    for (let steps = 0, failures = 0; steps < MOST_STEPS && failures < MOST_FAILURES && !this.isVoid; steps++) {
      // On a plateau, as between parallel faces, the gradient is only round-off.
      if (uphill.length() < Math.sqrt(Number.EPSILON)) break;
      const before = this.sample.depth;
      if (this.try(point.addScaled(this.sample.point, uphill, stride / uphill.length()))) {
        // Gains far below the accuracy are kept, but do not earn more steps.
        failures = this.sample.depth - before > 1e-3 * Math.abs(before) ? 0 : failures + 1;
        stride = Math.min(3 * stride, this.size);
        if (this.gradient(this.sample, uphill).dot(across) < 0) alongRidge(uphill, across, point);
      } else {
        failures++;
        stride /= 3;
        alongRidge(uphill, this.gradient(this.trial, across), point);
      }
    }
    const { depth } = this.sample;
    const accepted = depth + Math.max(this.tolerance, ACCURACY * depth);
    this.base = depth;
    this.threshold = Math.max(depth < this.limit ? Math.min(accepted, this.limit) : accepted, this.toBeat);
  }

  /**
   * Among equally deep points, moves to one inside both geometries with their boundaries on opposite sides of it. At the
   * rim of a plateau the nearest boundary may be a side wall, which would give a normal across the overlap.
   */
  center(roundOff: number): void {
    const { point, start } = this;
    if (!this.findCenter(roundOff) && this.isAskew) {
      // Faces that were rounded to single precision make a plateau that is not quite flat.
      start.copy(this.sample.point);
      if (!this.findCenter(PLATEAU * this.sample.depth)) this.take(start, this.sample);
    }
    // The sum is as large along a line that leads out of the second, but only inside both is the normal right.
    const { first, sample } = this;
    if (sample.second.depth < 0 && first.geometry.solid) this.take(point.copy(sample.second.nearest.pointA), sample);
  }

  /** Whether the nearest points of the two boundaries are far from opposite each other. */
  private get isAskew(): boolean {
    const { first, second, depth } = this.sample;
    return first.depth > 0 && this.point.subtract(first.nearest.pointA, second.nearest.pointA).length() < 0.999 * depth;
  }

  /** Each step may lose `slack` of depth. */
  private findCenter(slack: number): boolean {
    const { uphill, across, point } = this;
    across.set(0, 0, 0);
    for (let step = 0, share = 0.5; step < MOST_CENTERING_STEPS; step++) {
      const { second, depth } = this.sample;
      if (second.depth < -slack) point.copy(second.nearest.pointA);
      else if (this.gradient(this.sample, uphill).length() < ACCURACY) return true;
      else point.addScaled(this.sample.point, uphill.add(uphill, across), share * depth);
      // In a corner, a step away from one wall is stopped by another, so the next goes away from both.
      if (this.try(point, slack)) across.set(0, 0, 0);
      else if (across.dot(across) === 0 && step < MOST_CENTERING_STEPS / 2) this.gradient(this.trial, across);
      else {
        across.set(0, 0, 0);
        share /= 3;
      }
    }
    return false;
  }

  private take(point: Vector, out: DepthSample): void {
    const tolerance = this.toleranceWithin(0, 0);
    out.takeFirst(this.first, point, 0, tolerance).takeSecond(this.second, 0, tolerance);
  }

  private gradient({ first, second }: DepthSample, out: Vector): Vector {
    const { normal } = second.nearest;
    return out.negate(this.first.geometry.solid ? out.add(first.nearest.normal, normal) : normal);
  }
}

/** Makes `uphill` the shortest mix of itself and the gradient from across a ridge: that rises on both sides. */
function alongRidge(uphill: Vector, across: Vector, spare: Vector): void {
  spare.subtract(across, uphill);
  const weight = -uphill.dot(spare) / spare.dot(spare);
  if (weight > 0) uphill.addScaled(uphill, spare, Math.min(weight, 1));
}
