import { readObject, readVector } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import type { Quaternion, Vec3 } from '../core/types.ts';
import { readShape } from '../geometry/collider.ts';
import type { Collider, Shape } from '../geometry/shape.ts';
import { hypot } from '../math/elementary.ts';
import { toMesh } from '../serialize/public.ts';
import type { Geometry, Part } from './model/model.ts';
import { convert, readUnit } from './model/units.ts';
import { encodeBinarySTL, encodeOBJ, encodeTextSTL } from './writers/encode.ts';
import { encodeGLB } from './writers/glb.ts';

/** What the writers take: any colliders, such as those of `loadScene` or the bodies of a `World`. */
export type WritableParts = Iterable<Collider & { name?: string }>;

/** What all the writers share. */
export interface WriteOptions {
  /** How far the triangles may stray from a curved shape, as in `toMesh`. */
  tolerance?: number;
}

/** Writes GLB: a named node for each collider, and one mesh for each shape. `unit` is converted to glTF's metres. */
export function writeGLB(colliders: WritableParts, options: WriteOptions & { unit?: string | null } = {}): Uint8Array {
  const parts = partsOf(colliders, options);
  return encodeGLB(parts, convert(1, readUnit(options.unit ?? 'm', 'options.unit'), 'm'));
}

/** Writes OBJ in UTF-8: a named object for each collider, in world space and full precision. */
export function writeOBJ(colliders: WritableParts, options: WriteOptions = {}): Uint8Array {
  return encodeOBJ(partsOf(colliders, options));
}

/** Writes STL in world space: binary, as one solid, or with `ascii` as a named solid for each collider. */
export function writeSTL(colliders: WritableParts, options: WriteOptions & { ascii?: boolean } = {}): Uint8Array {
  const parts = partsOf(colliders, options);
  return options.ascii ? encodeTextSTL(parts) : encodeBinarySTL(parts);
}

function partsOf(colliders: WritableParts, options: WriteOptions): Part[] {
  const { tolerance } = readObject(options, 'options', '{ tolerance: 0.01 }', 'INVALID_ARGUMENT');
  if (typeof colliders?.[Symbol.iterator] !== 'function') {
    refuse('INVALID_ARGUMENT', 'colliders', 'a list such as [{ name, shape, position }]', colliders);
  }
  const geometries = new Map<Shape, Geometry>();
  const parts = Array.from(colliders, (collider, i): Part => {
    const path = `colliders[${i}]`;
    const { name = `part${i + 1}`, position = [0, 0, 0] } = readObject(collider, path, '{ shape }', 'INVALID_ARGUMENT');
    if (typeof name !== 'string') refuse('INVALID_ARGUMENT', `${path}.name`, 'a string', name);
    const shape = readShape(collider.shape, `${path}.shape`);
    const geometry = geometries.get(shape) ?? toMesh(shape, { tolerance });
    geometries.set(shape, geometry);
    const rotation = readRotation(collider.rotation ?? [0, 0, 0, 1], `${path}.rotation`);
    return { name, geometry, position: readVector(position, `${path}.position`, 3, 'INVALID_POSE') as Vec3, rotation };
  });
  if (parts.length === 0) throw new OsculateError('INVALID_ARGUMENT', 'colliders is empty. Give at least one.');
  return parts;
}

function readRotation(value: unknown, name: string): Quaternion {
  const rotation = readVector(value, name, 4, 'INVALID_POSE');
  const length = hypot(rotation[0], rotation[1], rotation[2], rotation[3]);
  if (length === 0) refuse('INVALID_POSE', name, 'a quaternion other than zero', value);
  return rotation.map((component) => component / length) as Quaternion;
}
