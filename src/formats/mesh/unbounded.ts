// The shapes that go on for ever, cut off at some extent.
import type { Heightfield } from '../../concave/shapes/heightfield.ts';
import { Vector } from '../../math/vector.ts';
import { boxCore } from '../../shapes/box.ts';
import { meshConvex } from './convex.ts';
import { moveVertices, type Triangles } from './triangles.ts';

/** A cube under the plane, reaching `extent` from the origin along it. */
export function meshHalfSpace(up: Vector, extent: number): Triangles {
  const point = new Vector();
  const across = new Vector().perpendicular(up);
  const along = new Vector().cross(up, across);
  return moveVertices(meshConvex(boxCore([extent, extent, extent]), 0), point, () => {
    const { x, y, z } = point;
    point
      .scale(across, x)
      .addScaled(point, along, y)
      .addScaled(point, up, z - extent);
  });
}

/** The surface, numbered as queries number it, then walls and a floor `depth` under the lowest sample. */
export function meshHeightfield({ rows, columns, heights, size }: Heightfield, depth: number): Triangles {
  const vertices: number[] = [];
  const indices: number[] = [];
  heights.forEach((height, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    vertices.push((column / (columns - 1) - 0.5) * size[0], height, (row / (rows - 1) - 0.5) * size[1]);
    if (row < rows - 1 && column < columns - 1)
      indices.push(at, at + columns, at + 1, at + columns + 1, at + 1, at + columns);
  });

  const floor = heights.reduce((low, height) => Math.min(low, height)) - depth;
  const side = (count: number, start: number, step: number): number[] =>
    Array.from({ length: count - 1 }, (_, i) => start + i * step);
  const last = rows * columns - 1;
  const rim = [
    side(columns, 0, 1),
    side(rows, columns - 1, columns),
    side(columns, last, -1),
    side(rows, last - columns + 1, -columns),
  ].flat();
  rim.forEach((top, i) => {
    const next = (i + 1) % rim.length;
    const [foot, nextFoot] = [last + 1 + i, last + 1 + next];
    vertices.push(vertices[3 * top], floor, vertices[3 * top + 2]);
    indices.push(top, rim[next], foot, foot, rim[next], nextFoot, foot, nextFoot, last + 1 + rim.length);
  });
  vertices.push(0, floor, 0);
  return { vertices, indices, solid: true };
}
