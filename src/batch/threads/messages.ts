// What passes between the calling thread and a worker.
import { shapeFromJSON } from '../../formats/json.ts';
import type { Shape } from '../../shapes/shape.ts';
import type { Column, Outcome, Question, Slice } from '../jobs/slice.ts';

export type PackedShape = unknown;

export function packShape(shape: Shape): PackedShape {
  return shape.toJSON();
}

export function unpackShape(packed: PackedShape): Shape {
  return shapeFromJSON(packed);
}

export type Order =
  /** Shapes, each with the indices at which it stands. Answered with `'ready'`. */
  | { shapes: [packed: PackedShape, indices: number[]][] }
  /** Holds for the slices that follow. */
  | { question: Question }
  /** Answered with a `Report`. The stage's buffer is transferred, both ways. */
  | { slice: Slice; buffer: ArrayBuffer };

export interface Report {
  outcome: Outcome;
  /** The outputs that lie in `buffer`. Those in shared memory were written in place. */
  staged: Column[];
  buffer: ArrayBuffer;
}

export type Reply = 'ready' | Report;
