// One thread's SIMD kernels: slices are copied into their memory, and what they prove is copied out.

import type { Method } from '../../convex/result.ts';
import { LARGEST } from '../../core/checks.ts';
import { OsculateError } from '../../core/errors.ts';
import type { Shape } from '../../geometry/shape.ts';
import { Heap } from '../../simd/heap.ts';
import { Goal, LaneKind, MOST_BODIES, MOST_QUERIES, ShapeField, USUAL_QUERIES, Verdict } from '../../simd/layout.ts';
import { instantiate } from '../../simd/loader.ts';
import { writeShapes } from '../../simd/tables.ts';
import type { Culler } from '../cpu/culler.ts';
import { hasBadPose } from '../jobs/inputs.ts';
import {
  type Column,
  POSE,
  type Question,
  type Scene,
  SLICE_BYTES,
  type Slice,
  WITNESS_WIDTHS,
} from '../jobs/slice.ts';

type Columns = 'verdicts' | 'values' | 'errors' | 'normals' | 'pointsA' | 'pointsB' | 'vertices' | 'candidates';

/** The exports of src/simd/kernels/entries/batch.ts. */
interface Kernels extends Record<Columns, WebAssembly.Global> {
  solvePairs(
    records: number,
    pairs: number,
    poses: number,
    count: number,
    goal: Goal,
    limit: number,
    tolerance: number,
  ): number;
  findSupports(records: number, shapes: number, poses: number, directions: number, count: number): number;
  startCulling(bodies: number, bodyCount: number, tested: number, poses: number, boxes: number, count: number): void;
  isCulling(): number;
  areBelow(indices: number, count: number, limit: number): number;
  arePosesOrdinary(poses: number, count: number, largest: number): number;
  collideSome(goal: Goal): number;
}

/** The most poses in a slice of `collide`. */
const MOST_POSES = Math.ceil(SLICE_BYTES / (8 * POSE)) + MOST_BODIES;

function goalOf(kind: Question['kind'], method: Method | null): Goal {
  if (kind !== 'intersects')
    return method === 'mpr' ? Goal.DepthByMpr : kind === 'distance' ? Goal.Distance : Goal.Depth;
  return method === 'mpr' ? Goal.ContactByMpr : method === 'gjk' ? Goal.ContactByGjk : Goal.Contact;
}

export class Lanes {
  /** For each query last solved: a `Verdict`, and the columns of a distance or a depth. */
  readonly verdicts: Uint8Array;
  readonly witnesses: Float64Array[];
  /** For `collide`: each of those queries' environment within the slice, and its two bodies. */
  readonly candidates: Uint32Array;
  private readonly vertices: Int32Array;
  private readonly kernels: Kernels;
  /** The address of each shape's record. */
  private readonly records: Uint32Array;
  /** A slice's inputs, in their order: poses, the shapes' indices, directions. */
  private readonly inputs: [Float64Array, Uint32Array, Float64Array];
  /** For `collide`: each body's record, a bit for each pair to test, and the boxes of bodies that the lanes do not cover. */
  private readonly bodies: Uint32Array;
  private readonly tested: Uint32Array;
  private readonly boxes: Float64Array;
  private uncovered: number[] = [];
  private scene: Scene | null = null;

  constructor(module: WebAssembly.Module, shapes: readonly Shape[]) {
    const heap = new Heap();
    const records = writeShapes(heap, shapes);
    const words = [records.length, 2 * USUAL_QUERIES, MOST_BODIES, (MOST_BODIES * MOST_BODIES) / 32];
    const numbers = [POSE * MOST_POSES, 3 * USUAL_QUERIES + 1, 6 * MOST_POSES];
    const wordsAt = words.map((length) => heap.reserve(4 * length));
    const numbersAt = numbers.map((length) => heap.reserve(8 * length));
    const { kernels, buffer } = instantiate<Kernels>(module, heap);
    const [table, indices, bodies, tested] = words.map((length, i) => new Uint32Array(buffer, wordsAt[i], length));
    const [poses, directions, boxes] = numbers.map((length, i) => new Float64Array(buffer, numbersAt[i], length));
    table.set(records);
    this.kernels = kernels;
    this.records = table;
    this.inputs = [poses, indices, directions];
    this.bodies = bodies;
    this.tested = tested;
    this.boxes = boxes;
    this.verdicts = new Uint8Array(buffer, kernels.verdicts.value, MOST_QUERIES);
    this.vertices = new Int32Array(buffer, kernels.vertices.value, MOST_QUERIES);
    this.candidates = new Uint32Array(buffer, kernels.candidates.value, 3 * MOST_QUERIES);
    this.witnesses = [kernels.values, kernels.errors, kernels.normals, kernels.pointsA, kernels.pointsB].map(
      ({ value }, i) => new Float64Array(buffer, value, WITNESS_WIDTHS[i] * MOST_QUERIES),
    );
  }

  takes({ method, scene }: Question): boolean {
    return method !== 'sat' && (scene?.bodies.length ?? 0) <= MOST_BODIES;
  }

  /** Answers a slice of any call but `collide`. Returns the items that it could not prove, in ascending order. */
  answer(question: Question, { count, inputs, outputs }: Slice): number[] {
    const unproved: number[] = [];
    const answers = this.answersTo(question);
    for (let from = 0; from < count; from += USUAL_QUERIES) {
      const length = Math.min(USUAL_QUERIES, count - from);
      inputs.forEach((column, i) => {
        const width = column.length / count;
        this.inputs[i].set(column.subarray(from * width, (from + length) * width));
      });
      this.checkPoses((length * inputs[0].length) / count);
      this.checkIndices((length * inputs[1].length) / count);
      for (let left = this.solve(question, length), item = -1; left > 0; left--) {
        item = this.verdicts.indexOf(Verdict.Unproved, item + 1);
        unproved.push(from + item);
      }
      outputs.forEach((column, i) => {
        const width = column.length / count;
        column.set(answers[i].subarray(0, length * width), from * width);
      });
    }
    return unproved;
  }

  /** Takes a slice of `collide`, for `collideSome` to work through. */
  startColliding(scene: Scene, { count, inputs }: Slice, culler: Culler): void {
    const { bodies, tested, boxes } = this;
    const { length } = scene.bodies;
    const poses = inputs[0] as Float64Array;
    this.inputs[0].set(poses);
    this.checkPoses(poses.length);
    if (scene !== this.scene) this.loadScene(scene);
    for (const body of this.uncovered) {
      for (let pose = body; pose < count * length; pose += length)
        culler.bound(scene.bodies[body], poses, pose, boxes, 6 * pose);
    }
    this.kernels.startCulling(
      bodies.byteOffset,
      length,
      tested.byteOffset,
      this.inputs[0].byteOffset,
      boxes.byteOffset,
      count,
    );
  }

  get isColliding(): boolean {
    return this.kernels.isCulling() !== 0;
  }

  /** Finds and solves the next candidates, in the order of their environments and bodies. Returns how many. */
  collideSome(method: Method | null): number {
    return this.kernels.collideSome(goalOf('collide', method));
  }

  /** The job leaves these two checks to the lanes, which are quicker. It finds the words for a refusal itself. */
  private checkPoses(length: number): void {
    const [poses] = this.inputs;
    if (this.kernels.arePosesOrdinary(poses.byteOffset, length / POSE, LARGEST)) return;
    if (hasBadPose(poses.subarray(0, length))) throw new OsculateError('INVALID_POSE', 'A pose is not valid.');
  }

  private checkIndices(length: number): void {
    const indices = this.inputs[1].fill(0, length, length + 3);
    if (this.kernels.areBelow(indices.byteOffset, length, this.records.length)) return;
    throw new OsculateError('INVALID_ARGUMENT', 'An index is out of range.');
  }

  private answersTo({ kind }: Question): Column[] {
    if (kind === 'intersects') return [this.verdicts];
    return kind === 'support' ? [this.witnesses[3], this.vertices] : this.witnesses;
  }

  /** Returns how many verdicts are `Unproved`. */
  private solve({ kind, method, limit, tolerance = -1 }: Question, count: number): number {
    const [records, poses, indices, directions] = [this.records, ...this.inputs].map(({ byteOffset }) => byteOffset);
    if (kind === 'support') return this.kernels.findSupports(records, indices, poses, directions, count);
    return this.kernels.solvePairs(records, indices, poses, count, goalOf(kind, method), limit, tolerance);
  }

  private loadScene(scene: Scene): void {
    const { length } = scene.bodies;
    const rowWords = Math.ceil(length / 32);
    const memory = new DataView(this.records.buffer);
    this.scene = scene;
    this.uncovered = [];
    scene.bodies.forEach((shape, a) => {
      this.bodies[a] = this.records[shape];
      if (memory.getUint32(this.bodies[a] + ShapeField.Kind, true) === LaneKind.None) this.uncovered.push(a);
      // Every later body. The words before the one that holds `a` are never read.
      const row = this.tested.subarray(a * rowWords, (a + 1) * rowWords).fill(-1, a >> 5);
      row[a >> 5] &= -2 << a;
      row[rowWords - 1] &= -1 >>> -length;
    });
    for (const key of scene.excluded) {
      const b = key % length;
      this.tested[Math.floor(key / length) * rowWords + (b >> 5)] &= ~(1 << b);
    }
  }
}
