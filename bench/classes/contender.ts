// Times every case, one query at a time, on the release whose entry is the first argument. Cases come on standard input.
import { readFileSync } from 'node:fs';
import type { Collider } from '../../dist/index.js';
import { along, type Case } from './cases.ts';
import { type Library, shapesOf } from './shapes.ts';

export interface Timing {
  milliseconds: number;
  /** A signed distance and its error, or a time of impact; null for no contact. */
  answer: number[] | null;
}

/** In each of two passes a query is repeated this often, unless it has already taken `ENOUGH_MS`. Its best time counts. */
const RUNS = 5;
const ENOUGH_MS = 3;
const TURN = 0.4;

const library: Library = await import(process.argv[2]);
const { cases, queries }: { cases: Case[]; queries: string[] } = JSON.parse(readFileSync(0, 'utf8'));
const shapeOf = shapesOf(library);

function turned([x, y, z, w]: number[], axis: number[]): number[] {
  const [i, j, k] = axis.map((part) => part * Math.sin(TURN / 2));
  const c = Math.cos(TURN / 2);
  return [
    c * x + i * w + j * z - k * y,
    c * y + j * w + k * x - i * z,
    c * z + k * w + i * y - j * x,
    c * w - i * x - j * y - k * z,
  ];
}

function prepare(query: string, { a, b, touching, rotation, normal, share, drift }: Case): () => Timing['answer'] {
  const fixed = { shape: shapeOf(a) };
  const at = (gap: number): Collider => ({ shape: shapeOf(b), position: along(touching, normal, gap), rotation });
  const [near, sunk] = [at(0.005 + 0.045 * share), at(-0.02 - 0.08 * share)];
  if (query === 'intersects') return () => [+library.intersects(fixed, near), +library.intersects(fixed, sunk)];
  if (query === 'contacts') return () => [library.contacts(fixed, at(-0.01), { margin: 0.02 }).length];
  if (query === 'gap' || query === 'depth') {
    return () => {
      const { distance, error } = library.distance(fixed, query === 'gap' ? near : sunk);
      return [distance, error];
    };
  }
  const to = {
    position: along(along(touching, normal, -0.3), drift, 0.1),
    rotation: query === 'cast' ? rotation : turned(rotation, drift),
  };
  const moving = { ...at(0.5), to };
  return () => {
    const impact = library.timeOfImpact(fixed, moving);
    return impact && [impact.time, +impact.converged];
  };
}

function time(run: () => Timing['answer']): Timing {
  const timing: Timing = { milliseconds: Number.POSITIVE_INFINITY, answer: null };
  for (let runs = 0, spent = 0; runs < RUNS && spent < ENOUGH_MS; runs++) {
    const start = performance.now();
    timing.answer = run();
    const milliseconds = performance.now() - start;
    timing.milliseconds = Math.min(timing.milliseconds, milliseconds);
    spent += milliseconds;
  }
  return timing;
}

const [cold, warm] = [0, 1].map(() => queries.map((query) => cases.map((one) => time(prepare(query, one)))));
const timings = warm.map((row, q) =>
  row.map((timing, i) => (timing.milliseconds < cold[q][i].milliseconds ? timing : cold[q][i])),
);
// JSON has no Infinity.
console.log(JSON.stringify(timings, (_, value) => (value === Number.POSITIVE_INFINITY ? Number.MAX_VALUE : value)));
