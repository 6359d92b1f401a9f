// STEP and IFC both give a unit of length as the metre with a prefix, or as a multiple of another unit.
import { damaged } from '../model/faults.ts';
import type { Entity } from './entity.ts';

const MILLIMETRES: Record<string, number | undefined> = {
  '.NANO.': 1e-6,
  '.MICRO.': 1e-3,
  '.MILLI.': 1,
  '.CENTI.': 10,
  '.DECI.': 100,
  '': 1e3,
  '.DECA.': 1e4,
  '.HECTO.': 1e5,
  '.KILO.': 1e6,
};

/** A mile in yards in feet in inches in millimetres is four. */
const MOST_CONVERSIONS = 8;

/** The length of a unit in millimetres. */
export function millimetresIn(unit: Entity, depth = 0): number {
  let length: number | undefined;
  if (/SI_?UNIT/.test(unit.type)) length = MILLIMETRES[unit.as('SI_UNIT').text(-2)];
  else if (depth < MOST_CONVERSIONS) {
    // IFC lists the dimensions, the kind of unit and its name first.
    const factor = unit.type.startsWith('IFC') ? unit.follow(3) : unit.as('CONVERSION_BASED_UNIT').follow(-1);
    const measure = factor.as('MEASURE_WITH_UNIT');
    length = measure.number(0) * millimetresIn(measure.follow(1), depth + 1);
  }
  return length && length > 0 ? length : damaged(unit.place, 'this is no unit of length.');
}
