import { isCoordinate } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { convert, readUnit, type Unit } from '../../io/model/units.ts';

/** A length as typed after an option, before the unit of the output is known. */
export interface Length {
  option: string;
  value: number;
  /** Null for a bare number, which is in the unit of the output. */
  unit: Unit | null;
}

const LENGTH = /^\s*(\+?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\p{L}*)\s*$/iu;

/** Reads such as `5mm`, `0.2 in` or `1e-3`. */
export function parseLength(text: string, option: string): Length {
  const [, number, unit] = LENGTH.exec(text) ?? [];
  if (!isCoordinate(Number(number))) {
    const point = text.includes(',') ? ', with a decimal point' : '';
    refuse('INVALID_ARGUMENT', option, `a length of zero or more, such as 0.5mm${point}`, text);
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

/** Rounded to significant digits, without trailing zeros. */
export function formatNumber(value: number, digits = 4): string {
  return String(Number(value.toPrecision(digits)));
}

/** Rounded at the place where `scale` would be, given so many significant digits. */
export function roundBeside(value: number, scale: number, digits: number): number {
  const step = 10 ** (Math.floor(Math.log10(scale)) - digits + 1);
  return step > 0 ? Math.round(value / step) * step : value;
}

/** A coordinate that is only float32 noise beside the largest reads as 0. */
export function formatPoint(point: number[], digits = 6): string {
  const largest = Math.max(...point.map(Math.abs).filter(Number.isFinite));
  return point.map((x) => formatNumber(roundBeside(x, largest, 7), digits)).join(', ');
}

export function formatLength(value: number, unit: string | null): string {
  return unit ? `${formatNumber(value)} ${unit}` : formatNumber(value);
}
