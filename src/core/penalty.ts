// The spring and damper behind `penaltyForce`, for either space. The plane is space with z = 0.
import { isCoordinate, isList, readLength, readObject, readVector } from './checks.ts';
import { refuse } from './errors.ts';
import type { Manifold, Vec3, VectorLike } from './types.ts';

/** How one body of a pair is moving. Every field defaults to zero. */
export interface PenaltyBody<Spin = VectorLike> {
  /** The point that torque is taken about, and that `velocity` is measured at: usually the centre of mass. */
  position?: VectorLike;
  velocity?: VectorLike;
  /** In radians for each unit of time. */
  angularVelocity?: Spin;
}

/** Options of `penaltyForce`. */
export interface PenaltyOptions<Spin = VectorLike> {
  /** Force for each unit of depth, at each point. */
  stiffness: number;
  /** Force for each unit of closing speed, at each point. 0 by default. */
  damping?: number;
  /** Sliding is damped too, by a force of up to this many times the point's push. 0 by default. */
  friction?: number;
  a?: PenaltyBody<Spin>;
  b?: PenaltyBody<Spin>;
}

/** The answer of `penaltyForce`. */
export interface Penalty<V = Vec3, Torque = Vec3> {
  /** On B. A gets the opposite. */
  force: V;
  /** On B, about `b.position`. */
  torque: Torque;
  /** On A, about `a.position`. */
  torqueA: Torque;
}

type Movement = Record<keyof PenaltyBody, Vec3>;

const add = (u: Vec3, v: Vec3, times = 1): Vec3 => [u[0] + times * v[0], u[1] + times * v[1], u[2] + times * v[2]];
const dot = (u: Vec3, v: Vec3): number => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
const cross = ([a, b, c]: Vec3, [x, y, z]: Vec3): Vec3 => [b * z - c * y, c * x - a * z, a * y - b * x];

function readSpatial(value: unknown, name: string, dimensions: number): Vec3 {
  const [x, y, z = 0] = readVector(value, name, dimensions, 'INVALID_ARGUMENT');
  return [x, y, z];
}

function readMovement(body: PenaltyBody<unknown> = {}, name: string, dimensions: number): Movement {
  const given = readObject(body, name, '{ position, velocity, angularVelocity }', 'INVALID_ARGUMENT');
  const read = (field: keyof PenaltyBody): Vec3 => {
    const value = given[field];
    if (value === undefined) return [0, 0, 0];
    if (field !== 'angularVelocity' || dimensions === 3) return readSpatial(value, `${name}.${field}`, dimensions);
    if (!isCoordinate(value)) refuse('INVALID_ARGUMENT', `${name}.${field}`, 'a finite number', value);
    return [0, 0, value];
  };
  return { position: read('position'), velocity: read('velocity'), angularVelocity: read('angularVelocity') };
}

/** In the plane, the force is the first two numbers of its vector, and a torque the last. */
export function sumPenalty(manifold: Manifold<number[]>, options: PenaltyOptions<unknown>, dimensions: 2 | 3): Penalty {
  if (!isList(manifold?.points)) refuse('INVALID_ARGUMENT', 'manifold', 'one item of what contacts returns', manifold);
  const given = readObject(options, 'options', '{ stiffness: 1000, damping: 10 }', 'INVALID_ARGUMENT');
  const stiffness = readLength(given.stiffness, 'options.stiffness', 'INVALID_ARGUMENT');
  const damping = readLength(given.damping ?? 0, 'options.damping', 'INVALID_ARGUMENT');
  const friction = readLength(given.friction ?? 0, 'options.friction', 'INVALID_ARGUMENT');
  const a = readMovement(given.a, 'options.a', dimensions);
  const b = readMovement(given.b, 'options.b', dimensions);
  const normal = readSpatial(manifold.normal, 'manifold.normal', dimensions);
  const sum: Penalty = { force: [0, 0, 0], torque: [0, 0, 0], torqueA: [0, 0, 0] };

  for (const point of manifold.points) {
    const distance = point?.distance;
    if (!isCoordinate(distance)) refuse('INVALID_ARGUMENT', "A point's distance", 'a finite number', distance);
    if (distance >= 0) continue;
    // Both bodies are pushed at one place, so that the pair gains no angular momentum.
    const middle = add(readSpatial(point.pointA, "A point's pointA", dimensions), normal, distance / 2);
    const armA = add(middle, a.position, -1);
    const armB = add(middle, b.position, -1);
    const velocityA = add(a.velocity, cross(a.angularVelocity, armA));
    const velocity = add(add(b.velocity, cross(b.angularVelocity, armB)), velocityA, -1);
    const parting = dot(velocity, normal);
    const push = -stiffness * distance - damping * parting;
    // A contact never pulls.
    if (push <= 0) continue;
    const slip = add(velocity, normal, -parting);
    const slipSpeed = Math.sqrt(dot(slip, slip));
    const drag = slipSpeed > 0 ? Math.min(damping, (friction * push) / slipSpeed) : 0;
    const force = add(add([0, 0, 0], normal, push), slip, -drag);
    sum.force = add(sum.force, force);
    sum.torque = add(sum.torque, cross(armB, force));
    sum.torqueA = add(sum.torqueA, cross(armA, force), -1);
  }
  return sum;
}
