import { readLength, readObject, readPoints } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { PointList } from '../../core/types.ts';
import type { ShapeJSON } from '../../geometry/shape.ts';
import { treeOfOne } from '../../geometry/sub-shapes.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { checkPointCount } from '../limits.ts';
import { CellSet } from './cells.ts';
import { VoxelGeometry } from './geometry.ts';

/** Cubes that all stand alone have twelve triangles each. */
const MOST_CELLS = 2 ** 22;
const LARGEST_INDEX = 1e9;

/** The argument of `voxels`. */
export interface VoxelsOptions {
  /** Whole numbers, as `[[i, j, k], ...]` or flat. A cell runs from `size * [i, j, k]` to `size * [i + 1, j + 1, k + 1]`. */
  cells: PointList;
  /** The side of each cube. */
  size: number;
}

/** The solid that some cubes of a grid fill. */
export class Voxels extends ConcaveShape {
  readonly type = 'voxels';

  /** @internal */
  constructor(
    /** Flat. The queries read this very array, so do not write to it. */
    readonly cells: Int32Array,
    readonly size: number,
  ) {
    const geometry = new VoxelGeometry(new CellSet(cells), size);
    readLength(geometry.reach, 'The extent of voxels');
    super(treeOfOne(geometry));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { ...this.toRecord(), cells: Array.from(this.cells) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, cells: this.cells, size: this.size };
  }
}

/** Makes a solid of cubes on a grid, as in an occupancy map or a block world. Results name the cell as `part`. */
export function voxels(options: VoxelsOptions): Voxels {
  const { cells, size } = readObject(options, "voxels' argument", '{ cells: [[0, 0, 0]], size: 0.1 }');
  if (readLength(size, 'voxels size') === 0) refuse('INVALID_SHAPE', 'voxels size', 'more than zero', size);
  checkPointCount(cells, 'voxels cells', MOST_CELLS);
  const indices = readPoints(cells, 'voxels cells', 3);
  const bad = indices.findIndex((index) => !Number.isInteger(index) || Math.abs(index) > LARGEST_INDEX);
  if (bad >= 0) {
    const entry = typeof cells[0] === 'number' ? `[${bad}]` : `[${Math.floor(bad / 3)}][${bad % 3}]`;
    refuse('INVALID_SHAPE', `voxels cells${entry}`, `a whole number, at most ${LARGEST_INDEX} in size`, indices[bad]);
  }
  return new Voxels(Int32Array.from(indices), size);
}
