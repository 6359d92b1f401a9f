import { isList, readLengths, readObject, readPoints } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { Vec2, VectorLike } from '../../core/types.ts';
import type { ShapeJSON } from '../../geometry/shape.ts';
import { treeOfOne } from '../../geometry/sub-shapes.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { readCount } from '../limits.ts';
import { HeightfieldGeometry } from './geometry.ts';
import { Grid } from './grid.ts';

/** Triangles are numbered in 31 bits. */
const MOST_SAMPLES = 2 ** 28;
/** Each may add eight triangles of wall. */
const MOST_HOLES = 2 ** 22;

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
  /** The cells that are empty all the way down, each as `row * (columns - 1) + column`. */
  holes?: ArrayLike<number>;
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
    /** As they were given. */
    readonly holes: Uint32Array,
  ) {
    const grid = new Grid(rows, columns, heights, size[0], size[1], holes);
    super(treeOfOne(grid.walls.length > 0 ? new HeightfieldGeometry(grid) : null));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    const { type, rows, columns, heights, size, holes } = this;
    return {
      type,
      rows,
      columns,
      heights: Array.from(heights),
      size: [...size],
      ...(holes.length > 0 && { holes: Array.from(holes) }),
    };
  }
}

function readHoles(holes: unknown, cells: number): Uint32Array {
  if (!isList(holes)) refuse('INVALID_SHAPE', 'heightfield holes', 'a list of cell numbers', holes);
  if (holes.length > MOST_HOLES)
    refuse('LIMIT_EXCEEDED', 'The count of heightfield holes', `at most ${MOST_HOLES}`, holes.length);
  return Uint32Array.from(holes, (cell, i) => {
    if (typeof cell === 'number' && Number.isInteger(cell) && cell >= 0 && cell < cells) return cell;
    refuse('INVALID_SHAPE', `heightfield holes[${i}]`, `row * (columns - 1) + column, from 0 to ${cells - 1}`, cell);
  });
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
  const holes = readHoles(given.holes ?? [], (rows - 1) * (columns - 1));
  return new Heightfield(rows, columns, readPoints(heights, 'heightfield heights', 1), Object.freeze(size), holes);
}
