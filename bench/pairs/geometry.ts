// Plain, slow arithmetic on arrays, for setting scenes up without the library under test.
import type { Placed, ShapeData } from './workload.ts';

type Vector = number[];

export const dot = (u: Vector, v: Vector): number => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
export const scale = (v: Vector, s: number): Vector => [v[0] * s, v[1] * s, v[2] * s];
export const add = (u: Vector, v: Vector): Vector => [u[0] + v[0], u[1] + v[1], u[2] + v[2]];
export const subtract = (u: Vector, v: Vector): Vector => [u[0] - v[0], u[1] - v[1], u[2] - v[2]];
export const length = (v: Vector): number => Math.sqrt(dot(v, v));
export const unit = (v: Vector): Vector => scale(v, 1 / length(v));

export function cross(u: Vector, v: Vector): Vector {
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

export function rotate(rotation: Vector, v: Vector): Vector {
  const twice = scale(cross(rotation, v), 2);
  return add(add(v, scale(twice, rotation[3])), cross(rotation, twice));
}

/** The rotation `second` after `first`. */
export function compose(second: Vector, first: Vector): Vector {
  const axis = add(add(scale(first, second[3]), scale(second, first[3])), cross(second, first));
  return [...axis, second[3] * first[3] - dot(second, first)];
}

function farthestOf(points: Vector[], direction: Vector): Vector {
  let [best, most] = [points[0], Number.NEGATIVE_INFINITY];
  for (const point of points) {
    const height = dot(point, direction);
    if (height <= most) continue;
    best = point;
    most = height;
  }
  return best;
}

function localSupport(shape: ShapeData, direction: Vector): Vector {
  const [x, y, z] = direction;
  const rim = (radius: number, height: number): Vector => add(scale(unit([x, 0, z]), radius), [0, height, 0]);
  switch (shape.type) {
    case 'sphere':
      return scale(direction, shape.radius);
    case 'box':
      return shape.halfExtents.map((half, i) => (direction[i] < 0 ? -half : half));
    case 'capsule':
      return add([0, Math.sign(y) * shape.halfHeight, 0], scale(direction, shape.radius));
    case 'cylinder':
      return rim(shape.radius, Math.sign(y) * shape.halfHeight);
    case 'cone':
      return farthestOf([[0, shape.halfHeight, 0], rim(shape.radius, -shape.halfHeight)], direction);
    case 'ellipsoid':
      return unit(shape.radii.map((radius, i) => radius * direction[i])).map((u, i) => u * shape.radii[i]);
    case 'convexHull':
      return farthestOf(shape.points, direction);
  }
}

/** The farthest point along a unit direction. */
export function support({ shape, position, rotation }: Placed, direction: Vector): Vector {
  const inverse = [...scale(rotation, -1), rotation[3]];
  return add(position, rotate(rotation, localSupport(shape, rotate(inverse, direction))));
}
