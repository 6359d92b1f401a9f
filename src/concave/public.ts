export { type Compound, compound } from './shapes/compound.ts';
export { type HalfSpace, halfSpace } from './shapes/half-space.ts';
export { type Heightfield, type HeightfieldOptions, heightfield } from './shapes/heightfield.ts';
export { type Mesh, type MeshOptions, mesh } from './shapes/mesh.ts';
