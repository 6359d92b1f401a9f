// The local overlap depth of a convex mesh, as most links are, in another or in a primitive. It is the greatest a + b
// for which some point x is a deep in A and b deep in B. Each supporting plane limits one of the two, so this is a
// linear program in five unknowns. The dual simplex method (Lemke 1954) takes in the most violated plane at each step,
// and its value only falls, so that it is an upper bound throughout. The point that it ends at proves the lower one.

import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import type { Separation } from '../../core/types.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { createSeparation, writeVector } from '../../query/results.ts';
import { findClosestPoint } from './engine.ts';
import { Projection } from './projection.ts';
import { BOUNDS_SLACK, type ShapeBounds } from './shape-bounds.ts';

/** The unknowns are x, y and z in A's model space, and then the two depths. */
const SIZE = 5;
const DEPTH_A = 3;
const DEPTH_B = 4;
/** The slight lean on x, y and z breaks the ties of parallel faces, on which the method could cycle. */
const OBJECTIVE = [1e-8, 1.3e-8, 1.7e-8, 1, 1];
const MOST_STEPS = 60;
/** Of the depth: the violation at which the search ends, and the error above which the general search takes over. */
const TOLERANCE = 1e-5;
const MOST_ERROR = 0.05;

export class ConvexDepth {
  /** The vertex where the five constraints of the basis meet. */
  private readonly vertex = new Float64Array(SIZE);
  /** Row i is how the vertex moves as constraint i is relaxed by one unit. */
  private readonly edges = new Float64Array(SIZE * SIZE);
  /** The constraint that enters next, and by how much the vertex violates it. */
  private readonly cut = new Float64Array(SIZE);
  private violation = Number.NaN;
  private readonly slopes = new Float64Array(SIZE);
  private readonly hulls = new ConvexPair();
  private readonly bInA = this.hulls.transform;
  private readonly ontoA = new Projection();
  private readonly ontoB = new Projection();
  private readonly onA = new QueryResult();
  private readonly onB = new QueryResult();

  /** Null if the shapes are proved no deeper than a positive `toBeat`. Undefined if this method cannot tell. */
  run(
    a: ShapeBounds,
    placeA: Transform,
    b: ShapeBounds,
    placeB: Transform,
    toBeat: number,
  ): Separation | null | undefined {
    if (!(a.isPrimitive || a.planes) || !(b.isPrimitive || b.planes) || (a.isPrimitive && b.isPrimitive))
      return undefined;
    const { vertex, edges, hulls } = this;
    hulls.a = a.hull as Core;
    hulls.b = b.hull as Core;
    hulls.maxDistance = 0;
    hulls.transform.setRelative(placeA, placeB);
    if (!touches(hulls)) return undefined;
    vertex.set([...a.center.toTuple().map((middle) => middle + a.radius), a.radius, b.radius]);
    for (let i = 0; i < edges.length; i++) edges[i] = i % (SIZE + 1) === 0 ? 1 : 0;
    const slack = 10 * OBJECTIVE[0] * a.radius + BOUNDS_SLACK * b.radius;
    for (let step = 0; step < MOST_STEPS; step++) {
      const upper = vertex[DEPTH_A] + vertex[DEPTH_B] + slack;
      if (upper <= 2 * slack) return undefined;
      if (upper < toBeat) return null;
      this.findCut(a, b);
      if (this.violation <= TOLERANCE * upper) return this.prove(a, placeA, b, upper, toBeat);
      if (!this.pivot()) return undefined;
    }
    return undefined;
  }

  private findCut(a: ShapeBounds, b: ShapeBounds): void {
    const { vertex, cut, ontoA, ontoB, bInA } = this;
    bInA.inverseTransformPoint(ontoA.point.load(vertex), ontoB.point);
    project(ontoA, a);
    project(ontoB, b);
    const pastA = ontoA.distance + vertex[DEPTH_A];
    const pastB = ontoB.distance + vertex[DEPTH_B];
    this.violation = Math.max(pastA, pastB, -vertex[DEPTH_A], -vertex[DEPTH_B]);
    cut.fill(0);
    if (this.violation === pastA || this.violation === pastB) {
      const inward = this.violation === pastA ? ontoA.inward : bInA.rotate(ontoB.inward, ontoB.inward);
      inward.negate(inward).store(cut);
      cut[this.violation === pastA ? DEPTH_A : DEPTH_B] = 1;
    } else cut[vertex[DEPTH_A] < vertex[DEPTH_B] ? DEPTH_A : DEPTH_B] = -1;
  }

  /** Moves the vertex onto the cut, along the edge that loses least. Returns false if none leads there. */
  private pivot(): boolean {
    const { vertex, edges, cut, slopes } = this;
    let leaving = -1;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < SIZE; i++) {
      let slope = 0;
      let price = 0;
      for (let k = 0; k < SIZE; k++) {
        slope += edges[SIZE * i + k] * cut[k];
        price += edges[SIZE * i + k] * OBJECTIVE[k];
      }
      slopes[i] = slope;
      if (slope < 1e-9 || price / slope >= least) continue;
      leaving = i;
      least = price / slope;
    }
    if (leaving < 0) return false;
    for (let k = 0; k < SIZE; k++) {
      const along = edges[SIZE * leaving + k] / slopes[leaving];
      vertex[k] -= along * this.violation;
      for (let i = 0; i < SIZE; i++)
        edges[SIZE * i + k] = i === leaving ? along : edges[SIZE * i + k] - along * slopes[i];
    }
    return true;
  }

  /** Measures the true shapes at the vertex. The witness is made as the library's own search makes it. */
  private prove(
    a: ShapeBounds,
    placeA: Transform,
    b: ShapeBounds,
    upper: number,
    toBeat: number,
  ): Separation | null | undefined {
    const { bInA } = this;
    const { point } = this.ontoA;
    const onA = findClosestPoint(a.shape, point, this.onA);
    const onB = findClosestPoint(b.shape, this.ontoB.point, this.onB);
    const depth = -(onA.distance + onB.distance);
    const error = Math.max(upper - depth, 0) + onA.error + onB.error;
    if (!(error <= MOST_ERROR * depth)) return undefined;
    if (depth < toBeat) return null;
    const normal = new Vector().subtract(onA.pointA, bInA.transformPoint(onB.pointA, onB.pointA));
    if (!(normal.length() > depth / 2 && normal.normalize())) normal.copy(onA.normal);
    const found = {
      ...createSeparation(),
      distance: -depth,
      error,
      local: true,
      triangleA: onA.triangleA,
      triangleB: onB.triangleA,
    };
    writeVector(placeA.transformPoint(point.addScaled(point, normal, -onA.distance), point), found.pointA);
    writeVector(placeA.rotate(normal, normal), found.normal);
    writeVector(point.addScaled(point, normal, -depth), found.pointB);
    return found;
  }
}

function project(projection: Projection, bounds: ShapeBounds): void {
  const { planes } = bounds;
  if (planes === null) projection.ontoPrimitive(bounds);
  else projection.ontoPlanes(planes);
}
