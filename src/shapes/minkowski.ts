import { readObject } from '../base/checks.ts';
import type { Frame } from '../math/frame.ts';
import { Vector } from '../math/vector.ts';
import { type ChildCollider, colliderToJSON, copyCollider, createPlaced, requireCore } from './collider.ts';
import { Core, Kind } from './core.ts';
import { leastCurvedSize, measureCore } from './extent.ts';
import { type Collider, Shape, type ShapeJSON } from './shape.ts';
import { support } from './support.ts';

type MinkowskiType = 'minkowskiSum' | 'minkowskiDifference';

/** Two convex colliders. */
export interface MinkowskiOptions {
  a: Collider;
  b: Collider;
}

/** Every point of `a` plus, or minus, every point of `b`. */
export class Minkowski extends Shape {
  /** @internal */
  constructor(
    readonly type: MinkowskiType,
    readonly a: ChildCollider,
    readonly b: ChildCollider,
    core: Core,
  ) {
    super(core, null);
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, a: colliderToJSON(this.a), b: colliderToJSON(this.b) };
  }
}

/** The support of a sum is the sum of the supports; `sign` is -1 to mirror B through the origin first. */
function combine(a: Core, frameA: Frame, b: Core, frameB: Frame, sign: number): Core {
  const core = new Core(Kind.Custom);
  const along = new Vector();
  // Added once, so that the difference of two far-away shapes keeps their detail.
  const offset = new Vector().addScaled(frameA.origin, frameB.origin, sign);
  core.custom = (direction: Vector, out: Vector): void => {
    // Held in locals, since a user's support function may come back into this one.
    const { x, y, z } = direction;
    support(a, frameA.unrotate(direction, along), out);
    const { x: ax, y: ay, z: az } = frameA.rotate(out, out);
    along.x = sign * x;
    along.y = sign * y;
    along.z = sign * z;
    support(b, frameB.unrotate(along, along), out);
    frameB.rotate(out, out);
    out.x = ax + sign * out.x + offset.x;
    out.y = ay + sign * out.y + offset.y;
    out.z = az + sign * out.z + offset.z;
  };
  core.center.add(frameA.rotate(a.center, core.center), offset);
  core.center.addScaled(core.center, frameB.rotate(b.center, along), sign);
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
    combine(coreA, placedA.frame, coreB, placedB.frame, type === 'minkowskiSum' ? 1 : -1),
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
