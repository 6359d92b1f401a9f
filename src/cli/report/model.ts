// Turns colliders into what a page draws. It runs in the command, and in a robot's page.
import { OsculateError } from '../../base/errors.ts';
import { weldExactly } from '../../concave/mesh/weld.ts';
import { type Bounds, bounds, type Collider, type Quaternion, type Shape, toMesh, type Vec3 } from '../../index.ts';
import { printable } from '../shared/terminal.ts';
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
    const pose = { position: Array.from(position) as Vec3, rotation: Array.from(rotation) as Quaternion };
    return { name: printable(name), drawing, ...pose };
  });
  return { drawings, parts: placed };
}

function draw(shape: Shape, extent: number | undefined, name: string, warnings: string[]): Drawing {
  const { min, max } = bounds({ shape });
  const center = min.map((low, axis) => (low + max[axis]) / 2).map((x) => (Number.isFinite(x) ? x : 0)) as Vec3;
  try {
    const endless = shape.type === 'halfSpace';
    const { vertices, indices, solid } = toMesh(shape, { extent: endless ? extent : undefined });
    return { ...compact(vertices, indices, center), center, solid, endless };
  } catch (error) {
    if (!(error instanceof OsculateError)) throw error;
    warnings.push(`"${name}" is checked but not drawn: ${error.message}`);
    return { vertices: new Float32Array(), indices: new Uint32Array(), center, solid: false, endless: false };
  }
}

/** Keeps each point once, numbered in the order of first use, which compresses best. */
function compact(points: Float64Array, corners: Uint32Array, center: Vec3): Pick<Drawing, 'vertices' | 'indices'> {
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
