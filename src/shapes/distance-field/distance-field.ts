import { QueryResult } from '../../convex/result.ts';
import { isList, LARGEST, readObject, readPoints, readVector } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { Vec3, VectorLike } from '../../core/types.ts';
import { readShape } from '../../geometry/collider.ts';
import { FacetedGeometry } from '../../geometry/faceted.ts';
import type { Shape, ShapeJSON } from '../../geometry/shape.ts';
import { type SubShapeTree, treeOf, treeOfOne } from '../../geometry/sub-shapes.ts';
import { hypot } from '../../math/elementary.ts';
import { IDENTITY } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { findBounds, findClosestPoint } from '../../query/visitors/single.ts';
import { readCount } from '../limits.ts';
import { surfaceNet } from './surface-net.ts';
import { findLostSamples } from './thin-parts.ts';

const MOST_SAMPLES = 2 ** 27;
const BAKED_RESOLUTION = 32;
/** Of a cell: far less than the triangles between the samples stray. */
const SAMPLE_TOLERANCE = 1 / 256;
/** Of a cell: how deep a sample is put to keep a thin part. */
const THICKENING = 1 / 4;

/** The argument of `distanceField`. */
export interface DistanceFieldOptions {
  /** Signed distances, negative inside. X runs fastest, then Y, then Z. */
  values: ArrayLike<number>;
  /** How many samples there are along each axis, or one number for all three; at least 2. */
  resolution: number | VectorLike;
  /** Where the first sample is. */
  min: VectorLike;
  /** Where the last sample is. */
  max: VectorLike;
}

/** Options of `bakeDistanceField`. By default there are 32 samples a side, over the shape's box and a cell around it. */
export type BakeOptions = Partial<Omit<DistanceFieldOptions, 'values'>>;

/** The solid where sampled distances are zero or less. */
export class DistanceField extends ConcaveShape {
  readonly type = 'distanceField';

  /** @internal */
  constructor(
    /** Do not write to it. */
    readonly values: Float64Array,
    readonly resolution: Readonly<Vec3>,
    readonly min: Readonly<Vec3>,
    readonly max: Readonly<Vec3>,
  ) {
    const parts = surfaceNet({ values, counts: resolution, min, max });
    // The samples say which cells the surface passes through, but not where in them.
    const [x, y, z] = cellOf(resolution, min, max);
    super(treeOfOne(parts && new FacetedGeometry(parts, hypot(x, y, z))));
    for (const part of [resolution, min, max, this]) Object.freeze(part);
  }

  toJSON(): ShapeJSON {
    const { type, values, resolution, min, max } = this;
    return { type, values: Array.from(values), resolution: [...resolution], min: [...min], max: [...max] };
  }
}

function cellOf(counts: Readonly<Vec3>, min: Readonly<Vec3>, max: Readonly<Vec3>): number[] {
  return counts.map((count, axis) => (max[axis] - min[axis]) / (count - 1));
}

function readResolution(value: unknown, type: string): [counts: Vec3, total: number] {
  const name = `${type} resolution`;
  const given = isList(value) ? readVector(value, name, 3) : [value, value, value];
  const [x, y, z] = given.map((count) => readCount(count, name));
  if (x * y * z > MOST_SAMPLES) refuse('LIMIT_EXCEEDED', name, `at most ${MOST_SAMPLES} samples in all`, value);
  return [[x, y, z], x * y * z];
}

function readBox(givenMin: unknown, givenMax: unknown, type: string): [min: Vec3, max: Vec3] {
  const min = readVector(givenMin, `${type} min`, 3) as Vec3;
  const max = readVector(givenMax, `${type} max`, 3) as Vec3;
  if (max.some((high, axis) => high <= min[axis]))
    refuse('INVALID_SHAPE', `${type} max`, 'above min on each axis', max);
  return [min, max];
}

/** Makes a solid from a grid of signed distances. It ends at the grid's sides. */
export function distanceField(options: DistanceFieldOptions): DistanceField {
  const type = 'distanceField';
  const { values, resolution, min, max } = readObject(
    options,
    `${type}'s argument`,
    '{ values, resolution, min, max }',
  );
  const [counts, total] = readResolution(resolution, type);
  if (!isList(values) || typeof values[0] !== 'number') {
    refuse('INVALID_SHAPE', `${type} values`, 'a flat list of numbers', values);
  }
  if (values.length !== total) {
    refuse('INVALID_SHAPE', `${type} values.length`, `the product of resolution, which is ${total}`, values.length);
  }
  return new DistanceField(readPoints(values, `${type} values`, 1), counts, ...readBox(min, max, type));
}

/**
 * Samples any shape's signed distances into a field. A part that would slip between the samples is thickened, and a shape
 * with an open surface is grown by half a cell.
 */
export function bakeDistanceField(shape: Shape, options: BakeOptions = {}): DistanceField {
  const type = 'bakeDistanceField';
  readShape(shape, `${type} shape`);
  const given = readObject(options, `${type} options`, '{ resolution: 64 }', 'INVALID_ARGUMENT');
  const [counts, total] = readResolution(given.resolution ?? BAKED_RESOLUTION, type);
  const [low, high, point] = [new Vector(), new Vector(), new Vector()];
  findBounds(treeOf(shape), IDENTITY, low, high);
  const longest = Math.max(...point.subtract(high, low).toTuple());
  if (!(longest > 0 && longest <= LARGEST) && !(given.min && given.max)) {
    throw new OsculateError(
      'INVALID_ARGUMENT',
      `${type} needs min and max, since this ${shape.type} has no finite box.`,
    );
  }
  const room = point.copyList(counts.map((count) => longest / Math.max(count - 3, 1)));
  const [min, max] = readBox(
    given.min ?? low.subtract(low, room).toTuple(),
    given.max ?? high.add(high, room).toTuple(),
    type,
  );
  const cell = new Vector().copyList(cellOf(counts, min, max));
  const step = Math.min(cell.x, cell.y, cell.z);
  const source = treeOf(shape);
  const isOpen = source.list().some(({ geometry, radius }) => !geometry.solid && radius === 0);
  const growth = isOpen ? cell.length() / 2 : 0;
  const found = new QueryResult();
  const distanceFrom = (tree: SubShapeTree, place: Vector): number => {
    findClosestPoint(tree, place, found, SAMPLE_TOLERANCE * step);
    return found.distance;
  };
  const placeOf = (sample: number): Vector => {
    const row = Math.floor(sample / counts[0]);
    point.multiply(point.set(sample % counts[0], row % counts[1], Math.floor(row / counts[1])), cell);
    return point.add(point, low.copyList(min));
  };
  const values = new Float64Array(total).map((_, i) => Math.min(distanceFrom(source, placeOf(i)) - growth, LARGEST));
  const field = new DistanceField(values, counts, min, max);
  if (isOpen) return field;
  const lost = findLostSamples({
    values,
    counts,
    cell,
    placeOf,
    toShape: (place) => distanceFrom(source, place),
    toField: (place) => distanceFrom(field.tree, place),
  });
  for (const sample of lost) values[sample] = -THICKENING * step;
  return lost.size === 0 ? field : new DistanceField(values, counts, min, max);
}
