// The hulls of two long robot links, posed as the six benchmark pairs are.
import { existsSync, readFileSync } from 'node:fs';
import { convexHull, distance } from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import { add, scale } from '../pairs/geometry.ts';
import type { KnownPair, ShapeData, Workload } from '../pairs/workload.ts';

const FILE = new URL('../../../shared/conformance/real-hulls.json', import.meta.url);

export const REAL_HULLS = 'UR5 forearm, iiwa link';

/** Scaled to be 1 long. */
function readHull(name: string): ShapeData & { points: number[][] } {
  const { points }: { points: number[][] } = JSON.parse(readFileSync(FILE, 'utf8'))[name];
  const span = (axis: number): number =>
    Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  const length = Math.max(span(0), span(1), span(2));
  return { type: 'convexHull', points: points.map((point) => scale(point, 1 / length)) };
}

/** Rows named as those of `loadWorkloads`; none where the data is not to be had. */
export function realWorkloads(): Record<string, Workload> {
  if (!existsSync(FILE)) return {};
  const random = seeded(8);
  const data = ['ur5-forearm', 'iiwa-link3'].map(readHull);
  const [hullA, hullB] = data.map(convexHull);
  const place = (sign: number): KnownPair => {
    const a = { shape: data[0], position: scale(randomUnit(random, 3), 5 * random()), rotation: randomUnit(random, 4) };
    const b = {
      shape: data[1],
      position: add(a.position, scale(randomUnit(random, 3), 2)),
      rotation: randomUnit(random, 4),
    };
    const measure = (): ReturnType<typeof distance> => distance({ ...a, shape: hullA }, { ...b, shape: hullB });
    const far = measure();
    b.position = add(b.position, scale(far.normal, sign * (0.005 + 0.045 * random()) - far.distance));
    return { a, b, distance: measure().distance };
  };
  const [apart, deep] = [1, -1].map((sign) => Array.from({ length: 1000 }, () => place(sign)));
  const mixed = apart.map((pair, i) => (random() < 0.5 ? pair : deep[i]));
  return {
    [`boolean, ${REAL_HULLS}`]: { query: 'boolean', pairs: mixed, reach: 0.1 },
    [`distance, ${REAL_HULLS}`]: { query: 'distance', pairs: apart, reach: 0.1 },
    [`depth, ${REAL_HULLS}`]: { query: 'depth', pairs: deep, reach: 0.1 },
  };
}
