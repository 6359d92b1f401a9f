import { square } from '../math/elementary.ts';
import type { Hull } from '../math/hull/hull.ts';
import { innerRadius } from '../math/hull/inner-radius.ts';
import { buildSupportField, FIELD_THRESHOLD, type SupportField } from '../math/hull/support-field.ts';
import type { Vector } from '../math/vector.ts';
import { Core, Kind } from './core.ts';
import { measureCore } from './extent.ts';
import { scanVertices } from './support.ts';

/** A hull of few vertices has no support field, since scanning them is quicker. */
export function fieldOf(hull: Hull): SupportField | null {
  return hull.sources.length >= FIELD_THRESHOLD ? buildSupportField(hull) : null;
}

export function hullCore(hull: Hull, field: SupportField | null = fieldOf(hull)): Core {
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
    reachSquared = Math.max(reachSquared, square(vertices[i]) + square(vertices[i + 1]) + square(vertices[i + 2]));
  }
  core.center.copyList(sum.map((total, axis) => vertices[axis] + total / sources.length));
  core.innerRadius = innerRadius(hull, core.center);
  return measureCore(core, 'flat', Math.sqrt(reachSquared));
}
