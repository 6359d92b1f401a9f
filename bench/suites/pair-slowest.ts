// The slowest conformance pair for each query and method, in either order, once warm.
import { type Collider, distance, intersects, penetration } from '../../dist/index.js';
import { checkTarget, printTable } from '../harness/report.ts';
import { type Case, loadCases } from '../pairs/conformance.ts';
import { useEveryShapeKind } from '../pairs/every-shape.ts';
import { toColliders } from '../pairs/libraries/osculate.ts';

const ROUNDS = 4;
/** SAT tries every pair of edges, so it is for small hulls. */
const MOST_SAT_POINTS = 64;

const QUERIES: Record<string, (a: Collider, b: Collider) => unknown> = {
  intersects: (a, b) => intersects(a, b),
  distance: (a, b) => distance(a, b),
  penetration: (a, b) => penetration(a, b),
  'penetration, epa': (a, b) => penetration(a, b, { method: 'epa' }),
  'penetration, mpr': (a, b) => penetration(a, b, { method: 'mpr' }),
  'penetration, sat': (a, b) => penetration(a, b, { method: 'sat' }),
};

const suitsSat = ({ a, b }: Case): boolean =>
  [a.shape, b.shape].every(
    (shape) => shape.type === 'box' || (shape.type === 'convexHull' && shape.points.length <= MOST_SAT_POINTS),
  );

const given = await loadCases();
const cases = [...given, ...given.map((pair) => ({ ...pair, id: `${pair.id} swapped`, a: pair.b, b: pair.a }))];
useEveryShapeKind();

const rows = Object.entries(QUERIES).map(([name, query]) => {
  const chosen = name.endsWith('sat') ? cases.filter(suitsSat) : cases;
  const pairs = toColliders(chosen);
  const times = chosen.map(({ id }) => ({ id, best: Number.POSITIVE_INFINITY }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, { a, b }] of pairs.entries()) {
      const start = performance.now();
      query(a, b);
      times[i].best = Math.min(times[i].best, performance.now() - start);
    }
  }
  times.sort((first, second) => second.best - first.best);
  return { name, slowest: times[0], median: times[times.length >> 1].best, rare: times[times.length >> 7].best };
});

printTable(
  ['µs a query', 'median', '1 in 128', 'slowest', 'which is'],
  rows.map(({ name, median, rare, slowest }) => [name, 1e3 * median, 1e3 * rare, 1e3 * slowest.best, slowest.id]),
);
checkTarget('the slowest pair, ms', Math.max(...rows.map(({ slowest }) => slowest.best)), 'at most', 2);
