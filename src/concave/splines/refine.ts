// The choice of levels: a coarse one first, and then as fine a one as the work allows.
import { tallies } from './level.ts';

/** Of the size: where refining starts. */
export const COARSE = 1 / 128;
/** Added to the power of the tolerance that the work was seen to grow by. */
const CAUTION = 0.125;

/** In nodes. Only a ring or a sheet of equally near points takes more than a few hundred. */
export const enum Budget {
  Quick = 2 ** 11,
  ThinRay = 2 ** 13,
  Usual = 2 ** 15,
  Asked = 2 ** 18,
}

/** Rounds to a power of four, so that queries share their levels. */
export function grade(tolerance: number, round = Math.floor): number {
  return 4 ** round(Math.log2(tolerance) / 2);
}

/**
 * Repeats `attempt`, which returns the tolerance that it wants next. Each step goes as far as the budget allows: at
 * worst the work grows as the tolerance shrinks, and after two steps it has shown how fast it really does.
 */
export function refine(size: number, budget: number, attempt: (tolerance: number) => number): void {
  let [lastTolerance, lastNodes] = [0, 0];
  for (let tolerance = grade(COARSE * size); ; ) {
    const tally = { nodes: 1 };
    tallies.get().current = tally;
    const wanted = grade(attempt(tolerance));
    const seen = lastNodes ? Math.log(tally.nodes / lastNodes) / Math.log(lastTolerance / tolerance) : 1;
    const power = Math.min(Math.max(seen, 0) + CAUTION, 1);
    const next = Math.max(wanted, grade(tolerance * (tally.nodes / budget) ** (1 / power), Math.ceil));
    if (!(next < tolerance)) return;
    [lastTolerance, lastNodes, tolerance] = [tolerance, tally.nodes, next];
  }
}
