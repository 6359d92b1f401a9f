import { readObject, readReach, WIDEST_MARGIN } from '../base/checks.ts';
import { refuse } from '../base/errors.ts';
import type { BroadPhaseKind } from '../broad/broad-phase.ts';
import type { Body } from './body.ts';
import { readBits } from './document.ts';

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

/** Which bodies a query looks at. */
export interface SearchOptions<B> {
  /** Only bodies whose `layer` has one of these bits. */
  mask?: number;
  /** Return false to pass over a body. It may query the world, but not change it. */
  filter?: (body: B) => boolean;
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
}

export interface CastOptions<B> extends OverlapOptions<B> {
  /** As for `timeOfImpact`: skips contacts at the start that are not closing. */
  ignoreSeparating?: boolean;
}

/** The checked options of any query. */
export interface Settings {
  margin: number;
  maxDistance: number;
  tolerance: number | undefined;
  mask: number | undefined;
  ignoreSeparating: boolean;
  filter: ((a: Body, b?: Body) => boolean) | undefined;
}

export function readSettings(options: object = {}): Settings {
  const given: Partial<Settings> = readObject(options, 'options', '{ filter }', 'INVALID_ARGUMENT');
  const { margin = 0, tolerance, mask, ignoreSeparating = false, filter } = given;
  if (filter !== undefined && typeof filter !== 'function') {
    refuse('INVALID_ARGUMENT', 'options.filter', 'a function', filter);
  }
  if (typeof ignoreSeparating !== 'boolean') {
    refuse('INVALID_ARGUMENT', 'options.ignoreSeparating', 'true or false', ignoreSeparating);
  }
  return {
    margin: Math.min(readReach(margin, 'options.margin'), WIDEST_MARGIN),
    maxDistance: readReach(given.maxDistance, 'options.maxDistance'),
    tolerance: tolerance === undefined ? undefined : readReach(tolerance, 'options.tolerance'),
    mask: mask === undefined ? undefined : readBits(mask, 'options.mask'),
    ignoreSeparating,
    filter,
  };
}
