// Skinned and morphed meshes, as they are drawn now.
import { type Mesh, type SkinnedMesh, Vector3 } from 'three';
import { updateAncestors, updateMatrix } from './matrices.ts';

export function isPosable(mesh: Mesh): boolean {
  return Boolean(
    (mesh as SkinnedMesh).skeleton ?? (mesh.geometry.morphAttributes.position && mesh.morphTargetInfluences),
  );
}

/** Brings the skeleton up to date, wherever its bones are, and returns all the numbers that the pose depends on. */
export function updatePose(mesh: Mesh): number[] {
  const { skeleton, bindMode, bindMatrixInverse, matrixWorld, morphTargetInfluences = [] } = mesh as SkinnedMesh;
  if (!skeleton) return [...morphTargetInfluences];
  for (const bone of skeleton.bones) {
    updateAncestors(bone);
    updateMatrix(bone);
  }
  if (bindMode === 'attached') bindMatrixInverse.copy(matrixWorld).invert();
  const matrices = [bindMatrixInverse, ...skeleton.bones.map((bone) => bone.matrixWorld)];
  return [...morphTargetInfluences, ...matrices.flatMap(({ elements }) => elements)];
}

/** In the mesh's own space. */
export function posedVertices(mesh: Mesh): Float64Array {
  const vertices = new Float64Array(3 * mesh.geometry.attributes.position.count);
  const vertex = new Vector3();
  for (let i = 0; 3 * i < vertices.length; i++) mesh.getVertexPosition(i, vertex).toArray(vertices, 3 * i);
  return vertices;
}
