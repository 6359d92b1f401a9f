import { createBroadPhase } from '../../broadphase/broad-phase.ts';
import { coreBounds } from '../../convex/extent.ts';
import { createPlaced } from '../../geometry/collider.ts';
import type { Engine, Shape } from '../../geometry/shape.ts';
import { treeOf } from '../../geometry/sub-shapes.ts';
import { Vector } from '../../math/vector.ts';
import { POSE, type Scene } from '../jobs/slice.ts';
import { loadPose } from './columns.ts';

/** Of a box's coordinates: more than their rounding, so that no pair that the solvers find touching is culled. */
const PADDING = 1e-13;

/** Bounds the bodies of one environment, and finds the pairs that may touch. */
export class Culler {
  private readonly broadPhase = createBroadPhase();
  private readonly placed = createPlaced();
  private readonly min = new Vector();
  private readonly max = new Vector();
  private boxes = new Float64Array(0);
  private keys = new Float64Array(0);

  constructor(private readonly shapes: readonly Shape[]) {}

  /** The sorted keys of the pairs whose boxes meet, less the excluded. Valid until the next call. */
  candidates({ bodies, excluded }: Scene, poses: Float64Array, environment: number): Float64Array {
    const { length } = bodies;
    if (this.boxes.length !== 6 * length) this.boxes = new Float64Array(6 * length);
    for (let body = 0; body < length; body++) {
      this.bound(bodies[body], poses, environment * length + body, this.boxes, 6 * body);
    }
    const pairs = this.broadPhase.findPairs(this.boxes);
    if (2 * this.keys.length < pairs.length) this.keys = new Float64Array(pairs.length);
    let count = 0;
    for (let i = 0; i < pairs.length; i += 2) {
      const key = pairs[i] * length + pairs[i + 1];
      if (excluded.size === 0 || !excluded.has(key)) this.keys[count++] = key;
    }
    return this.keys.subarray(0, count).sort();
  }

  /** Writes the padded box of a shape in one of the poses to `boxes`, from `start` on. */
  bound(shape: number, poses: Float64Array, pose: number, boxes: Float64Array, start: number): void {
    const { placed, min, max } = this;
    placed.shape = this.shapes[shape];
    loadPose(poses, POSE * pose, placed.transform);
    const { core, engine } = placed.shape;
    if (core) coreBounds(core, placed.transform, min, max);
    else (engine as Engine).bounds(treeOf(placed.shape), placed.transform, min, max);
    min.store(boxes, start);
    max.store(boxes, start + 3);
    let largest = core ? core.reach : 0;
    for (let i = start; i < start + 6; i++) {
      if (Number.isFinite(boxes[i])) largest = Math.max(largest, Math.abs(boxes[i]));
    }
    for (let i = start; i < start + 3; i++) {
      boxes[i] -= PADDING * largest;
      boxes[i + 3] += PADDING * largest;
    }
  }
}
