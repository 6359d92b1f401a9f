// Reading each kind of request into a job.

import type { Method } from '../../convex/result.ts';
import { isList, readChoice, readReach, WIDEST_MARGIN } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type {
  CollideRequest,
  DistanceRequest,
  IntersectsRequest,
  PairsRequest,
  PenetrationRequest,
  SupportRequest,
} from '../types.ts';
import { findBadIndex, type Input, type Namer, readList, wantedIndex } from './inputs.ts';
import { Job } from './job.ts';
import { POSE, type Question } from './slice.ts';

const DEPTH_METHODS = ['epa', 'mpr', 'sat'] as const;

const nameQuery: Namer = (query) => `In query ${query}`;

function readMethod(method: unknown, choices: readonly Method[]): Method | null {
  return method === undefined ? null : readChoice(method, 'method', choices);
}

function refuseLength(message: string): never {
  throw new OsculateError('INVALID_ARGUMENT', message);
}

/** How many items a list holds. */
function countItems(name: string, { length }: ArrayLike<number>, width: number, item: string): number {
  if (length === 0 || length % width === 0) return length && length / width;
  const cut = width > 0 ? `${item} ${Math.floor(length / width)} is cut short` : 'there are no bodies';
  refuseLength(`${name} must hold ${width} numbers for each ${item}, but holds ${length}: ${cut}.`);
}

function readInput(value: unknown, holds: Input['holds'], width: number, count: number): Input {
  const list = readList(value, holds);
  if (list.length === width * count) return { name: holds, list, width, holds };
  const short = list.length < width * count;
  const fault = short ? `query ${Math.floor(list.length / width)} is cut short` : `there is no query ${count}`;
  refuseLength(
    `${holds} must hold ${width} numbers for each of ${count} queries, ${width * count} in all, ` +
      `but holds ${list.length}: ${fault}.`,
  );
}

export function readPairs(request: PairsRequest, question: Question, shapeCount: number, name = nameQuery): Job {
  const list = readList(request.pairs, 'pairs');
  const count = countItems('pairs', list, 2, 'query');
  const pairs: Input = { name: 'pairs', list, width: 2, holds: 'indices' };
  return new Job(question, count, [readInput(request.poses, 'poses', 2 * POSE, count), pairs], shapeCount, name);
}

export function readIntersects(request: IntersectsRequest, shapeCount: number): Job {
  const { method, margin = 0 } = request;
  const limit = Math.min(readReach(margin, 'margin'), WIDEST_MARGIN);
  return readPairs(
    request,
    { kind: 'intersects', method: readMethod(method, ['gjk', 'mpr', 'sat']), limit },
    shapeCount,
  );
}

export function readDistance(request: DistanceRequest, shapeCount: number): Job {
  const { maxDistance = Number.POSITIVE_INFINITY, tolerance } = request;
  const question: Question = { kind: 'distance', method: null, limit: readReach(maxDistance, 'maxDistance') };
  if (tolerance !== undefined) question.tolerance = readReach(tolerance, 'tolerance');
  return readPairs(request, question, shapeCount);
}

export function readPenetration(request: PenetrationRequest, shapeCount: number): Job {
  const method = readMethod(request.method, DEPTH_METHODS);
  return readPairs(request, { kind: 'penetration', method, limit: 0 }, shapeCount);
}

export function readSupport(request: SupportRequest, shapeCount: number): Job {
  const list = readList(request.shapes, 'shapes');
  const inputs: Input[] = [
    readInput(request.poses, 'poses', POSE, list.length),
    { name: 'shapes', list, width: 1, holds: 'indices' },
    readInput(request.directions, 'directions', 3, list.length),
  ];
  return new Job({ kind: 'support', method: null, limit: 0 }, list.length, inputs, shapeCount, nameQuery);
}

function readIndices(value: unknown, name: string, into: string, limit: number): Uint32Array {
  const list = readList(value, name);
  const bad = findBadIndex(list, 0, list.length, limit);
  if (bad >= 0) refuse('INVALID_ARGUMENT', `${name}[${bad}]`, wantedIndex(into, limit), list[bad]);
  return Uint32Array.from(list);
}

function readExcluded(value: unknown, bodyCount: number): Set<number> {
  const list: ArrayLike<unknown> = readList(value, 'exclude');
  const readPair = (pair: unknown, i: number): number[] => {
    if (!isList(pair) || pair.length !== 2)
      refuse('INVALID_ARGUMENT', `exclude[${i}]`, 'a pair of bodies [a, b]', pair);
    return [...readIndices(pair, `exclude[${i}]`, 'bodies', bodyCount)];
  };
  const flat = isList(list[0]) ? Array.from(list, readPair).flat() : readIndices(list, 'exclude', 'bodies', bodyCount);
  const key = (_: unknown, i: number): number =>
    Math.min(flat[2 * i], flat[2 * i + 1]) * bodyCount + Math.max(flat[2 * i], flat[2 * i + 1]);
  return new Set(Array.from({ length: countItems('exclude', flat, 2, 'pair') }, key));
}

export function readCollide(request: CollideRequest, shapeCount: number): Job {
  const { exclude = [], method } = request;
  const bodies = readIndices(request.bodies, 'bodies', 'shapes', shapeCount);
  const scene = { bodies, excluded: readExcluded(exclude, bodies.length) };
  const poses: Input = {
    name: 'poses',
    list: readList(request.poses, 'poses'),
    width: POSE * bodies.length,
    holds: 'poses',
  };
  return new Job(
    { kind: 'collide', method: readMethod(method, DEPTH_METHODS), limit: 0, scene },
    countItems('poses', poses.list, poses.width, 'environment'),
    [poses],
    shapeCount,
    (environment, body) => `In environment ${environment}${body < 0 ? '' : `, body ${body}`}`,
  );
}
