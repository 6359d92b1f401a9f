// Pairs as they are sent to a worker, and the one way in which every thread measures them.
import type { Shape } from '../../index.ts';
import type { Placed } from '../parts/part.ts';
import { type Measure, measurePair, type Question } from './measure.ts';

export interface Task<Side = Placed> {
  a: Side;
  b: Side;
  question: Question;
}

/** A part whose shape is known by its number. */
export type Numbered = Omit<Placed, 'shape'> & { shape: number };

export function runner(shapeAt: (index: number) => Shape): (tasks: Task<Numbered>[]) => (Measure | null)[] {
  const placed = (side: Numbered): Placed => ({ ...side, shape: shapeAt(side.shape) });
  return (tasks) => tasks.map(({ a, b, question }) => measurePair(placed(a), placed(b), question));
}
