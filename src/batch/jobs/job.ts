import { OsculateError } from '../../core/errors.ts';
import { checkCoordinates, checkIndices, copyNumbers, type Input, type Namer } from './inputs.ts';
import { type Column, type Outcome, type Question, type Slice, WITNESS_WIDTHS } from './slice.ts';
import type { ColumnType, Stage } from './stage.ts';

type Layout = [Type: ColumnType, width: number][];

const WITNESSES: Layout = /* @__PURE__ */ WITNESS_WIDTHS.map((width) => [Float64Array, width]);

const LAYOUTS: Record<Question['kind'], Layout> = {
  intersects: [[Uint8Array, 1]],
  distance: WITNESSES,
  penetration: WITNESSES,
  support: [
    [Float64Array, 3],
    [Int32Array, 1],
  ],
  collide: [],
};

/** Pages have shared memory only when they are cross-origin isolated. */
function isShared(list: unknown): boolean {
  return (
    typeof SharedArrayBuffer === 'function' && ArrayBuffer.isView(list) && list.buffer instanceof SharedArrayBuffer
  );
}

/** One call: the caller's lists, and the results as they fill. Back ends take it slice by slice. */
export class Job {
  readonly outputs: Column[];
  /** For `collide`: the contacts of each slice, by its first environment. */
  readonly contacts = new Map<number, Float64Array>();
  /** How many queries the lanes have handed to the scalar solver. */
  redone = 0;
  /** While it is true, slices leave the check of poses, and of indices that need no conversion, to the lanes. */
  isOnLanes = false;
  /** An upper bound on what one item takes in a `Stage`. */
  readonly itemBytes: number;
  private readonly layout: Layout;

  /** The first input is the poses. Where they are in shared memory, so are the results. */
  constructor(
    readonly question: Question,
    readonly count: number,
    private readonly inputs: Input[],
    private readonly shapeCount: number,
    readonly name: Namer,
  ) {
    this.layout = LAYOUTS[question.kind];
    const Memory = isShared(inputs[0].list) ? SharedArrayBuffer : ArrayBuffer;
    this.outputs = this.layout.map(([Type, width]) => new Type(new Memory(count * width * Type.BYTES_PER_ELEMENT)));
    const widths = [...inputs.map(({ width }) => width), ...this.layout.map(([, width]) => width)];
    this.itemBytes = 8 * widths.reduce((sum, width) => sum + width);
  }

  /** Checks items `from` to `to`. Columns that the solver cannot use where they lie are put on the stage. */
  slice(from: number, to: number, stage: Stage, forWorker: boolean): Slice {
    const count = to - from;
    stage.reset(count * this.itemBytes);
    const inputs = this.inputs.map((input) => {
      const { list, width, holds } = input;
      const Type = holds === 'indices' ? Uint32Array : Float64Array;
      const isLeftToLanes = this.isOnLanes && list instanceof Uint32Array && list.length >= to * width;
      if (holds === 'indices' && !isLeftToLanes) checkIndices(input, from, to, this.shapeCount, this.name);
      const inPlace = list instanceof Type && list.length >= to * width && (!forWorker || isShared(list));
      const column = inPlace ? list.subarray(from * width, to * width) : stage.take(Type, count * width);
      if (!inPlace) copyNumbers(list, from * width, column as Float64Array | Uint32Array);
      const needsCheck = holds === 'poses' ? !this.isOnLanes : holds === 'directions';
      if (needsCheck) checkCoordinates(input, from, column as Float64Array, this.name);
      return column;
    });
    const outputs = this.outputs.map((output, i) => {
      const [Type, width] = this.layout[i];
      return !forWorker || isShared(output)
        ? output.subarray(from * width, to * width)
        : stage.take(Type, count * width);
    });
    return { first: from, count, inputs, outputs };
  }

  /** Keeps what a solver found, from item `first` on. `staged` are the outputs that it did not write in place. */
  collect(first: number, { done, redone, contacts }: Outcome, staged: Column[] = []): void {
    this.redone += redone;
    if (contacts?.length) this.contacts.set(first, contacts);
    staged.forEach((column, i) => {
      const [, width] = this.layout[i];
      this.outputs[i].set(column.subarray(0, done * width), first * width);
    });
  }

  /** A job of some of these items. `merge` brings its answers back. */
  subset(items: readonly number[]): Job {
    const inputs = this.inputs.map((input) => {
      const { list, width, holds } = input;
      const picked = new (holds === 'indices' ? Uint32Array : Float64Array)(items.length * width);
      for (let i = 0; i < items.length; i++) {
        for (let k = 0; k < width; k++) picked[i * width + k] = list[items[i] * width + k];
      }
      return { ...input, list: picked };
    });
    return new Job(this.question, items.length, inputs, this.shapeCount, (item, part) => this.name(items[item], part));
  }

  merge(items: readonly number[], subset: Job): void {
    this.layout.forEach(([, width], column) => {
      const [source, target] = [subset.outputs[column], this.outputs[column]];
      for (let i = 0; i < items.length; i++) {
        for (let k = 0; k < width; k++) target[items[i] * width + k] = source[i * width + k];
      }
    });
  }
}

/** Says of a refusal whose it is. Anything else, such as what a user's callback threw, stays as it is. */
export function blame(fault: unknown, owner: string): unknown {
  return fault instanceof OsculateError ? new OsculateError(fault.code, `${owner}: ${fault.message}`) : fault;
}
