// Reads a trace as a lesson: what each probe started from, what it changed, and how the search ended.
import type { Separation, Step } from 'osculate';
import type { Vector3 } from 'three';
import { type Dimensions, LIBRARIES, type Method, type Placed, toCollider, toList, toVector } from '../library.ts';
import { coreOf, reshape } from '../pair/pair.ts';

/** Lengths within this share of the pair's size count as equal. */
const SAME = 1e-7;

/** A point of the difference, numbered by the first probe that found it. */
export interface Corner {
  point: Vector3;
  number: number;
}

export interface Probe {
  step: Step<number[]>;
  /** From 1. */
  number: number;
  found: Corner;
  /** Of the simplex, polytope or portal that the probe started from. */
  corners: Corner[];
  /** The corners that the next probe starts from; null if this is the solver's last. */
  next: Corner[] | null;
  /** GJK: the simplex's nearest point to the origin. */
  nearest: Vector3 | null;
  /** GJK: whether the probe runs from `nearest` straight at the origin. */
  aimsAtOrigin: boolean;
  /** EPA: the face that is probed, or in the plane the edge. */
  face: Corner[] | null;
}

/** `'radii'`: the shapes overlap and their cores do not. `'cores'`: the cores overlap. */
export type Outcome = 'apart' | 'touching' | 'radii' | 'cores';

export class Lesson {
  readonly dimensions: Dimensions;
  readonly separation: Separation<number[]>;
  readonly probes: Probe[];
  readonly outcome: Outcome;
  private readonly slack: number;

  /** The two bodies are convex. */
  constructor(
    readonly bodies: Placed[],
    readonly method: Method,
    size: number,
  ) {
    this.dimensions = bodies[0].shape.dimensions;
    this.slack = SAME * size;
    const { distance, trace } = LIBRARIES[this.dimensions];
    const [a, b] = bodies.map(toCollider);
    const [coreA, coreB] = reshape(bodies, coreOf).map(toCollider);
    this.separation = distance(a, b);
    this.probes = this.readSteps(trace(a, b, { method }));
    const gap = this.separation.distance;
    if (gap >= -this.slack) this.outcome = gap > this.slack ? 'apart' : 'touching';
    else this.outcome = distance(coreA, coreB).distance < -this.slack ? 'cores' : 'radii';
  }

  get last(): Probe {
    return this.probes[this.probes.length - 1];
  }

  /** The simplex that holds the origin, if the search ended on one. A trace stops just before its last corner joins. */
  get enclosure(): Corner[] | null {
    const { step, corners, found } = this.last;
    if (step.solver !== 'gjk' || this.outcome !== 'cores') return null;
    // GJK's first three probes may take back a point that an earlier one had dropped.
    const choices = [[...corners, found], this.probes.slice(0, 3).map((probe) => probe.found)];
    return choices.map((choice) => [...new Set(choice)]).find((all) => this.gapTo(all) <= this.slack) ?? null;
  }

  private readSteps(steps: Step<number[]>[]): Probe[] {
    const known: Corner[] = [];
    const cornerAt = (list: number[], number: number): Corner => {
      const point = toVector(list);
      const same = known.find((corner) => corner.point.distanceTo(point) <= this.slack / 100);
      return same ?? known[known.push({ point, number }) - 1];
    };
    const starts = steps.map((step, i) => {
      const all = step.points.map((point) => cornerAt(point, i));
      const startsWithInterior = step.solver === 'mpr' && this.dimensions === 2;
      return { all, corners: all.slice(startsWithInterior ? 1 : 0), found: cornerAt(step.support, i + 1) };
    });
    return steps.map((step, i) => {
      const { all, corners, found } = starts[i];
      const direction = toVector(step.direction);
      const nearest = step.solver === 'gjk' && corners.length > 0 ? this.nearestOn(corners) : null;
      const faces = step.solver === 'epa' ? step.faces.map((face) => face.map((index) => all[index])) : [];
      return {
        step,
        number: i + 1,
        found,
        corners,
        next: steps[i + 1]?.solver === step.solver ? starts[i + 1].corners : null,
        nearest,
        aimsAtOrigin: !!nearest && nearest.clone().addScaledVector(direction, nearest.length()).length() <= this.slack,
        face: this.faceToward(direction, faces),
      };
    });
  }

  /** Of the faces whose normal is `direction`, the nearest to the origin. */
  private faceToward(direction: Vector3, faces: Corner[][]): Corner[] | null {
    const heightOf = ({ point }: Corner): number => point.dot(direction);
    const top = Math.max(...[...new Set(faces.flat())].map(heightOf));
    const facing = faces.filter((face) => face.every((corner) => heightOf(corner) >= top - this.slack / 100));
    return facing.sort((p, q) => this.gapTo(p) - this.gapTo(q))[0] ?? null;
  }

  /** From the origin to the hull of some corners. */
  private gapTo(corners: Corner[]): number {
    return this.nearestOn(corners).length();
  }

  private nearestOn(corners: Corner[]): Vector3 {
    const { shapeFromJSON, closestPoint } = LIBRARIES[this.dimensions];
    const points = corners.flatMap(({ point }) => toList(point, this.dimensions));
    const origin = [0, 0, 0].slice(0, this.dimensions);
    const { distance, point } = closestPoint({ shape: shapeFromJSON({ type: 'convexHull', points }) }, origin);
    return toVector(distance > 0 ? point : origin);
  }
}

/** The corners that a probe's point displaces. */
export function droppedBy({ corners, next }: Probe): Corner[] {
  return next ? corners.filter((corner) => !next.includes(corner)) : [];
}
