// A leaf's box has corners that the leaf lacks, and millions of a fine level's triangles may lie near one of them. So
// walks of levels test each box against the leaf itself.
import { Scratch } from '../../base/scratch.ts';
import { touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import type { Couple } from '../pairs/couple.ts';
import { NodeHull } from '../solids/node-hull.ts';

class Sieve {
  /** Whose bodies are being walked. */
  couple!: Couple;
  /** How many more pairs of nodes may be visited. Below zero the walk was cut short, and its answer is void. */
  visits = 0;
  readonly pair = new ConvexPair();
  readonly hullA = new NodeHull();
  readonly hullB = new NodeHull();
}

export const sieves = /* @__PURE__ */ new Scratch(() => new Sieve());

/** Whether a pair of nodes may be passed over. */
export function sieve(nodeA: number, nodeB: number, limit: number): boolean {
  const state = sieves.get();
  const { pair, couple } = state;
  const { a, b } = couple;
  if (--state.visits < 0) return true;
  if (a.body.hierarchy.links[nodeA] < 0 === b.body.hierarchy.links[nodeB] < 0) return false;
  pair.a = state.hullA.of(a.body, nodeA);
  pair.b = state.hullB.of(b.body, nodeB);
  pair.frame.copy(couple.frame);
  pair.tolerance = couple.tolerance / 8;
  pair.limit = limit + pair.tolerance;
  return !touches(pair);
}
