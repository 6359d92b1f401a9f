import { OsculateError } from '../../core/errors.ts';
import type { Field } from '../../io/readers/json.ts';

/** Refuses JSON that is not version 1 of `kind`. */
export function readVersion(file: Field, kind: string): void {
  const version = file.get('version');
  if (version.value === 1) return;
  if (typeof version.value !== 'number' || version.value < 1) version.expected(`1, as in ${kind}`);
  throw new OsculateError('UNSUPPORTED_FORMAT', `version ${version.value} of ${kind} needs a newer Osculate.`);
}
