// The vertex-face and edge-edge pairs in which a moving mesh could meet itself.
import { Vector } from '../../math/vector.ts';
import { measureBounds } from '../bodies/body.ts';
import { ROUNDING } from '../walk/box.ts';
import type { Morph } from './morph.ts';
import { coincide, nearPairs, seamOf } from './self-intersections.ts';

/** A step is looked at in spans of time, so that no triangle's box sweeps far past its neighbours'. */
const MOST_SPANS = 64;

/** A triangle, and `count` of its corners from `first` on: a vertex, an edge or the face. */
export type Feature = [triangle: number, first: number, count: number];

/** Lists each pair of features once for a span of time, leaving out those with a vertex in common. */
export class FeaturePairs {
  readonly spans: number;
  a: Feature = [0, 0, 0];
  b: Feature = [0, 0, 0];
  /** Less their mean, which brings no two parts nearer. */
  private readonly velocities: Float64Array;
  /** For each vertex, the one corner that stands for it. */
  private readonly owners: Uint32Array;
  private readonly seam: number;
  private readonly reach: number;
  /** The vertices at the two ends of the span. */
  private start!: Float64Array;
  private end!: Float64Array;
  private readonly axis = new Vector();
  private readonly point = new Vector();

  constructor(
    private readonly morph: Morph,
    margin: number,
  ) {
    const { parts } = morph.shape;
    const { axis: mean, point } = this;
    const { length } = morph.velocities;
    const [size] = measureBounds(parts.tree.bounds);
    for (let at = 0; at < length; at += 3) mean.addScaled(mean, point.load(morph.velocities, at), 3 / length);
    const drift = mean.toTuple();
    this.velocities = morph.velocities.map((speed, i) => speed - drift[i % 3]);
    const fastest = this.velocities.reduce((most, speed) => Math.max(most, Math.abs(speed)), 0);
    // About one span for each four triangles that the fastest vertex passes.
    this.spans = Math.min(Math.ceil((fastest * Math.sqrt(length / 3)) / (8 * size)) || 1, MOST_SPANS);
    this.owners = new Uint32Array(length / 3);
    parts.indices.forEach((vertex, corner) => {
      this.owners[vertex] = corner;
    });
    this.seam = seamOf(parts.tree);
    this.reach = margin + ROUNDING * morph.reach;
  }

  /** Calls `visit` with `a` and `b` set to each pair that may come within the margin between two times. */
  list(from: number, to: number, visit: () => void): void {
    const { morph, owners } = this;
    const { indices, topology } = morph.shape.parts;
    this.start = morph.verticesAt(from, this.velocities);
    this.end = morph.verticesAt(to, this.velocities);
    const near = nearPairs(morph.sweptBoxes(this.start, this.end), this.reach);
    for (let at = 0; at < near.length; at += 2) {
      const [a, b] = [near[at], near[at + 1]];
      for (let i = 0; i < 3; i++) {
        if (owners[indices[3 * a + i]] === 3 * a + i && this.mayMeet(a, i, 1, b, 0, 3)) visit();
        if (owners[indices[3 * b + i]] === 3 * b + i && this.mayMeet(a, 0, 3, b, i, 1)) visit();
        for (let j = 0; j < 3 && topology.twins[3 * a + i] < 3 * a + i; j++) {
          if (topology.twins[3 * b + j] < 3 * b + j && this.mayMeet(a, i, 2, b, j, 2)) visit();
        }
      }
    }
  }

  private mayMeet(a: number, firstA: number, countA: number, b: number, firstB: number, countB: number): boolean {
    const { morph, axis, point, seam } = this;
    const { vertices, indices } = morph.shape.parts;
    const { start, end } = this;
    axis.set(0, 0, 0);
    for (let i = 0; i < countA; i++) {
      for (let j = 0; j < countB; j++) {
        const u = indices[3 * a + ((firstA + i) % 3)];
        const v = indices[3 * b + ((firstB + j) % 3)];
        if (coincide(vertices, u, v, seam) && coincide(morph.end, u, v, seam)) return false;
        axis.subtract(axis.add(axis, point.load(start, 3 * v)), point.load(start, 3 * u));
      }
    }
    // Most pairs stay on their own sides of a plane across the line between their middles.
    let gap = Number.POSITIVE_INFINITY;
    for (let k = 0; k < 2 * countA * countB; k++) {
      const frame = k & 1 ? end : start;
      const u = indices[3 * a + ((firstA + ((k >> 1) % countA)) % 3)];
      const v = indices[3 * b + ((firstB + (((k >> 1) / countA) | 0)) % 3)];
      gap = Math.min(gap, point.load(frame, 3 * v).dot(axis) - point.load(frame, 3 * u).dot(axis));
    }
    if (gap > this.reach * axis.length()) return false;
    this.a = [a, firstA, countA];
    this.b = [b, firstB, countB];
    return true;
  }
}
