import { CUT_OFF, damaged } from '../../model/faults.ts';
import type { NumberType } from '../numbers.ts';
import type { Scanner } from '../scanner.ts';
import { viewOf } from '../text.ts';

/** The data after a PLY header, in either encoding. */
interface Values {
  read(type: NumberType, mayBeNaN?: boolean): number;
  skip(type: NumberType): void;
  endRecord?(): void;
  /** Whether only blank space is left. */
  isFinished(): boolean;
  fail(cause: string): never;
}

/** One record a line, so values that the header leaves out (some exporters write them) shift nothing after them. */
export function textValues(scanner: Scanner, warnings: string[]): Values {
  const extra = 'there are more values than the header declares. The extra ones are ignored.';
  return {
    read: (_, mayBeNaN) => scanner.number(mayBeNaN),
    skip: () => scanner.skipWord(),
    endRecord: () => {
      if (scanner.hasWord() && warnings.length === 0) warnings.push(`${scanner.place()}: ${extra}`);
      scanner.skipLine();
    },
    isFinished: () => !scanner.nextWord(),
    fail: (cause) => scanner.fail(cause),
  };
}

export function binaryValues({ bytes, offset }: Scanner, littleEndian: boolean): Values {
  const view = viewOf(bytes);
  const fail = (cause: string): never => damaged(`byte ${offset}`, cause);
  /** Returns where the value starts. */
  const skip = ({ size }: NumberType): number => {
    if (offset + size > bytes.length) fail(`the data ends early. ${CUT_OFF}`);
    offset += size;
    return offset - size;
  };
  const isFinished = (): boolean => bytes.subarray(offset).every((byte) => byte === 10 || byte === 13 || byte === 32);
  return { read: (type) => type.read(view, skip(type), littleEndian), skip, isFinished, fail };
}
