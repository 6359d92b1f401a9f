// What `decompose` takes, in either space.
import { isCoordinate, readObject } from './checks.ts';
import { refuse } from './errors.ts';

/** The options of `decompose`. */
export interface DecomposeOptions {
  /** How far a hull may stray from the shape. By default 2% of a mesh's diagonal, and nothing for a polygon. */
  tolerance?: number;
  /** The most hulls to return, even if they then stray farther. By default 256 for a mesh, and any for a polygon. */
  maxParts?: number;
  /** Hears a rough share of the work done, which rises from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Rejects the call with the code `ABORTED`. */
  signal?: AbortSignal;
}

/** @internal */
export function readDecomposeOptions(options: DecomposeOptions): DecomposeOptions {
  const given = readObject(options, "decompose's options", '{ tolerance: 0.01 }', 'INVALID_ARGUMENT');
  const check = (name: keyof DecomposeOptions, isRight: boolean, wanted: string): void => {
    if (given[name] !== undefined && !isRight) refuse('INVALID_ARGUMENT', `options.${name}`, wanted, given[name]);
  };
  const { tolerance, maxParts = 1, onProgress, signal } = given;
  check('tolerance', isCoordinate(tolerance) && tolerance > 0, 'a finite length above zero');
  const isCount = Number.isInteger(maxParts) || maxParts === Number.POSITIVE_INFINITY;
  check('maxParts', isCount && maxParts >= 1, 'a whole number, 1 or more');
  check('onProgress', typeof onProgress === 'function', 'a function');
  check('signal', typeof signal?.aborted === 'boolean', 'an AbortSignal');
  return given;
}
