// Turns colliders into what a page draws. It runs in the command, and in a robot's page.

import { isPolyhedral } from '../../check/parts/nested.ts';
import { printable } from '../../check/text.ts';
import { toList } from '../../core/checks.ts';
import { OsculateError } from '../../core/errors.ts';
import {
  type Bounds,
  bounds,
  type Collider,
  type Mesh,
  type Quaternion,
  type Shape,
  toMesh,
  type Vec3,
} from '../../index.ts';
import { weldExactly } from '../../math/mesh/weld.ts';
import type { Drawing, Model } from './data.ts';

type Part = Collider & { name: string };

const cornersOf = ({ min, max }: Bounds): number[] => [...min, ...max];

/** Parts that share a shape share its drawing. A shape that cannot be drawn adds to `warnings`. */
export function modelOf(parts: Part[], warnings: string[]): Model {
  const coordinates = parts.flatMap((part) => cornersOf(bounds(part))).filter(Number.isFinite);
  const extent = 1.5 * coordinates.reduce((most, coordinate) => Math.max(most, Math.abs(coordinate)), 0) || undefined;
  const drawings: Drawing[] = [];
  const known = new Map<Shape, number>();
  const placed = parts.map(({ name, shape, position = [0, 0, 0], rotation = [0, 0, 0, 1] }) => {
    const drawing = known.get(shape) ?? drawings.push(draw(shape, extent, name, warnings)) - 1;
    known.set(shape, drawing);
    const pose = {
      position: Array.from(toList(position)) as Vec3,
      rotation: Array.from(toList(rotation)) as Quaternion,
    };
    return { name: printable(name), drawing, ...pose };
  });
  return { drawings, parts: placed };
}

function draw(shape: Shape, extent: number | undefined, name: string, warnings: string[]): Drawing {
  const { min, max } = bounds({ shape });
  const center = min.map((low, axis) => (low + max[axis]) / 2).map((x) => (Number.isFinite(x) ? x : 0)) as Vec3;
  try {
    const endless = shape.type === 'halfSpace';
    const found = toMesh(shape, { extent: endless ? extent : undefined });
    // A section is filled by counting faces, which repeated ones would spoil.
    const triangles = (!found.source && found.repair?.parts) || found;
    return { ...trianglesOf(triangles, center), center, solid: found.solid, endless, exact: exactOf(shape) };
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    warnings.push(`"${name}" is checked but not drawn: ${error.message}`);
    return { vertices: new Float32Array(), indices: new Uint32Array(), center, solid: false, endless: false };
  }
}

/** Samples are bulky, and a finer mesh would show little more of them. */
function exactOf(shape: Shape): string | undefined {
  const isSampled = shape.type === 'pointCloud' || shape.type === 'distanceField';
  return isSampled || isPolyhedral(shape) ? undefined : JSON.stringify(shape);
}

/** Keeps each point once, numbered in the order of first use, which compresses best. */
export function trianglesOf(
  { vertices: points, indices: corners }: Pick<Mesh, 'vertices' | 'indices'>,
  center: Vec3,
): Pick<Drawing, 'vertices' | 'indices'> {
  const welded = weldExactly(points);
  const numbers = new Int32Array(welded.length).fill(-1);
  const vertices = new Float32Array(points.length);
  let count = 0;
  const indices = corners.map((corner) => {
    const point = welded[corner];
    if (numbers[point] < 0) {
      for (let axis = 0; axis < 3; axis++) vertices[3 * count + axis] = points[3 * point + axis] - center[axis];
      numbers[point] = count++;
    }
    return numbers[point];
  });
  return { vertices: vertices.slice(0, 3 * count), indices };
}
