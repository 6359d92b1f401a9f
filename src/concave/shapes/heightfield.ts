import { isList, readLengths, readObject, readPoints } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { Vec2, VectorLike } from '../../base/types.ts';
import type { ShapeJSON } from '../../shapes/shape.ts';
import { assemble } from '../assembly.ts';
import { TerrainBody } from '../bodies/terrain-body.ts';
import { Grid } from '../bodies/terrain-grid.ts';
import { ConcaveShape } from '../engine.ts';

/** Triangles are numbered in 31 bits. */
const MOST_SAMPLES = 2 ** 28;

/** The argument of `heightfield`. */
export interface HeightfieldOptions {
  /** How many samples there are along Z; at least 2. */
  rows: number;
  /** How many samples there are along X; at least 2. */
  columns: number;
  /** Along Y, row by row. */
  heights: ArrayLike<number>;
  /** The extent along X and along Z, centred on the origin. */
  size: VectorLike;
}

/** A grid of heights, and all that is below it. */
export class Heightfield extends ConcaveShape {
  readonly type = 'heightfield';

  /** @internal */
  constructor(
    readonly rows: number,
    readonly columns: number,
    /** The queries read this very array, so do not write to it. */
    readonly heights: Float64Array,
    readonly size: Readonly<Vec2>,
  ) {
    super(assemble(new TerrainBody(new Grid(rows, columns, heights, size[0], size[1]))));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    const { type, rows, columns, heights, size } = this;
    return { type, rows, columns, heights: Array.from(heights), size: [...size] };
  }
}

/** @internal */
export function readCount(value: unknown, name: string): number {
  if (!Number.isInteger(value) || (value as number) < 2)
    refuse('INVALID_SHAPE', name, 'a whole number, 2 or more', value);
  return value as number;
}

/** Makes a terrain from a grid of heights. It is solid below them, all the way down. */
export function heightfield(options: HeightfieldOptions): Heightfield {
  const given = readObject(options, "heightfield's argument", '{ rows, columns, heights, size: [10, 10] }');
  const rows = readCount(given.rows, 'heightfield rows');
  const columns = readCount(given.columns, 'heightfield columns');
  const count = rows * columns;
  if (count > MOST_SAMPLES) refuse('LIMIT_EXCEEDED', 'heightfield rows × columns', `at most ${MOST_SAMPLES}`, count);
  const { heights } = given;
  if (!isList(heights) || typeof heights[0] !== 'number') {
    refuse('INVALID_SHAPE', 'heightfield heights', 'a flat list of numbers, row by row', heights);
  }
  if (heights.length !== count) {
    refuse('INVALID_SHAPE', 'heightfield heights.length', `rows × columns, which is ${count}`, heights.length);
  }
  const size = readLengths(given.size, 'heightfield size', 2) as Vec2;
  if (size.includes(0)) refuse('INVALID_SHAPE', 'heightfield size', '[x, z] with both more than zero', size);
  return new Heightfield(rows, columns, readPoints(heights, 'heightfield heights', 1), Object.freeze(size));
}
