import { fieldOf, hullCore } from '../../convex/hull-core.ts';
import { readObject, readPoints } from '../../core/checks.ts';
import type { PointList } from '../../core/types.ts';
import { BaseShape, defineInternal, type ShapeJSON } from '../../geometry/shape.ts';
import { buildHull } from '../../math/hull/hull.ts';
import { type HullParts, loadHull, type StoredHull, storeHull } from './stored.ts';

/** The convex hull of a cloud of points. */
export class ConvexHull extends BaseShape {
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
    super(hullCore(parts.hull, parts.field));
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

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, ...storeHull(this.parts) };
  }
}

/** Makes the hull of any cloud: one point, a segment, a flat polygon or a solid, with or without repeats. */
export function convexHull(options: { points: PointList }): ConvexHull {
  const given = readObject(options, "convexHull's argument", '{ points: [[0, 0, 0], [1, 0, 0]] }').points;
  const points = readPoints(given, 'convexHull points', 3);
  const hull = buildHull(points);
  return new ConvexHull({ points, nested: typeof given[0] !== 'number', hull, field: fieldOf(hull) });
}

/** @internal */
export function loadConvexHull(record: StoredHull): ConvexHull {
  return record.built ? new ConvexHull(loadHull(record)) : convexHull(record);
}
