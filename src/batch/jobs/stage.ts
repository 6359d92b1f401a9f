import type { Column } from './slice.ts';

export type ColumnType = {
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): Column;
  readonly BYTES_PER_ELEMENT: number;
};

/** Reusable memory for the columns of one slice. It is one buffer, so that it can be handed to a worker and back. */
export class Stage {
  buffer = new ArrayBuffer(0);
  private used = 0;

  /** Forgets the last slice, and makes room for one of so many bytes. */
  reset(bytes: number): void {
    if (this.buffer.byteLength < bytes) this.buffer = new ArrayBuffer(2 ** Math.ceil(Math.log2(bytes)));
    this.used = 0;
  }

  take(Type: ColumnType, length: number): Column {
    const column = new Type(this.buffer, this.used, length);
    this.used += 8 * Math.ceil(column.byteLength / 8);
    return column;
  }
}
