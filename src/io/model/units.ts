import { refuse } from '../../core/errors.ts';

/** In micrometres, which makes the common units whole numbers. */
const MICROMETRES = { um: 1, mm: 1e3, cm: 1e4, m: 1e6, km: 1e9, mil: 25.4, in: 25_400, ft: 304_800 } as const;

export type Unit = keyof typeof MICROMETRES;

const SPELLINGS: [RegExp, Unit][] = [
  [/^([uµμ]m|microns?|micromet(er|re)s?)$/, 'um'],
  [/^(mm|millimet(er|re)s?)$/, 'mm'],
  [/^(cm|centimet(er|re)s?)$/, 'cm'],
  [/^(m|met(er|re)s?)$/, 'm'],
  [/^(km|kilomet(er|re)s?)$/, 'km'],
  [/^(mils?|thou)$/, 'mil'],
  [/^(in|inch|inches)$/, 'in'],
  [/^(ft|foot|feet)$/, 'ft'],
];

/** Takes a unit's symbol or its name, in any case. */
export function readUnit(text: unknown, name: string): Unit {
  const word = typeof text === 'string' ? text.trim().toLowerCase() : '';
  const found = SPELLINGS.find(([pattern]) => pattern.test(word));
  return found?.[1] ?? refuse('INVALID_ARGUMENT', name, `a unit: ${Object.keys(MICROMETRES).join(', ')}`, text);
}

/** The unit that is this many millimetres long, if there is one. */
export function unitOfLength(millimetres: number): Unit | undefined {
  return (Object.keys(MICROMETRES) as Unit[]).find((unit) => Math.abs(convert(millimetres, 'mm', unit) - 1) < 1e-12);
}

export function convert(length: number, from: Unit, to: Unit): number {
  return from === to ? length : (length * MICROMETRES[from]) / MICROMETRES[to];
}
