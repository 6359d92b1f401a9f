import { isList } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';

/** Refuses a flat or nested list of too many points, before any is copied. */
export function checkPointCount(list: unknown, name: string, most: number): void {
  const count = isList(list) ? list.length / (typeof list[0] === 'number' ? 3 : 1) : 0;
  if (count > most) refuse('LIMIT_EXCEEDED', `The count of ${name}`, `at most ${most}`, Math.ceil(count));
}

/** How many samples a grid has along one axis. */
export function readCount(value: unknown, name: string): number {
  if (!Number.isInteger(value) || (value as number) < 2)
    refuse('INVALID_SHAPE', name, 'a whole number, 2 or more', value);
  return value as number;
}
