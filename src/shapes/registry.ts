import { readShapeJSON } from '../core/shape-json.ts';
import { BaseShape, type Shape } from '../geometry/shape.ts';
import { cone, cylinder } from './axial.ts';
import { box } from './box.ts';
import { capsule } from './capsule.ts';
import { compound } from './compound.ts';
import { convexHull, loadConvexHull } from './convex-hull/convex-hull.ts';
import { csg } from './csg/csg.ts';
import type { CustomConvex } from './custom-convex.ts';
import { deformableMesh } from './deformable-mesh/deformable-mesh.ts';
import { distanceField } from './distance-field/distance-field.ts';
import { ellipsoid } from './ellipsoid.ts';
import { halfSpace } from './half-space.ts';
import { heightfield } from './heightfield/heightfield.ts';
import { loadMesh, mesh } from './mesh/mesh.ts';
import { minkowskiDifference, minkowskiSum } from './minkowski.ts';
import { nurbsCurve, nurbsSurface } from './nurbs/nurbs.ts';
import { pointCloud } from './point-cloud.ts';
import { type Rounded, rounded } from './rounded.ts';
import { type Scaled, scaled } from './scaled.ts';
import { sphere } from './sphere.ts';
import { voxels } from './voxels/voxels.ts';

declare module '../geometry/shape.ts' {
  interface ShapeTypes extends Made<typeof CONSTRUCTORS> {
    rounded: Rounded;
    scaled: Scaled;
    customConvex: CustomConvex;
  }
}

/** What each constructor makes. Those that are declared to make any shape are left out. */
type Made<Constructors extends Record<string, (options: never) => unknown>> = {
  [Type in Exclude<keyof Constructors, 'rounded' | 'scaled'>]: ReturnType<Constructors[Type]>;
};

/** Every shape, by its type. A shape's JSON is its constructor's argument plus `type`, and the constructor checks it. */
const CONSTRUCTORS = {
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
  pointCloud,
  voxels,
};

/** The shapes whose `toRecord` holds more than their constructor takes, such as a BVH. */
export const LOADERS: Record<string, (record: never) => Shape> = { convexHull: loadConvexHull, mesh: loadMesh };

/** Makes a shape from the parsed JSON that `JSON.stringify(shape)` writes. */
export function shapeFromJSON(json: unknown): Shape {
  return readShapeJSON<Shape>(json, {
    constructors: CONSTRUCTORS,
    isShape: (value): value is Shape => value instanceof BaseShape,
  });
}
