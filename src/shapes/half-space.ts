import { readObject, readVector } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Vec3, VectorLike } from '../core/types.ts';
import { HalfSpaceGeometry } from '../geometry/half-space.ts';
import type { ShapeJSON } from '../geometry/shape.ts';
import { treeOfOne } from '../geometry/sub-shapes.ts';
import { Vector } from '../math/vector.ts';
import { ConcaveShape } from '../query/engine.ts';

/** Everything on one side of a plane through the origin. */
export class HalfSpace extends ConcaveShape {
  readonly type = 'halfSpace';

  /** @internal */
  constructor(
    /** As it was given: it points out of the solid, and may have any length. */
    readonly normal: Readonly<Vec3>,
  ) {
    const unit = new Vector(...normal);
    if (!unit.normalize()) refuse('INVALID_SHAPE', 'halfSpace normal', 'a vector that is not zero', normal);
    super(treeOfOne(new HalfSpaceGeometry(unit)));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, normal: [...this.normal] };
  }
}

/** Makes a half-space that is solid on the side opposite its normal. Its collider's position is on the plane. */
export function halfSpace(options: { normal: VectorLike }): HalfSpace {
  const { normal } = readObject(options, "halfSpace's argument", '{ normal: [0, 1, 0] }');
  return new HalfSpace(Object.freeze(readVector(normal, 'halfSpace normal', 3) as Vec3));
}
