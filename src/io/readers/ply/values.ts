import { CUT_OFF, damaged } from '../../model/faults.ts';
import type { NumberType } from '../numbers.ts';
import type { Scanner } from '../scanner.ts';
import { viewOf } from '../text.ts';

/** The data after a PLY header, in either encoding. */
export interface Values {
  /** How many bytes are left. */
  remaining(): number;
  /** The fewest bytes that a value of this type takes. */
  leastSize(type: NumberType): number;
  startRecord(): void;
  read(type: NumberType): number;
  skip(type: NumberType): void;
  endRecord(): void;
  /** Whether only blank space is left. */
  isFinished(): boolean;
  fail(cause: string): never;
}

/** One record a line, so values that the header leaves out (some exporters write them) shift nothing after them. */
export function textValues(scanner: Scanner, warnings: string[]): Values {
  return {
    remaining: () => scanner.bytes.length - scanner.offset,
    leastSize: () => 1,
    startRecord: () => scanner.nextWord(),
    read: () => scanner.number(),
    skip: () => scanner.skipWord(),
    endRecord: () => {
      if (scanner.hasWord() && warnings.length === 0) {
        warnings.push(
          `${scanner.place()}: there are more values than the header declares. The extra ones are ignored.`,
        );
      }
      scanner.skipLine();
    },
    isFinished: () => !scanner.nextWord(),
    fail: (cause) => scanner.fail(cause),
  };
}

export function binaryValues(bytes: Uint8Array, start: number, littleEndian: boolean): Values {
  const view = viewOf(bytes);
  let offset = start;
  const skip = (type: NumberType): void => {
    if (offset + type.size > bytes.length) damaged(`byte ${offset}`, `the data ends early. ${CUT_OFF}`);
    offset += type.size;
  };
  return {
    remaining: () => bytes.length - offset,
    leastSize: (type) => type.size,
    startRecord: () => {},
    read: (type) => {
      skip(type);
      return type.read(view, offset - type.size, littleEndian);
    },
    skip,
    endRecord: () => {},
    isFinished: () => bytes.subarray(offset).every((byte) => byte === 10 || byte === 13 || byte === 32),
    fail: (cause) => damaged(`byte ${offset}`, cause),
  };
}
