// Numbers, lists and names as words, for messages and for every kind of report.
import type { Vec3 } from '../core/types.ts';

/** Control characters, line separators, and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text that stays on its line and cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** Such as "1 part" or "1,200 parts". */
export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Not by `toLocaleString`, whose first call takes longer than a small check. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

const MOST_LISTED = 5;

/** The first few names, and how many more there are. */
export function listed(names: string[]): string {
  const quoted = names.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  const more = names.length > MOST_LISTED ? ` and ${grouped(names.length - MOST_LISTED)} more` : '';
  return quoted.join(', ') + more;
}

/** Rounded to significant digits, without trailing zeros. */
export function formatNumber(value: number, digits = 4): string {
  return String(Number(value.toPrecision(digits)));
}

export function formatLength(value: number, unit: string | null): string {
  return unit ? `${formatNumber(value)} ${unit}` : formatNumber(value);
}

/** Rounded at the place where `scale` would be, given so many significant digits. */
export function roundBeside(value: number, scale: number, digits: number): number {
  const step = Number(`1e${Number(scale.toExponential().split('e')[1]) - digits + 1}`);
  return scale > 0 && step > 0 ? Math.round(value / step) * step : value;
}

/** A place is given to five digits of its largest coordinate, or of `size`, that of what is there, if that is less. */
export function formatPoint(point: Vec3, size = Number.POSITIVE_INFINITY): string {
  const largest = Math.max(0, ...point.map(Math.abs).filter(Number.isFinite));
  return point.map((x) => formatNumber(roundBeside(x, Math.min(largest, size), 5), 15)).join(', ');
}
