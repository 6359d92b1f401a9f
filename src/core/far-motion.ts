// Coordinates are limited so that their products stay finite, but a cast may aim anywhere. One that ends beyond the
// limit is cut short where it leaves the range, outside which there is nothing to hit.
import { isList, LARGEST, toList } from './checks.ts';
import type { VectorLike } from './types.ts';

interface Moving {
  position?: VectorLike;
  to?: { position?: VectorLike };
}

/** The share of a finite motion that is within range: 1, unless it is longer than any coordinate may be. */
export function shareInRange(vector: unknown): number {
  const end = toList(vector);
  if (!isList(end)) return 1;
  let longest = 0;
  for (let axis = 0; axis < end.length && axis < 3; axis++) {
    const coordinate = end[axis];
    if (typeof coordinate !== 'number') return 1;
    longest = Math.max(longest, Math.abs(coordinate));
  }
  return longest > LARGEST && longest <= Number.MAX_VALUE ? LARGEST / 2 / longest : 1;
}

/**
 * Casts the first `share` of some motions. What it hits it hits in no time to speak of, so nothing turns or deforms
 * on the way.
 */
export function castShare<M extends Moving, Hit extends { time: number }>(
  movers: M[],
  share: number,
  cast: (movers: M[]) => Hit | null,
): Hit | null {
  const ends = movers.map((moving) => moving?.to?.position);
  // This refuses whatever else is wrong with them.
  cast(
    movers.map((moving, i) =>
      shareInRange(ends[i]) < 1 ? { ...moving, to: { ...moving.to, position: undefined } } : moving,
    ),
  );
  const hit = cast(
    movers.map((moving, i) => {
      const toward = (end: number, axis: number): number =>
        (toList(moving.position ?? [])[axis] ?? 0) * (1 - share) + end * share;
      return { ...moving, to: { position: ends[i] && Array.from(toList(ends[i]), toward) } };
    }),
  );
  if (hit) hit.time *= share;
  return hit;
}
