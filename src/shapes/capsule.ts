import { capsuleCore } from '../convex/primitives.ts';
import { readLength, readObject, readVector } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import { BaseShape, type ShapeJSON } from '../geometry/shape.ts';
import { hypot } from '../math/elementary.ts';
import { type AxialOptions, readAxial } from './axial.ts';

/** A capsule by half the length of its core segment along Y, or by that segment's ends. */
export type CapsuleOptions = AxialOptions | { from: VectorLike; to: VectorLike; radius: number };

/** Every point within `radius` of the segment from `from` to `to`. */
export class Capsule extends BaseShape {
  readonly type = 'capsule';
  /** Half the segment's length. */
  readonly halfHeight: number;

  /** @internal */
  constructor(
    readonly from: Readonly<Vec3>,
    readonly to: Readonly<Vec3>,
    readonly radius: number,
    private readonly givenByEnds: boolean,
  ) {
    super(capsuleCore(from, to, radius));
    this.halfHeight = hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) / 2;
    for (const part of [from, to, this]) Object.freeze(part);
  }

  toJSON(): ShapeJSON {
    const { type, from, to, halfHeight, radius } = this;
    return this.givenByEnds ? { type, from: [...from], to: [...to], radius } : { type, halfHeight, radius };
  }
}

/** Makes a capsule. Its whole length is the core segment's plus two radii. */
export function capsule(options: CapsuleOptions): Capsule {
  const given: Partial<AxialOptions> & { from?: VectorLike; to?: VectorLike } = readObject(
    options,
    "capsule's argument",
    '{ halfHeight: 1, radius: 0.5 }',
  );
  if (given.from === undefined && given.to === undefined) {
    const { halfHeight, radius } = readAxial(options as AxialOptions, 'capsule');
    return new Capsule([0, -halfHeight, 0], [0, halfHeight, 0], radius, false);
  }
  if (given.halfHeight !== undefined) {
    refuse('INVALID_SHAPE', 'capsule halfHeight', 'left out when from and to are given', given.halfHeight);
  }
  const from = readVector(given.from, 'capsule from', 3) as Vec3;
  const to = readVector(given.to, 'capsule to', 3) as Vec3;
  return new Capsule(from, to, readLength(given.radius, 'capsule radius'), true);
}
