import { readCallback, readChoice, readLength, readObject } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Bounds, Impact, VectorLike } from '../core/types.ts';
import { cos } from '../math/elementary.ts';
import { Vector } from '../math/vector.ts';
import { Body } from '../world/body.ts';
import { toVector } from '../world/collider-view.ts';
import type { SearchOptions } from '../world/options.ts';
import { readVectorInto } from '../world/pose.ts';

/** What a collider stands on. */
export interface Ground<V, B> {
  body: B;
  /** On the body. */
  point: V;
  /** Out of the ground. Between steep slopes, it is the direction of their joint support. */
  normal: V;
  /** Where the body was, so that the next move can tell how it has moved since. */
  bodyPosition: V;
  bodyRotation: B extends { rotation: infer Rotation } ? Rotation : never;
  /** As in the result. A collider that was crushed is not shot out when the body is halfway through it. */
  crushed: boolean;
}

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
  /** The last result's `ground`. The collider is first carried by however that body has moved since. */
  ground?: Ground<number[], B> | null;
  /** `'floating'` has no up, ground or steps: it is for top-down games, flying and swimming. */
  mode?: 'grounded' | 'floating';
}

/** The answer of `moveAndSlide`. */
export interface SlideResult<V, B> {
  position: V;
  /** Whether the collider ends on ground that it can stand on. */
  grounded: boolean;
  /** What turned the move, in order. The collider is A, and `time` is the share of the move spent by then. */
  hits: (Impact<V> & { body: B })[];
  /** Whether the collider overlaps something and no free place was found. It is then not pushed at all. */
  crushed: boolean;
  /** Null unless `grounded`. */
  ground: Ground<V, B> | null;
}

const MODES = ['grounded', 'floating'] as const;
const DEFAULT_SKIN = 0.01;
const PLAY_IN_SKIN = 1 / 256;
/** Of the collider's size: casts may take a gap of a millionth for contact. */
const LEAST_PLAY = 4e-6;
/** Of the distance from the origin: several roundings of a position. */
const POSITION_ROUNDING = 64 * Number.EPSILON;
/** In radians, so that a slope of exactly `maxSlope` is ground, though its normal is rounded. */
const SLOPE_SLACK = 1e-4;

const numbers = /* @__PURE__ */ new Float64Array(3);

export function readSpatial(value: unknown, name: string, dimensions: number, out: Vector): Vector {
  readVectorInto(value, name, dimensions, numbers, 'INVALID_ARGUMENT');
  return out.load(numbers);
}

/** The checked options, and the lengths that follow from them and the collider's box. */
export class SlideSettings {
  readonly up = new Vector();
  readonly halfExtents = new Vector();
  /** The middle of the collider's box, from its position. */
  readonly center = new Vector();
  size = Number.NaN;
  skin = Number.NaN;
  /** Casts look for a gap this much less than the one kept, so that sliding along a surface does not hit it anew. */
  play = Number.NaN;
  /** The least that the play may be: lengths below it are rounding. */
  tolerance = Number.NaN;
  /** The cosine and sine of the steepest ground's slope. */
  slopeCos = Number.NaN;
  slopeSin = Number.NaN;
  stepHeight = Number.NaN;
  snapDistance = Number.NaN;
  floating = false;
  ground: Ground<number[], Body> | null = null;
  mask: number | undefined = undefined;
  filter: ((body: Body) => boolean) | undefined = undefined;

  read(options: SlideOptions<Body>, { min, max }: Bounds<number[]>, position: Vector, displacement: Vector): void {
    const given = readObject(options, 'options', '{ stepHeight: 0.3 }', 'INVALID_ARGUMENT');
    const {
      maxSlope = Math.PI / 4,
      stepHeight = 0,
      snapDistance = 0,
      mode = 'grounded',
      ground = null,
      filter,
    } = given;
    const { up, halfExtents, center } = this;
    if (given.up === undefined) up.set(0, 1, 0);
    else readSpatial(given.up, 'options.up', min.length, up);
    if (!up.normalize()) refuse('INVALID_ARGUMENT', 'options.up', 'a vector that is not zero', given.up);
    if (typeof maxSlope !== 'number' || !(maxSlope >= 0 && maxSlope <= Math.PI / 2)) {
      refuse('INVALID_ARGUMENT', 'options.maxSlope', 'an angle in radians, from 0 to π/2', maxSlope);
    }
    if (ground !== null && !(ground.body instanceof Body)) {
      refuse('INVALID_ARGUMENT', 'options.ground', "the last result's ground, or null", ground);
    }
    readCallback(filter, 'options.filter');

    halfExtents.scale(halfExtents.subtract(toVector(max, halfExtents), toVector(min, center)), 0.5);
    const size = halfExtents.length();
    if (!Number.isFinite(size)) refuse('UNSUPPORTED', "collider's size", 'finite, for it to slide', size);
    const farthest = center.add(center, halfExtents).length() + size;
    center.subtract(center, position);
    // A point has no size of its own to scale the gaps by.
    this.size = size || displacement.length();
    const skin =
      given.skin === undefined ? DEFAULT_SKIN * this.size : readLength(given.skin, 'options.skin', 'INVALID_ARGUMENT');
    this.tolerance = Math.max(LEAST_PLAY * this.size, POSITION_ROUNDING * farthest);
    this.play = Math.max(PLAY_IN_SKIN * skin, this.tolerance);
    this.skin = Math.max(skin, 2 * this.play);
    this.slopeCos = Math.max(cos(maxSlope + SLOPE_SLACK), SLOPE_SLACK);
    this.slopeSin = Math.sqrt(1 - this.slopeCos * this.slopeCos);
    this.stepHeight = readLength(stepHeight, 'options.stepHeight', 'INVALID_ARGUMENT');
    this.snapDistance = readLength(snapDistance, 'options.snapDistance', 'INVALID_ARGUMENT');
    this.floating = readChoice(mode, 'options.mode', MODES) === 'floating';
    this.ground = ground;
    this.mask = given.mask;
    this.filter = filter;
  }
}
