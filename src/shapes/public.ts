export type { Collider, Pose, Shape, ShapeJSON } from '../geometry/shape.ts';
export { type AxialOptions, type Cone, type Cylinder, cone, cylinder } from './axial.ts';
export { type Box, box } from './box.ts';
export { type Capsule, type CapsuleOptions, capsule } from './capsule.ts';
export { type Compound, compound } from './compound.ts';
export { type ConvexHull, convexHull } from './convex-hull/convex-hull.ts';
export { type Csg, type CsgOperation, type CsgOptions, csg } from './csg/csg.ts';
export { type CustomConvex, type CustomSupport, customConvex } from './custom-convex.ts';
export { type DeformableMesh, deformableMesh, selfIntersections } from './deformable-mesh/deformable-mesh.ts';
export {
  type BakeOptions,
  bakeDistanceField,
  type DistanceField,
  type DistanceFieldOptions,
  distanceField,
} from './distance-field/distance-field.ts';
export { type Ellipsoid, ellipsoid } from './ellipsoid.ts';
export { type HalfSpace, halfSpace } from './half-space.ts';
export { type Heightfield, type HeightfieldOptions, heightfield } from './heightfield/heightfield.ts';
export { type Mesh, type MeshOptions, mesh } from './mesh/mesh.ts';
export { type Minkowski, type MinkowskiOptions, minkowskiDifference, minkowskiSum } from './minkowski.ts';
export {
  type Nurbs,
  type NurbsCurveOptions,
  type NurbsSurfaceOptions,
  nurbsCurve,
  nurbsSurface,
} from './nurbs/nurbs.ts';
export { type PointCloud, type PointCloudOptions, pointCloud } from './point-cloud.ts';
export { shapeFromJSON } from './registry.ts';
export { rounded } from './rounded.ts';
export { scaled } from './scaled.ts';
export { type Sphere, sphere } from './sphere.ts';
export { type Voxels, type VoxelsOptions, voxels } from './voxels/voxels.ts';
