import { checkLimit } from '../../model/faults.ts';
import type { Field } from '../json.ts';
import { NUMBER_TYPES, type NumberType } from '../numbers.ts';
import { viewOf } from '../text.ts';
import type { Buffers } from './buffers.ts';

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 } as const;

const COMPONENT_TYPES: Record<number, keyof typeof NUMBER_TYPES | undefined> = {
  5120: 'int8',
  5121: 'uint8',
  5122: 'int16',
  5123: 'uint16',
  5125: 'uint32',
  5126: 'float32',
};

/** The attributes of a primitive that were asked for, and the order of drawing: null for one vertex after another. */
export interface Drawing {
  attributes: Float64Array[];
  order: ArrayLike<number> | null;
}

/** Reads glTF's typed views of its buffers as doubles, checking every count against the bytes first. */
export class Accessors {
  private numbersRead = 0;

  constructor(
    private readonly root: Field,
    readonly buffers: Buffers,
  ) {}

  describe(index: Field): Field {
    return index.lookUp(this.root.get('accessors'));
  }

  async read(index: Field, kind: keyof typeof WIDTHS): Promise<Float64Array> {
    const accessor = this.describe(index);
    if (accessor.get('type').value !== kind) accessor.get('type').expected(`"${kind}" for ${index.path}`);
    const width = WIDTHS[kind];
    const count = accessor.get('count').count();
    const type = componentType(accessor);
    const sparse = accessor.get('sparse');
    let values = accessor.get('bufferView').exists ? await this.readPacked(accessor, type, count, width) : null;
    if (sparse.exists) {
      const changes = sparse.get('count').count();
      const places = await this.readPacked(sparse.get('indices'), componentType(sparse.get('indices')), changes, 1);
      const changed = await this.readPacked(sparse.get('values'), type, changes, width);
      values ??= this.zeros(accessor, count, width);
      for (let i = 0; i < changes; i++) {
        checkIndex(places[i], count, sparse);
        values.set(changed.subarray(i * width, (i + 1) * width), places[i] * width);
      }
    }
    return finishValues(values ?? this.zeros(accessor, count, width), accessor);
  }

  /** Counts all that is read, since any number of meshes may point at the same bytes. */
  allocate(length: number, place: Field): Float64Array {
    this.numbersRead += length;
    checkLimit('vertices', this.numbersRead / 3, place.path);
    return new Float64Array(length);
  }

  /** An accessor without data is all zeros. No real one has more items than the file has bytes. */
  private zeros(accessor: Field, count: number, width: number): Float64Array {
    if (count > this.buffers.total) accessor.fail(`it counts ${count} items, but has no bufferView.`);
    return this.allocate(count * width, accessor);
  }

  private async readPacked(owner: Field, type: NumberType, count: number, width: number): Promise<Float64Array> {
    const { bytes, stride: given } = await this.buffers.view(owner.get('bufferView'));
    const size = type.size * width;
    const stride = given || size;
    const start = owner.get('byteOffset').count(0);
    if (stride < size) owner.fail(`its items take ${size} bytes, but its bufferView has a stride of ${stride}.`);
    if (count > 0 && start + stride * (count - 1) + size > bytes.length) {
      owner.fail(`it counts ${count} items, which is more than its ${bytes.length} bytes can hold.`);
    }
    const values = this.allocate(count * width, owner);
    const view = viewOf(bytes);
    for (let item = 0; item < count; item++) {
      const offset = start + item * stride;
      for (let i = 0; i < width; i++) values[item * width + i] = type.read(view, offset + i * type.size, true);
    }
    return values;
  }
}

function componentType(owner: Field): NumberType {
  const field = owner.get('componentType');
  return NUMBER_TYPES[COMPONENT_TYPES[field.count()] ?? field.expected('one of 5120 to 5123, 5125 and 5126')];
}

/** Maps normalised integers onto -1..1, unless that is done, and refuses what is not finite. */
export function finishValues(values: Float64Array, accessor: Field, isMapped = false): Float64Array {
  const divisor = accessor.get('normalized').value === true && !isMapped ? componentType(accessor).largest : 0;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) accessor.fail(`its number ${i} is ${values[i]}. Export the file again.`);
    if (divisor > 0) values[i] = Math.max(values[i] / divisor, -1);
  }
  return values;
}

export function checkIndex(index: number, count: number, place: Field): void {
  if (index >= 0 && index < count && Number.isInteger(index)) return;
  place.fail(`vertex index ${index} is out of range: there are ${count} vertices, counted from 0.`);
}
