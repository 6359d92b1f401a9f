// World matrices. `updateWorldMatrix` will not do: some releases of three.js skip a `matrix` that was set by hand, and
// others overwrite a `matrixWorld` that was.
import type { Object3D } from 'three';

/** The parent's must be up to date. */
export function updateMatrix(object: Object3D): void {
  if (object.matrixAutoUpdate) object.updateMatrix();
  if (!object.matrixWorldAutoUpdate) return;
  if (object.parent) object.matrixWorld.multiplyMatrices(object.parent.matrixWorld, object.matrix);
  else object.matrixWorld.copy(object.matrix);
}

export function updateAncestors({ parent }: Object3D): void {
  if (!parent) return;
  updateAncestors(parent);
  updateMatrix(parent);
}
