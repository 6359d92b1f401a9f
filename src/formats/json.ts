import { readShapeJSON } from '../base/shape-json.ts';
import { compound } from '../concave/shapes/compound.ts';
import { csg } from '../concave/shapes/csg.ts';
import { deformableMesh } from '../concave/shapes/deformable-mesh.ts';
import { distanceField } from '../concave/shapes/distance-field.ts';
import { halfSpace } from '../concave/shapes/half-space.ts';
import { heightfield } from '../concave/shapes/heightfield.ts';
import { mesh } from '../concave/shapes/mesh.ts';
import { nurbsCurve, nurbsSurface } from '../concave/shapes/nurbs.ts';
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
  deformableMesh,
  nurbsSurface,
  nurbsCurve,
  compound,
  heightfield,
  halfSpace,
  csg,
  distanceField,
};

/** Makes a shape from the parsed JSON that `JSON.stringify(shape)` writes. */
export function shapeFromJSON(json: unknown): Shape {
  return readShapeJSON(json, { constructors: CONSTRUCTORS, isShape: (value) => value instanceof Shape });
}
