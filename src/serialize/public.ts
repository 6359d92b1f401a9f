export { deserialize, serialize } from './serialize.ts';
export { type ToMeshOptions, toMesh } from './to-mesh.ts';
