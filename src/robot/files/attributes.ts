// What URDF and SRDF share: attributes that hold names, numbers and poses.
import { describe, OsculateError } from '../../core/errors.ts';
import { parseDecimal } from '../../io/readers/numbers.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { cos, sin } from '../../math/elementary.ts';
import { Transform } from '../../math/transform.ts';
import { toTransform } from '../kinematics/pose.ts';

export function refuseXacro({ place }: XMLElement, text: string): never {
  const remedy = 'Expand the file first, or declare xmlns:xacro on its <robot> to have it expanded here.';
  throw new OsculateError('UNSUPPORTED_FORMAT', `${place}: ${describe(text)} is unexpanded xacro. ${remedy}`);
}

export function readText(element: XMLElement, name: string): string {
  const text = element.needAttribute(name);
  if (/\$[{(]/.test(text)) refuseXacro(element, text);
  return text;
}

/** Without `usual`, the attribute is required. `counts` are the lengths that the list may have. */
export function readNumbers(element: XMLElement, name: string, counts: number[], usual?: number[]): number[] {
  if (usual && !element.attributes[name]?.trim()) return usual;
  const text = readText(element, name);
  const numbers = text.trim().split(/\s+/).map(parseDecimal);
  if (counts.includes(numbers.length) && !numbers.some(Number.isNaN)) return numbers;
  const wanted = counts[0] === 1 ? 'a number' : `${counts[0]} numbers with spaces between them`;
  const point = text.includes(',') ? ', with decimal points and no commas' : '';
  return element.refuse(`"${name}" of <${element.tag}> must be ${wanted}${point}, but is ${describe(text)}.`);
}

export function readNumber(element: XMLElement, name: string, usual?: number): number {
  return readNumbers(element, name, [1], usual === undefined ? undefined : [usual])[0];
}

/** The `<origin>` of a joint or a collision element. Roll, pitch and yaw turn about the fixed X, Y and Z, in that order. */
export function readOrigin(holder: XMLElement): Transform {
  const origin = holder.child('origin');
  if (!origin) return new Transform();
  const position = readNumbers(origin, 'xyz', [3], [0, 0, 0]);
  const rotation = readNumbers(origin, 'quat_xyzw', [4], [0, 0, 0, 1]);
  if (rotation.every((x) => x === 0)) origin.refuse('"quat_xyzw" must not be zero.');
  if (origin.attributes.rpy && origin.attributes.quat_xyzw) origin.refuse('give "rpy" or "quat_xyzw", not both.');
  if (origin.attributes.quat_xyzw) return toTransform({ position, rotation }, 'origin');
  const halves = readNumbers(origin, 'rpy', [3], [0, 0, 0]).map((angle) => angle / 2);
  const [[sx, sy, sz], [cx, cy, cz]] = [halves.map(sin), halves.map(cos)];
  const [x, y, z] = [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz];
  return toTransform({ position, rotation: [x, y, z, cx * cy * cz + sx * sy * sz] }, 'origin');
}
