// Bounds and pair culling for many environments at once, by bounds.wgsl and cull.wgsl.

import type { Shape } from '../../geometry/shape.ts';
import { bounds } from '../../query/extremes.ts';
import { POSE, type Scene, type Slice } from '../jobs/slice.ts';
import type { Device } from './device.ts';

/** In words of four bytes: a `Pose`, a `Body` and a `Box` alike. */
const RECORD = 8;

/** Every pair is tested, so beyond this the CPU's broad phase does better. */
const MOST_BODIES = 4096;

/** Of poses and rows together, in one run. */
const RUN_BYTES = 2 ** 21;

/** In units of the largest body. Positions are clamped to it, which only brings bodies closer; sums of it stay finite. */
const FAR = 1e30;

/** Is given each pair that may touch, in order. `item` counts from the slice's start. */
export type Visit = (item: number, a: number, b: number) => void;

function rowWords({ bodies }: Scene): number {
  return Math.ceil(bodies.length / 32);
}

/** How many environments one run takes; 0 where the device cannot cull even one. */
export function environmentsPerRun(device: Device, scene: Scene): number {
  const { length } = scene.bodies;
  if (length > MOST_BODIES) return 0;
  const bytes = 4 * length * Math.max(RECORD, rowWords(scene));
  return Math.floor(
    Math.min(Math.min(RUN_BYTES, device.mostBytes) / bytes, device.mostThreads / (length * rowWords(scene))),
  );
}

/** A `Body` in float64, or null for an unbounded shape. */
function measureBody(shape: Shape): number[] | null {
  const { min, max } = bounds({ shape });
  if (![...min, ...max].every(Number.isFinite)) return null;
  const radius = shape.core?.radius ?? 0;
  const half = min.map((low, axis) => Math.max((max[axis] - low) / 2 - radius, 0));
  return [...min.map((low, axis) => (low + max[axis]) / 2), radius, ...half];
}

function allowedRows(scene: Scene): Uint32Array<ArrayBuffer> {
  const { length } = scene.bodies;
  const words = rowWords(scene);
  const rows = new Uint32Array(length * words);
  for (let a = 0; a < length; a++) {
    for (let b = a + 1; b < length; b++) rows[a * words + (b >> 5)] |= 1 << (b & 31);
  }
  for (const key of scene.excluded) {
    const b = key % length;
    rows[((key - b) / length) * words + (b >> 5)] &= ~(1 << (b & 31));
  }
  return rows;
}

export class Culling {
  /** The length that is 1 on the device. */
  private unit = 1;
  private tables: GPUBuffer[] = [];

  constructor(
    private readonly device: Device,
    private readonly scene: Scene,
  ) {}

  async upload(shapes: readonly Shape[]): Promise<void> {
    const measured = Array.from(this.scene.bodies, (index) => measureBody(shapes[index]));
    this.unit = measured.flat().reduce((most: number, length) => Math.max(most, Math.abs(length ?? 0)), 0) || 1;
    const bodies = new Float32Array(RECORD * measured.length);
    for (const [i, body] of measured.entries()) {
      bodies.set(body?.map((length) => length / this.unit) ?? [0, 0, 0, 4 * FAR], RECORD * i);
    }
    this.tables = await this.device.upload([bodies, allowedRows(this.scene)]);
  }

  async findPairs(slice: Slice, visit: Visit): Promise<void> {
    const { device, tables, scene } = this;
    const { length } = scene.bodies;
    const words = rowWords(scene);
    const boxCount = slice.count * length;
    const [bound, cull] = [await device.compile('bound'), await device.compile('cull')];
    const output = await device.run(this.narrow(slice.inputs[0] as Float64Array), [
      { pipeline: bound, threads: boxCount, outputBytes: 4 * RECORD * boxCount, tables: [tables[0]] },
      { pipeline: cull, threads: boxCount * words, outputBytes: 4 * words * boxCount, tables: [tables[1]] },
    ]);
    const rows = new Int32Array(output);
    for (let word = 0; word < rows.length; word++) {
      const box = Math.floor(word / words);
      for (let left = rows[word]; left !== 0; left &= left - 1) {
        visit(Math.floor(box / length), box % length, 32 * (word % words) + 31 - Math.clz32(left & -left));
      }
    }
  }

  close(): void {
    for (const table of this.tables) table.destroy();
  }

  /** Measures positions from each environment's first body while they are still in float64. */
  private narrow(poses: Float64Array): Float32Array<ArrayBuffer> {
    const { length } = this.scene.bodies;
    const floats = new Float32Array((poses.length / POSE) * RECORD);
    for (let i = 0; i < poses.length / POSE; i++) {
      const start = POSE * i;
      const first = POSE * (i - (i % length));
      for (let axis = 0; axis < 3; axis++) {
        floats[RECORD * i + axis] = Math.max(
          -FAR,
          Math.min((poses[start + axis] - poses[first + axis]) / this.unit, FAR),
        );
      }
      // Dividing by the sum first keeps the squares of a very short quaternion from underflowing.
      let sum = 0;
      let squared = 0;
      for (let k = 3; k < POSE; k++) sum += Math.abs(poses[start + k]);
      for (let k = 3; k < POSE; k++) squared += (poses[start + k] / sum) ** 2;
      for (let k = 3; k < POSE; k++) floats[RECORD * i + k + 1] = poses[start + k] / sum / Math.sqrt(squared);
    }
    return floats;
  }
}
