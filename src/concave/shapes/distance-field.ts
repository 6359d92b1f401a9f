import { isList, LARGEST, readObject, readPoints, readVector } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import type { Vec3, VectorLike } from '../../base/types.ts';
import { Vector } from '../../math/vector.ts';
import { readShape } from '../../shapes/collider.ts';
import { Finding } from '../../shapes/engine.ts';
import type { Shape, ShapeJSON } from '../../shapes/shape.ts';
import { Assembly, assemble, assemblyOf } from '../assembly.ts';
import { ConcaveShape, Derived } from '../engine.ts';
import { closestPoint, findBounds } from '../single.ts';
import { FacetedBody } from '../solids/faceted-body.ts';
import { surfaceNet } from '../solids/surface-net.ts';
import { atLevel } from '../splines/level-pair.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import { readCount } from './heightfield.ts';

const MOST_SAMPLES = 2 ** 27;
const BAKED_RESOLUTION = 32;
/** Of a cell: less than the triangles between the samples stray. */
const SPLINE_TOLERANCE = 1 / 64;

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
    super(parts ? assemble(new FacetedBody(parts, Math.hypot(...cellOf(resolution, min, max)))) : new Assembly([]));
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

/** The same shape, with triangles standing for its splines. They are far quicker to measure. */
function withSplinesAt(shape: Shape, tolerance: number): Shape {
  const pieces = assemblyOf(shape).pieces.map((piece) => atLevel(piece, tolerance));
  return new Derived('rounded', shape, new Assembly(pieces), shape.toJSON, { radius: 0 });
}

/** Samples any shape's signed distances into a field. A shape with an open surface is grown by half a cell to show it. */
export function bakeDistanceField(shape: Shape, options: BakeOptions = {}): DistanceField {
  const type = 'bakeDistanceField';
  readShape(shape, `${type} shape`);
  const given = readObject(options, `${type} options`, '{ resolution: 64 }', 'INVALID_ARGUMENT');
  const [counts, total] = readResolution(given.resolution ?? BAKED_RESOLUTION, type);
  const [low, high, point] = [new Vector(), new Vector(), new Vector()];
  findBounds({ shape, frame: IDENTITY }, low, high);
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
  const [stepX, stepY, stepZ] = cellOf(counts, min, max);
  const isOpen = assemblyOf(shape).pieces.some(({ body, radius }) => !body.solid && radius === 0);
  const growth = isOpen ? Math.hypot(stepX, stepY, stepZ) / 2 : 0;
  const source = withSplinesAt(shape, SPLINE_TOLERANCE * Math.min(stepX, stepY, stepZ));
  const found = new Finding();
  const values = new Float64Array(total).map((_, i) => {
    const row = Math.floor(i / counts[0]);
    const layer = Math.floor(row / counts[1]);
    point.set(min[0] + stepX * (i % counts[0]), min[1] + stepY * (row % counts[1]), min[2] + stepZ * layer);
    closestPoint(source, point, found);
    return Math.min(found.distance - growth, LARGEST);
  });
  return new DistanceField(values, counts, min, max);
}
