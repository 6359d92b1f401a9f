import type { BroadPhaseKind } from '../broadphase/broad-phase.ts';
import { readCallback, readObject, readReach, refuseReach, WIDEST_MARGIN } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Impact, RayHit, Separation } from '../core/types.ts';
import type { Body } from './body.ts';
import { type BodyTraits, readBits } from './document.ts';

/** Options of a new `World`. */
export interface WorldOptions {
  /** What finds the pairs among the bodies that are not fixed. `'auto'` by default. */
  broadPhase?: BroadPhaseKind;
  /** A label for the unit of length, kept in scene JSON. It changes no number. */
  unit?: string | null;
}

/** Options of `pairs`, `contacts` and `events`. */
export interface PairOptions<B> {
  /** Also counts bodies that are apart by no more than this. */
  margin?: number;
  /** Return false to drop a pair before its shapes are tested. It may query the world, but not change it. */
  filter?: (a: B, b: B) => boolean;
}

/** Options of `collisions`. */
export interface CollisionOptions<B> extends PairOptions<B> {
  /** As for `distance`. */
  tolerance?: number;
}

/** What `world.update` changes. An omitted field stays as it was. */
export interface BodyChanges<Shape> extends Omit<BodyTraits, 'name' | 'data'> {
  shape?: Shape;
}

/** Which bodies a query looks at. */
export interface SearchOptions<B> {
  /** Only bodies whose `layer` has one of these bits. */
  mask?: number;
  /** Return false to pass over a body. It may query the world, but not change it. */
  filter?: (body: B) => boolean;
}

export interface RayOptions<B> extends SearchOptions<B> {
  /** Written, given a `body` and returned in place of a new result. Make one with `createRayHit`. */
  out?: RayHit<number[]>;
}

export interface OverlapOptions<B> extends SearchOptions<B> {
  /** Also counts bodies that are no farther away than this. */
  margin?: number;
}

export interface NearestOptions<B> extends SearchOptions<B> {
  /** Passes over bodies that are farther away than this. */
  maxDistance?: number;
  /** As for `distance`. */
  tolerance?: number;
  /** Written, given a `body` and returned in place of a new result. Make one with `createSeparation`. */
  out?: Separation<number[]>;
}

export interface CastOptions<B> extends OverlapOptions<B> {
  /** As for `timeOfImpact`: skips contacts at the start that are not closing. */
  ignoreSeparating?: boolean;
  /** Written, given a `body` and returned in place of a new result. Make one with `createImpact`. */
  out?: Impact<number[]>;
}

const NO_OPTIONS = {};

/** The checked options of any query. */
export class Settings {
  margin = Number.NaN;
  maxDistance = Number.NaN;
  tolerance: number | undefined = undefined;
  mask: number | undefined = undefined;
  ignoreSeparating = false;
  filter: ((a: Body, b?: Body) => boolean) | undefined = undefined;
  out: { normal: number[] } | undefined = undefined;

  read(options: object = NO_OPTIONS): this {
    const given: Partial<Settings> = readObject(options, 'options', '{ filter }', 'INVALID_ARGUMENT');
    const {
      margin = 0,
      maxDistance = Number.POSITIVE_INFINITY,
      tolerance,
      mask,
      ignoreSeparating = false,
      filter,
      out,
    } = given;
    readCallback(filter, 'options.filter');
    if (typeof ignoreSeparating !== 'boolean') {
      refuse('INVALID_ARGUMENT', 'options.ignoreSeparating', 'true or false', ignoreSeparating);
    }
    if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'options.margin');
    if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) refuseReach(maxDistance, 'options.maxDistance');
    if (out !== undefined && typeof out?.normal !== 'object') {
      refuse(
        'INVALID_ARGUMENT',
        'options.out',
        'an object made by createRayHit, createImpact or createSeparation',
        out,
      );
    }
    this.margin = Math.min(margin, WIDEST_MARGIN);
    this.maxDistance = maxDistance;
    this.tolerance = tolerance === undefined ? undefined : readReach(tolerance, 'options.tolerance');
    this.mask = mask === undefined ? undefined : readBits(mask, 'options.mask');
    this.ignoreSeparating = ignoreSeparating;
    this.filter = filter;
    this.out = out;
    return this;
  }
}
