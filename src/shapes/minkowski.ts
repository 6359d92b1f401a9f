import { Core, composedSupport, Kind } from '../convex/core.ts';
import { leastCurvedSize, measureCore } from '../convex/extent.ts';
import { support } from '../convex/support.ts';
import { readObject } from '../core/checks.ts';
import { type ChildCollider, colliderToJSON, copyCollider, createPlaced, requireCore } from '../geometry/collider.ts';
import { BaseShape, type Collider, type ShapeJSON } from '../geometry/shape.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

type MinkowskiType = 'minkowskiSum' | 'minkowskiDifference';

/** Two convex colliders. */
export interface MinkowskiOptions {
  a: Collider;
  b: Collider;
}

/** Every point of `a` plus, or minus, every point of `b`. */
export class Minkowski extends BaseShape {
  /** @internal */
  constructor(
    readonly type: MinkowskiType,
    readonly a: ChildCollider,
    readonly b: ChildCollider,
    core: Core,
  ) {
    super(core);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, a: colliderToJSON(this.a), b: colliderToJSON(this.b) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, a: this.a, b: this.b };
  }
}

/** The support of a sum is the sum of the supports; `sign` is -1 to mirror B through the origin first. */
function combine(a: Core, transformA: Transform, b: Core, transformB: Transform, sign: number): Core {
  const core = new Core(Kind.Custom);
  const along = new Vector();
  // Added once, so that the difference of two far-away shapes keeps their detail.
  const offset = new Vector().addScaled(transformA.origin, transformB.origin, sign);
  const custom = (direction: Vector, out: Vector): void => {
    // Held in locals, since a user's support function may come back into this one.
    const { x, y, z } = direction;
    support(a, transformA.unrotate(direction, along), out);
    const { x: ax, y: ay, z: az } = transformA.rotate(out, out);
    along.x = sign * x;
    along.y = sign * y;
    along.z = sign * z;
    support(b, transformB.unrotate(along, along), out);
    transformB.rotate(out, out);
    out.x = ax + sign * out.x + offset.x;
    out.y = ay + sign * out.y + offset.y;
    out.z = az + sign * out.z + offset.z;
  };
  core.custom = composedSupport(custom, a, b);
  core.center.add(transformA.rotate(a.center, core.center), offset);
  core.center.addScaled(core.center, transformB.rotate(b.center, along), sign);
  core.radius = a.radius + b.radius;
  measureCore(core, 'flat', offset.length() + a.reach + b.reach);
  core.curvedSize = leastCurvedSize(a, b);
  return core;
}

function minkowski(type: MinkowskiType, options: MinkowskiOptions): Minkowski {
  const given = readObject(options, `${type}'s argument`, '{ a: collider, b: collider }');
  const [placedA, placedB] = [createPlaced(), createPlaced()];
  const a = copyCollider(given.a, `${type} a`, placedA);
  const b = copyCollider(given.b, `${type} b`, placedB);
  const [coreA, coreB] = [requireCore(a.shape, 'a', type), requireCore(b.shape, 'b', type)];
  return new Minkowski(
    type,
    a,
    b,
    combine(coreA, placedA.transform, coreB, placedB.transform, type === 'minkowskiSum' ? 1 : -1),
  );
}

/** Makes the shape that `b` sweeps as its origin visits every point of `a`. */
export function minkowskiSum(options: MinkowskiOptions): Minkowski {
  return minkowski('minkowskiSum', options);
}

/** Makes the configuration space object `a - b`, which holds the origin exactly when the two touch. */
export function minkowskiDifference(options: MinkowskiOptions): Minkowski {
  return minkowski('minkowskiDifference', options);
}
