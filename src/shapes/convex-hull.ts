import { readObject, readPoints } from '../base/checks.ts';
import type { PointList } from '../base/types.ts';
import { buildHull, type Hull } from '../hull/hull.ts';
import { innerRadius } from '../hull/inner-radius.ts';
import { buildSupportField, FIELD_THRESHOLD, type SupportField } from '../hull/support-field.ts';
import type { Vector } from '../math/vector.ts';
import { Core, Kind } from './core.ts';
import { measureCore } from './extent.ts';
import { defineInternal, Shape, type ShapeJSON } from './shape.ts';
import { scanVertices } from './support.ts';

/** @internal Everything that a hull shape holds; a stored one is rebuilt from this without any geometry. */
export interface HullParts {
  /** The caller's points, flat, and whether they came as a list of lists. */
  points: Float64Array;
  nested: boolean;
  hull: Hull;
  field: SupportField | null;
}

/** The convex hull of a cloud of points. */
export class ConvexHull extends Shape {
  readonly type = 'convexHull';
  /** The corners, flat. */
  readonly vertices: Float64Array;
  /** Index lists into `vertices`, anticlockwise from outside. A flat hull has one face for each side. */
  readonly faces: readonly (readonly number[])[];
  readonly volume: number;
  /** @internal */
  declare readonly parts: HullParts;

  /** @internal */
  constructor(parts: HullParts) {
    super(hullCore(parts), null);
    defineInternal(this, 'parts', parts);
    // The solvers keep their own lists: a typed array cannot be frozen, and a frozen array is slower to read.
    this.vertices = parts.hull.vertices.slice();
    this.faces = Object.freeze(parts.hull.faces.map((face) => Object.freeze(face.slice())));
    this.volume = parts.hull.volume;
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    const { points, nested } = this.parts;
    const point = (_: unknown, i: number): number[] => [points[3 * i], points[3 * i + 1], points[3 * i + 2]];
    return { type: this.type, points: nested ? Array.from({ length: points.length / 3 }, point) : Array.from(points) };
  }
}

function hullCore({ hull, field }: HullParts): Core {
  const { vertices, sources } = hull;
  const core = new Core(field ? Kind.Field : Kind.Points);
  core.vertices = vertices;
  core.vertexCount = sources.length;
  core.field = field;
  core.outline = (): Hull => hull;
  core.pointAlong = (direction: Vector): number =>
    sources[field ? field.farthest(direction) : scanVertices(core, direction)];

  // Summed about the first vertex, so that the mean of a far-away cloud stays inside it.
  const sum = [0, 0, 0];
  let reachSquared = 0;
  for (let i = 0; i < vertices.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) sum[axis] += vertices[i + axis] - vertices[axis];
    reachSquared = Math.max(reachSquared, vertices[i] ** 2 + vertices[i + 1] ** 2 + vertices[i + 2] ** 2);
  }
  core.center.copyList(sum.map((total, axis) => vertices[axis] + total / sources.length));
  core.innerRadius = innerRadius(hull, core.center);
  return measureCore(core, 'flat', Math.sqrt(reachSquared));
}

/** Makes the hull of any cloud: one point, a segment, a flat polygon or a solid, with or without repeats. */
export function convexHull(options: { points: PointList }): ConvexHull {
  const given = readObject(options, "convexHull's argument", '{ points: [[0, 0, 0], [1, 0, 0]] }').points;
  const points = readPoints(given, 'convexHull points', 3);
  const hull = buildHull(points);
  const field = hull.sources.length >= FIELD_THRESHOLD ? buildSupportField(hull) : null;
  return new ConvexHull({ points, nested: typeof given[0] !== 'number', hull, field });
}
