// A trace listens in through A's support function, so the solvers carry no recording code and run no slower.

import { Core, Kind } from '../convex/core.ts';
import { measure } from '../convex/solvers/convex.ts';
import { Solver } from '../convex/solvers/cso.ts';
import { FaceState } from '../convex/solvers/polytope.ts';
import { type Workspace, workspaces } from '../convex/solvers/workspace.ts';
import { support } from '../convex/support.ts';
import type { Step } from '../core/steps.ts';
import type { Vec3 } from '../core/types.ts';
import { requireCore } from '../geometry/collider.ts';
import type { Collider } from '../geometry/shape.ts';
import { Vector } from '../math/vector.ts';
import { checkOptions, type Query, queries } from './pair-query.ts';
import { createVec3, writeVector } from './results.ts';

const METHODS = ['gjk', 'epa', 'mpr', 'sat'] as const;

/** Each step holds a whole polytope, so the longest runs would take memory by the square of their length. */
const MOST_STEPS = 1000;

/** Options of `trace`. */
export interface TraceOptions {
  /** `'epa'`, the default, is GJK and then EPA if the cores overlap; `'gjk'` stops where EPA would begin. */
  method?: 'gjk' | 'epa' | 'mpr' | 'sat';
}

/** Point offsets, and triangles of them. */
interface Figure {
  offsets: number[];
  triangles: number[][];
}

function simplexFigure(offsets: number[]): Figure {
  const [a, b, c, d] = offsets;
  const sides = [
    [a, b, d],
    [b, c, d],
    [c, a, d],
  ];
  return { offsets, triangles: offsets.length < 3 ? [] : offsets.length === 3 ? [[a, b, c]] : [[a, c, b], ...sides] };
}

function currentFigure({ cso, simplex, mpr, epa: { polytope } }: Workspace): Figure {
  if (cso.solver === Solver.Sat) return simplexFigure([]);
  if (cso.solver === Solver.Mpr) return simplexFigure([mpr.first, mpr.second, mpr.third].slice(0, mpr.count));
  if (cso.solver === Solver.Gjk || polytope.end === 0) {
    return simplexFigure([simplex.first, simplex.second, simplex.third, simplex.fourth].slice(0, simplex.count));
  }
  const triangles: number[][] = [];
  for (let face = 0; face < polytope.end; face += 4) {
    if (polytope.corners[face + 3] !== FaceState.Removed)
      triangles.push([...polytope.corners.subarray(face, face + 3)]);
  }
  return { offsets: [...new Set(triangles.flat())], triangles };
}

class Recorder {
  readonly steps: Step[] = [];
  private readonly work = workspaces.get();
  private readonly vector = new Vector();
  private readonly onB = new Vector();

  constructor(private readonly query: Query) {
    // Solids of revolution are solved without a polytope, and must not be shown an earlier query's.
    this.work.epa.polytope.end = 0;
  }

  /** Called in the middle of a probe, when A has answered and the bounds still are the previous step's outcome. */
  record(direction: Vector, onA: Vector): void {
    const { steps, work, vector, onB } = this;
    const { cso } = work;
    // Steps with B lifted away only look for witness points, and are about another Minkowski difference.
    if (cso.lifted || steps.length === MOST_STEPS) return;
    this.closeStep();
    const { offsets, triangles } = currentFigure(work);
    const indices = new Map(offsets.map((offset, index) => [offset, index]));
    support(cso.b, vector.negate(cso.transform.unrotate(direction, vector)), onB);
    onB.subtract(onA, cso.transform.transformPoint(onB, onB));
    steps.push({
      solver: METHODS[cso.solver],
      direction: this.toWorld(direction),
      support: this.toWorld(onB.addScaled(onB, direction, cso.solver === Solver.Mpr ? work.mpr.growth : 0)),
      points: offsets.map((offset) => this.toWorld(vector.load(cso.points, offset))),
      ...(cso.solver === Solver.Mpr && { interior: this.toWorld(vector.negate(cso.centerOffset(vector))) }),
      faces: triangles.map((triangle) => triangle.map((offset) => indices.get(offset) as number)),
      lower: Number.NEGATIVE_INFINITY,
      upper: Number.POSITIVE_INFINITY,
    });
  }

  closeStep(): void {
    const { a, b, lower, upper } = this.work.cso;
    const radii = a.radius + b.radius;
    Object.assign(this.steps.at(-1) ?? {}, { lower: lower - radii, upper: upper - radii });
  }

  private toWorld(vector: Vector): Vec3 {
    return writeVector(this.query.a.transform.rotate(vector, this.vector), createVec3());
  }
}

/**
 * What the real solver does with two convex colliders, probe by probe, up to 1,000 steps. GJK and EPA work on the
 * shapes' sharp cores, so their points leave out the radii of spheres, capsules and rounded shapes; the bounds do not.
 */
export function trace(a: Collider, b: Collider, options?: TraceOptions): Step[] {
  const query = queries.get().read(a, b);
  const watched = requireCore(query.a.shape, 'a', 'trace');
  requireCore(query.b.shape, 'b', 'trace');
  if (options !== undefined) checkOptions(options);
  query.readMethod(options?.method ?? 'epa', METHODS);
  query.maxDistance = query.method === 'mpr' || query.method === 'sat' ? 0 : Number.POSITIVE_INFINITY;
  query.placeConvexPair();

  const recorder = new Recorder(query);
  const custom = (direction: Vector, out: Vector): void => {
    support(watched, direction, out);
    recorder.record(direction, out);
  };
  query.pair.a = Object.assign(new Core(Kind.Custom), watched, { kind: Kind.Custom, custom });
  measure(query.pair);
  recorder.closeStep();
  const firstEpa = query.method === 'gjk' ? recorder.steps.findIndex(({ solver }) => solver === 'epa') : -1;
  return firstEpa < 0 ? recorder.steps : recorder.steps.slice(0, firstEpa);
}
