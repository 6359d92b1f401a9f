import type { Column } from './slice.ts';

export type ColumnType = {
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): Column;
  readonly BYTES_PER_ELEMENT: number;
};

/** Reusable memory for the columns of one slice. It is one buffer, so that it can be shared or transferred whole. */
export class Stage {
  buffer: ArrayBufferLike = new ArrayBuffer(0);
  private used = 0;

  constructor(private readonly Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer) {}

  /** Forgets the last slice, and makes room for one of so many bytes. */
  reset(bytes: number): void {
    if (this.buffer.byteLength < bytes) this.buffer = new this.Memory(2 ** Math.ceil(Math.log2(bytes)));
    this.used = 0;
  }

  take(Type: ColumnType, length: number): Column {
    const column = new Type(this.buffer, this.used, length);
    this.used += 8 * Math.ceil(column.byteLength / 8);
    return column;
  }
}
