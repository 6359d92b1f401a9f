import { readLength, readObject } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { Bounds, Impact, VectorLike } from '../../base/types.ts';
import { Vector } from '../../math/vector.ts';
import type { SearchOptions } from '../options.ts';
import { readVectorInto } from '../pose.ts';
import type { ColliderIn, Geometry } from '../space.ts';

/** Options of `moveAndSlide`. */
export interface SlideOptions<B> extends SearchOptions<B> {
  /** Along Y by default. */
  up?: VectorLike;
  /** The gap that is kept around the collider. By default a hundredth of its size. */
  skin?: number;
  /** The steepest ground that can be stood on and climbed, in radians. π/4 by default. */
  maxSlope?: number;
  /** The highest ledge that is stepped onto. 0 by default. */
  stepHeight?: number;
  /** How far to follow ground that falls away, when the move starts on it and does not rise. 0 by default. */
  snapDistance?: number;
}

/** The answer of `moveAndSlide`. */
export interface SlideResult<V, B> {
  position: V;
  /** Whether the collider ends on ground that it can stand on. */
  grounded: boolean;
  /** What turned the move, in order. The collider is A, and `time` is the share of the move spent by then. */
  hits: (Impact<V> & { body: B })[];
}

/** The two queries of a space that `moveAndSlide` needs beside its world's. */
export interface Gauges<G extends Geometry = Geometry> {
  bounds(collider: ColliderIn<G>): Bounds<G['vector']>;
  /** Only for a shape that has a `core`, and so is convex. */
  support(collider: ColliderIn<G>, direction: VectorLike): G['vector'];
}

/** The checked options, and the lengths that follow from them. */
export interface Manner extends SearchOptions<never> {
  up: Vector;
  size: number;
  skin: number;
  /** Casts look for a gap this much less than the one kept, so that sliding along a surface does not hit it anew. */
  play: number;
  /** The least upward part of the normal of ground. */
  flatness: number;
  stepHeight: number;
  snapDistance: number;
}

const DEFAULT_SKIN = 0.01;
const PLAY_IN_SKIN = 1 / 256;
/** Of the collider's size: casts may take a gap of a millionth for contact. */
const LEAST_PLAY = 4e-6;
/** Of the distance from the origin: several roundings of a position. */
const POSITION_ROUNDING = 64 * Number.EPSILON;
/** In radians, so that a slope of exactly `maxSlope` is ground, though its normal is rounded. */
const SLOPE_SLACK = 1e-4;

const numbers = /* @__PURE__ */ new Float64Array(3);

export function readSpatial(value: unknown, name: string, dimensions: number): Vector {
  readVectorInto(value, name, dimensions, numbers, 'INVALID_ARGUMENT');
  return new Vector(numbers[0], numbers[1], numbers[2]);
}

export function readManner(options: SlideOptions<never>, { min, max }: Bounds<number[]>, travel: number): Manner {
  const given = readObject(options, 'options', '{ stepHeight: 0.3 }', 'INVALID_ARGUMENT');
  const { maxSlope = Math.PI / 4, stepHeight = 0, snapDistance = 0, mask, filter } = given;
  const up = given.up === undefined ? new Vector(0, 1, 0) : readSpatial(given.up, 'options.up', min.length);
  if (!up.normalize()) refuse('INVALID_ARGUMENT', 'options.up', 'a vector that is not zero', given.up);
  if (typeof maxSlope !== 'number' || !(maxSlope >= 0 && maxSlope <= Math.PI / 2)) {
    refuse('INVALID_ARGUMENT', 'options.maxSlope', 'an angle in radians, from 0 to π/2', maxSlope);
  }

  let squared = 0;
  let farthest = 0;
  for (let axis = 0; axis < min.length; axis++) {
    squared += (max[axis] - min[axis]) ** 2;
    farthest = Math.max(farthest, -min[axis], max[axis]);
  }
  if (!Number.isFinite(squared)) refuse('UNSUPPORTED', "collider's size", 'finite, for it to slide', squared);
  // A point has no size of its own to scale the gaps by.
  const size = Math.sqrt(squared) / 2 || travel;
  const { skin = DEFAULT_SKIN * size } = given;
  readLength(skin, 'options.skin', 'INVALID_ARGUMENT');
  const play = Math.max(PLAY_IN_SKIN * skin, LEAST_PLAY * size, POSITION_ROUNDING * farthest);
  return {
    up,
    size,
    skin: Math.max(skin, 2 * play),
    play,
    flatness: Math.max(Math.cos(maxSlope + SLOPE_SLACK), SLOPE_SLACK),
    stepHeight: readLength(stepHeight, 'options.stepHeight', 'INVALID_ARGUMENT'),
    snapDistance: readLength(snapDistance, 'options.snapDistance', 'INVALID_ARGUMENT'),
    mask,
    filter,
  };
}
