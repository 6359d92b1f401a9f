// Readers for the arguments of splines.
import { isCoordinate, isList, readLength, readObject } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import { Knots } from './knots.ts';

const USUAL_DEGREE = 3;
/** The work on a patch grows with the fourth power of its degree. */
const HIGHEST_DEGREE = 32;
/** Past this ratio of weights, whole arcs fall between two values of the parameter. */
const WIDEST_RATIO = 1e9;

/** Nearly every field has a default, so one under another library's name would quietly give a different shape. */
export function readFields<T extends object>(options: T, type: string, example: string): T {
  const name = `${type}'s argument`;
  for (const [key, value] of Object.entries(readObject(options, name, example))) {
    const stray = /degree|knot|weight|order|points/i.test(key) && !example.split(/\W+/).includes(key);
    if (stray && value !== undefined) refuse('INVALID_SHAPE', `Each field of ${name}`, `one of ${example}`, key);
  }
  return options;
}

/** `axis` ends the names of the two fields. Left out, the knots are clamped and uniform. */
export function readKnots(degree: unknown, knots: unknown, count: number, type: string, axis: string): Knots {
  const name = `${type} knots${axis}`;
  const implied = isList(knots) ? knots.length - count - 1 : 0;
  const highest = Math.min(count - 1, HIGHEST_DEGREE);
  const p = degree ?? (implied > 0 && implied <= highest ? implied : Math.min(highest, USUAL_DEGREE));
  if (typeof p !== 'number' || !Number.isInteger(p) || p < 1 || p > highest) {
    refuse(
      'INVALID_SHAPE',
      `${type} degree${axis}`,
      `a whole number from 1 to ${highest}, for ${count} control points`,
      p,
    );
  }
  const length = count + p + 1;
  const given = knots ?? Array.from({ length }, (_, i) => Math.min(Math.max((i - p) / (count - p), 0), 1));
  if (!isList(given) || given.length !== length) {
    refuse('INVALID_SHAPE', name, `a list of ${length} numbers: ${count} control points + degree ${p} + 1`, given);
  }
  const values = Array.from(given) as number[];
  values.forEach((knot, i) => {
    const at = `${name}[${i}]`;
    if (!isCoordinate(knot)) refuse('INVALID_SHAPE', at, 'a finite number', knot);
    if (knot < values[i - 1]) refuse('INVALID_SHAPE', at, `at least ${values[i - 1]}, since knots never fall`, knot);
    if (knot === values[i - p] && knot > values[p] && knot < values[count]) {
      refuse('INVALID_SHAPE', at, `greater, since an inner knot repeated more than ${p} times tears the spline`, knot);
    }
  });
  if (values[p] === values[count]) refuse('INVALID_SHAPE', `${name}[${count}]`, `more than knot ${p}`, values[p]);
  return new Knots(p, Float64Array.from(values));
}

/** One weight a control point, flat or in rows of `width`. */
export function readWeights(weights: unknown, count: number, width: number, type: string): Float64Array {
  if (weights === undefined) return new Float64Array(count).fill(1);
  const rows = isList(weights) ? Array.from(weights) : [];
  const nested = rows.every((row) => isList(row) && row.length === width);
  const values = (nested ? rows.flatMap((row) => Array.from(row as number[])) : rows) as number[];
  if (values.length !== count) {
    refuse('INVALID_SHAPE', `${type} weights`, `${count} numbers, laid out as the control points are`, weights);
  }
  const least =
    values.reduce((most, weight) => (isCoordinate(weight) ? Math.max(most, weight) : most), 0) / WIDEST_RATIO;
  values.forEach((weight, i) => {
    if (isCoordinate(weight) && weight > 0 && weight >= least) return;
    const place = nested ? `${Math.floor(i / width)}][${i % width}` : i;
    refuse('INVALID_SHAPE', `${type} weights[${place}]`, 'a positive number, at least 1e-9 of the largest', weight);
  });
  return Float64Array.from(values);
}

export function readTolerance(tolerance: number | undefined, type: string): number | undefined {
  if (tolerance === undefined || readLength(tolerance, `${type} tolerance`) > 0) return tolerance;
  refuse('INVALID_SHAPE', `${type} tolerance`, 'more than zero', tolerance);
}
