import { readObject, readVector } from '../base/checks.ts';
import { OsculateError, refuse } from '../base/errors.ts';
import type { Quaternion, Vec3 } from '../base/types.ts';
import { Mesh } from '../concave/shapes/mesh.ts';
import { readShape } from '../shapes/collider.ts';
import type { Collider } from '../shapes/shape.ts';
import type { Part } from './model/model.ts';
import { convert, readUnit } from './model/units.ts';
import { encodeBinarySTL, encodeOBJ, encodeTextSTL } from './writers/encode.ts';
import { encodeGLB } from './writers/glb.ts';

/** What the writers take: colliders whose shapes are meshes, such as those of `loadScene`. */
export type WritableParts = Iterable<Collider & { name?: string }>;

/** Writes GLB: a named node for each collider, and one mesh for each shape. `unit` is converted to glTF's metres. */
export function writeGLB(colliders: WritableParts, options: { unit?: string | null } = {}): Uint8Array {
  const parts = partsOf(colliders, options);
  return encodeGLB(parts, convert(1, readUnit(options.unit ?? 'm', 'options.unit'), 'm'));
}

/** Writes OBJ in UTF-8: a named object for each collider, in world space and full precision. */
export function writeOBJ(colliders: WritableParts): Uint8Array {
  return encodeOBJ(partsOf(colliders));
}

/** Writes STL in world space: binary, as one solid, or with `ascii` as a named solid for each collider. */
export function writeSTL(colliders: WritableParts, options: { ascii?: boolean } = {}): Uint8Array {
  const parts = partsOf(colliders, options);
  return options.ascii ? encodeTextSTL(parts) : encodeBinarySTL(parts);
}

function partsOf(colliders: WritableParts, options: object = {}): Part[] {
  readObject(options, 'options', '{}', 'INVALID_ARGUMENT');
  if (typeof colliders?.[Symbol.iterator] !== 'function') {
    refuse('INVALID_ARGUMENT', 'colliders', 'a list such as [{ name, shape, position }]', colliders);
  }
  const parts = Array.from(colliders, (collider, i): Part => {
    const path = `colliders[${i}]`;
    const { name = `part${i + 1}`, position = [0, 0, 0] } = readObject(collider, path, '{ shape }', 'INVALID_ARGUMENT');
    if (typeof name !== 'string') refuse('INVALID_ARGUMENT', `${path}.name`, 'a string', name);
    const geometry = readShape(collider.shape, `${path}.shape`);
    if (!(geometry instanceof Mesh)) refuse('UNSUPPORTED', `${path}.shape`, 'a mesh (toMesh makes one)', geometry.type);
    const rotation = readRotation(collider.rotation ?? [0, 0, 0, 1], `${path}.rotation`);
    return { name, geometry, position: readVector(position, `${path}.position`, 3, 'INVALID_POSE') as Vec3, rotation };
  });
  if (parts.length === 0) throw new OsculateError('INVALID_ARGUMENT', 'colliders is empty. Give at least one.');
  return parts;
}

function readRotation(value: unknown, name: string): Quaternion {
  const rotation = readVector(value, name, 4, 'INVALID_POSE');
  const length = Math.hypot(...rotation);
  if (length === 0) refuse('INVALID_POSE', name, 'a quaternion other than zero', value);
  return rotation.map((component) => component / length) as Quaternion;
}
