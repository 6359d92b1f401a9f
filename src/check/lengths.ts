import { isCoordinate } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { convert, readUnit, type Unit } from '../io/model/units.ts';

/** A length as it was typed, before the unit of the output is known. */
export interface Length {
  option: string;
  value: number;
  /** Null for a bare number, which is in the unit of the output. */
  unit: Unit | null;
}

const LENGTH = /^\s*(\+?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\p{L}*)\s*$/iu;

/** Reads a number, or text such as `5mm`, `0.2 in` or `1e-3`. */
export function parseLength(given: unknown, option: string): Length {
  const text = typeof given === 'string' || typeof given === 'number' ? String(given) : '';
  const [, number, unit] = LENGTH.exec(text) ?? [];
  if (!isCoordinate(Number(number))) {
    const point = text.includes(',') ? ', with a decimal point' : '';
    refuse('INVALID_ARGUMENT', option, `a length of zero or more, such as 0.5mm${point}`, given);
  }
  return { option, value: Number(number), unit: unit ? readUnit(unit, `the unit of ${option}`) : null };
}

/** The length as a number of `unit`. */
export function lengthIn({ option, value, unit: typed }: Length, unit: Unit | null): number {
  if (!typed) return value;
  if (unit) return convert(value, typed, unit);
  const remedy = `Add --unit (such as --unit ${typed}), or give a bare number in the files' own unit.`;
  throw new OsculateError('INVALID_ARGUMENT', `${option} is in ${typed}, but the files state no unit. ${remedy}`);
}
