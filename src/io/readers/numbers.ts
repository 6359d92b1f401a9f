import { isCoordinate } from '../../core/checks.ts';

/** One of the kinds of number that binary formats store. */
export interface NumberType {
  size: number;
  /** The largest value of an integer type, and 0 for a floating one. */
  largest: number;
  read(view: DataView, offset: number, littleEndian: boolean): number;
}

export const NUMBER_TYPES = {
  int8: { size: 1, largest: 0x7f, read: (view, offset) => view.getInt8(offset) },
  uint8: { size: 1, largest: 0xff, read: (view, offset) => view.getUint8(offset) },
  int16: { size: 2, largest: 0x7fff, read: (view, offset, little) => view.getInt16(offset, little) },
  uint16: { size: 2, largest: 0xffff, read: (view, offset, little) => view.getUint16(offset, little) },
  int32: { size: 4, largest: 0x7fffffff, read: (view, offset, little) => view.getInt32(offset, little) },
  uint32: { size: 4, largest: 0xffffffff, read: (view, offset, little) => view.getUint32(offset, little) },
  float32: { size: 4, largest: 0, read: (view, offset, little) => view.getFloat32(offset, little) },
  float64: { size: 8, largest: 0, read: (view, offset, little) => view.getFloat64(offset, little) },
} satisfies Record<string, NumberType>;

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** A decimal number that may serve as a coordinate, or NaN. */
export function parseDecimal(word: string): number {
  const value = DECIMAL.test(word) ? Number(word) : Number.NaN;
  return isCoordinate(value) ? value : Number.NaN;
}
