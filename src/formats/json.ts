import { OsculateError, refuse } from '../base/errors.ts';
import { compound } from '../concave/shapes/compound.ts';
import { halfSpace } from '../concave/shapes/half-space.ts';
import { heightfield } from '../concave/shapes/heightfield.ts';
import { mesh } from '../concave/shapes/mesh.ts';
import { cone, cylinder } from '../shapes/axial.ts';
import { box } from '../shapes/box.ts';
import { capsule } from '../shapes/capsule.ts';
import { convexHull } from '../shapes/convex-hull.ts';
import { ellipsoid } from '../shapes/ellipsoid.ts';
import { minkowskiDifference, minkowskiSum } from '../shapes/minkowski.ts';
import { rounded } from '../shapes/rounded.ts';
import { scaled } from '../shapes/scaled.ts';
import { Shape } from '../shapes/shape.ts';
import { sphere } from '../shapes/sphere.ts';

/** A shape's JSON is its constructor's argument plus `type`, and the constructor checks it. */
const CONSTRUCTORS: Record<string, (options: never) => Shape> = {
  sphere,
  box,
  capsule,
  cylinder,
  cone,
  ellipsoid,
  convexHull,
  rounded,
  scaled,
  minkowskiSum,
  minkowskiDifference,
  mesh,
  compound,
  heightfield,
  halfSpace,
};

/** Far above real use, and far below the depth that would overflow the stack. */
const DEEPEST = 64;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function readShapeJSON(json: unknown, name: string, depth: number): Shape {
  if (json instanceof Shape) return json;
  if (!isRecord(json)) refuse('INVALID_SHAPE', name, 'an object such as { "type": "sphere", "radius": 1 }', json);
  if (depth > DEEPEST) {
    throw new OsculateError('LIMIT_EXCEEDED', `Shapes are nested more than ${DEEPEST} deep. Flatten the nesting.`);
  }
  const { type } = json;
  if (typeof type !== 'string' || !Object.hasOwn(CONSTRUCTORS, type)) {
    refuse('INVALID_SHAPE', `${name}.type`, `one of ${Object.keys(CONSTRUCTORS).join(', ')}`, type);
  }

  // Shapes hold others in three ways: directly as `shape`, in the colliders `a` and `b`, or in a list of `children`.
  const withShape = (holder: unknown, path: string): unknown =>
    isRecord(holder) && 'shape' in holder
      ? { ...holder, shape: readShapeJSON(holder.shape, `${path}.shape`, depth + 1) }
      : holder;
  const { a, b, children } = json;
  const options = {
    ...(withShape(json, name) as object),
    a: withShape(a, `${name}.a`),
    b: withShape(b, `${name}.b`),
    children: Array.isArray(children)
      ? children.map((child, i) => withShape(child, `${name}.children[${i}]`))
      : children,
  };
  return CONSTRUCTORS[type](options as never);
}

/** Makes a shape from the parsed JSON that `JSON.stringify(shape)` writes. */
export function shapeFromJSON(json: unknown): Shape {
  return readShapeJSON(json, 'shape', 0);
}
