import { OsculateError } from '../../base/errors.ts';
import type { Mesh, Shape } from '../../index.ts';

export function toMesh(shape: Shape): Mesh {
  if ('vertices' in shape) return { indices: new Uint32Array(), ...shape } as Mesh;
  throw new OsculateError('UNSUPPORTED', `a shape of type ${shape.type} has no triangles.`);
}
