// Reading a polygon's rings: what is harmless is cleaned away, and what encloses no one region is refused.
import { readPoints } from '../../../core/checks.ts';
import { OsculateError } from '../../../core/errors.ts';
import { type Chain, chainOf, reversed, same, turn } from '../../geometry/edges.ts';
import { signedArea } from '../convex-hull.ts';

export function ringName(ring: number): string {
  return ring === 0 ? 'points' : `holes[${ring - 1}]`;
}

export function refusePolygon(fault: string, remedy: string): never {
  throw new OsculateError('INVALID_SHAPE', `A polygon's ${fault}. ${remedy}.`);
}

/** Whether the way from `a` by `b` to `c` goes straight back on itself, or not anywhere. */
export function doublesBack(p: Float64Array, a: number, b: number, c: number): boolean {
  const onward =
    (p[2 * b] - p[2 * a]) * (p[2 * c] - p[2 * b]) + (p[2 * b + 1] - p[2 * a + 1]) * (p[2 * c + 1] - p[2 * b + 1]);
  return onward <= 0 && turn(p, a, b, c) === 0;
}

/** The rings as given, and cleaned of repeats and spikes: the outline anticlockwise, the holes clockwise. */
export function readRings(lists: unknown[]): { given: Float64Array[]; chains: Chain[] } {
  const given = lists.map((list, ring) => readPoints(list, ringName(ring), 2));
  let firstNumber = 0;
  const chains = given.map((points, ring) => {
    const chain = chainOf(points, corners(points), firstNumber, true);
    firstNumber += points.length / 2;
    if (chain.numbers.length < 3) {
      refusePolygon(`${ringName(ring)} enclose no area`, 'Give three points that are not in line, or use a polyline');
    }
    return signedArea(chain.points) > 0 === (ring === 0) ? chain : reversed(chain);
  });
  return { given, chains };
}

function corners(points: Float64Array): number[] {
  const kept: number[] = [];
  const back = (steps: number): number => kept[kept.length - steps];
  for (let i = 0; i < points.length / 2; i++) {
    while (kept.length > 1 && doublesBack(points, back(2), back(1), i)) kept.pop();
    if (kept.length > 0 && same(points, back(1), i)) kept.pop();
    kept.push(i);
  }
  let first = 0;
  while (kept.length - first > 2) {
    if (doublesBack(points, back(2), back(1), kept[first])) kept.pop();
    else if (doublesBack(points, back(1), kept[first], kept[first + 1])) first++;
    else break;
  }
  return kept.slice(first);
}
