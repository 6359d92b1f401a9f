import { Vector } from '../../math/vector.ts';
import { fitter } from '../walk/fit.ts';
import type { Blend } from './knots.ts';
import type { Spline } from './spline.ts';

/** Working memory for the control points of a part of a spline, whose hull holds that part. */
export class ControlNet {
  /** Row by row. */
  private readonly points: Vector[] = [];
  private height = 0;
  private width = 0;
  private readonly step = new Vector();

  set(spline: Spline, rows: Blend[], height: number, columns: Blend[], width: number): void {
    const { points } = this;
    this.height = height;
    this.width = width;
    while (points.length < height * width) points.push(new Vector());
    for (let i = 0; i < height; i++) {
      for (let j = 0; j < width; j++) spline.blend(rows[i], columns[j], points[i * width + j]);
    }
  }

  /** Whether it goes farther across its rows than along them. */
  isTall(): boolean {
    const { points, height, width, step } = this;
    let across = 0;
    let along = 0;
    for (let at = 0; at < height * width; at++) {
      if (at >= width) across += step.subtract(points[at], points[at - width]).length();
      if (at % width > 0) along += step.subtract(points[at], points[at - 1]).length();
    }
    return across / width > along / height;
  }

  /** The corners of a Bézier patch are on it, and suggest axes that are as good as a search would find. */
  fit(box: Float64Array, isPatch: boolean): void {
    const { points, height, width } = this;
    const count = height * width;
    for (let half = 0; isPatch && half < 2; half++) {
      fitter.add(points[half * (count - 1)]);
      fitter.add(points[width - 1]);
      fitter.add(points[count - width]);
    }
    for (let at = 0; at < count; at++) fitter.add(points[at]);
    fitter.fit(box, isPatch);
  }
}
