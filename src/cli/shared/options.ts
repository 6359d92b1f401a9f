import { refuse } from '../../core/errors.ts';

/** Gathers the values of an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseCount(text: string, option: string, most = Number.POSITIVE_INFINITY): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  const range = Number.isFinite(most) ? ` from 1 to ${most}` : ', 1 or more';
  return refuse('INVALID_ARGUMENT', option, `a whole number${range}`, text);
}
