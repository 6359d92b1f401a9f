export { deserialize, serialize } from './binary/serialize.ts';
export { shapeFromJSON } from './json.ts';
export { type ToMeshOptions, toMesh } from './mesh/to-mesh.ts';
