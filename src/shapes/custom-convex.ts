import { Core, Kind } from '../convex/core.ts';
import { measureCore } from '../convex/extent.ts';
import { readObject } from '../core/checks.ts';
import { callNested, Scratch } from '../core/context.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import type { Vec3 } from '../core/types.ts';
import { readPoint } from '../geometry/collider.ts';
import { BaseShape } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';

/** Writes into `out` the point of a shape that is farthest along a unit `direction`, both in model space. */
export type CustomSupport = (direction: Vec3, out: Vec3) => unknown;

/** A convex shape known only by its support function. */
export class CustomConvex extends BaseShape {
  readonly type = 'customConvex';

  /** @internal */
  constructor(
    readonly support: CustomSupport,
    owner: object,
  ) {
    super(customCore(support.bind(owner)));
    Object.freeze(this);
  }

  toJSON(): never {
    throw new OsculateError(
      'UNSUPPORTED',
      'A customConvex is a function, so it has no JSON. Store a convexHull of its support points instead.',
    );
  }
}

const scratch = /* @__PURE__ */ new Scratch((): { along: Vec3; point: Vec3 } => ({
  along: [Number.NaN, 0, 0],
  point: [Number.NaN, 0, 0],
}));

function customCore(callback: CustomSupport): Core {
  const core = new Core(Kind.Custom);
  core.custom = (direction: Vector, out: Vector): void => {
    const { along, point } = scratch.get();
    // Every custom shape shares these lists, and a faulty callback may have resized one.
    if (along.length !== 3 || point.length !== 3) along.length = point.length = 3;
    along[0] = direction.x;
    along[1] = direction.y;
    along[2] = direction.z;
    // A callback that writes nothing is then caught, not mistaken for its last answer.
    point[0] = point[1] = point[2] = Number.NaN;
    const returned = callNested(callback, along, point);
    const written = Number.isNaN(point[0]) && typeof returned === 'object' ? returned : point;
    readPoint(written, "The point that customConvex's support writes into out", out);
  };

  // The mean of support points in spread directions is inside the shape.
  const [direction, point] = [new Vector(), new Vector()];
  for (let corner = 0; corner < 8; corner++) {
    direction.set(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1).normalize();
    core.custom(direction, point);
    core.center.addScaled(core.center, point, 1 / 8);
  }
  return measureCore(core, 'curved');
}

/** Makes a convex shape from its support function, which must always give the same answer. It has no JSON. */
export function customConvex(options: { support: CustomSupport }): CustomConvex {
  const { support } = readObject(options, "customConvex's argument", '{ support(direction, out) { ... } }');
  if (typeof support !== 'function') {
    refuse('INVALID_SHAPE', 'customConvex support', 'a function (direction, out)', support);
  }
  return new CustomConvex(support, options);
}
