export { selfIntersections } from './deforming/self-intersections.ts';
export { type Compound, compound } from './shapes/compound.ts';
export { type Csg, type CsgOperation, type CsgOptions, csg } from './shapes/csg.ts';
export { type DeformableMesh, deformableMesh } from './shapes/deformable-mesh.ts';
export {
  type BakeOptions,
  bakeDistanceField,
  type DistanceField,
  type DistanceFieldOptions,
  distanceField,
} from './shapes/distance-field.ts';
export { type HalfSpace, halfSpace } from './shapes/half-space.ts';
export { type Heightfield, type HeightfieldOptions, heightfield } from './shapes/heightfield.ts';
export { type Mesh, type MeshOptions, mesh } from './shapes/mesh.ts';
export {
  type Nurbs,
  type NurbsCurveOptions,
  type NurbsSurfaceOptions,
  nurbsCurve,
  nurbsSurface,
} from './shapes/nurbs.ts';
