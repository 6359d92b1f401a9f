import { Vector } from '../../math/vector.ts';
import type { OffsetField, Sample } from './offset-field.ts';

/** Tangent planes count as one until they differ by about the root of this, in radians. */
const DAMPING = 0.02;

/** The surface point by the meeting of the crossings' tangent planes. That is what keeps edges and corners sharp. */
export function placeVertex(field: OffsetField, crossings: Sample[], side: number): Vector {
  const [mean, pull, move] = [new Vector(), new Vector(), new Vector()];
  const rows = [new Vector(DAMPING, 0, 0), new Vector(0, DAMPING, 0), new Vector(0, 0, DAMPING)];
  for (const { at, normal } of crossings) {
    mean.addScaled(mean, at, 1 / crossings.length);
    for (const [i, part] of normal.toTuple().entries()) rows[i].addScaled(rows[i], normal, part);
  }
  const inverse = rows.map((_, i) => new Vector().cross(rows[(i + 1) % 3], rows[(i + 2) % 3]));
  const vertex = new Vector().copy(mean);
  // Each pass takes away more of the damping's pull toward the mean.
  for (let pass = 0; pass < 8; pass++) {
    pull.set(0, 0, 0);
    for (const { at, normal } of crossings) pull.addScaled(pull, normal, move.subtract(at, vertex).dot(normal));
    move.set(inverse[0].dot(pull), inverse[1].dot(pull), inverse[2].dot(pull));
    vertex.addScaled(vertex, move, 1 / inverse[0].dot(rows[0]));
  }
  const near = move.subtract(vertex, mean).length() < 2 * side;
  return field.footOf(field.sample(near ? vertex : mean)) ?? crossings[0].at;
}
