// A leaf's box has corners that the leaf lacks, and millions of a fine level's triangles may lie near one of them. So
// walks of levels test each box against the leaf itself.
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { touches } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import type { Body } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import type { Couple } from '../pairs/couple.ts';
import { Box, boxCorner } from '../walk/box.ts';

class Sieve {
  /** Whose bodies are being walked. */
  couple!: Couple;
  /** How many more pairs of nodes may be visited. Below zero the walk was cut short, and its answer is void. */
  visits = 0;
  readonly pair = new ConvexPair();
  private readonly leaf = new Leaf();
  private readonly box = new Leaf();
  private readonly corners = new Float64Array(24);
  private readonly corner = new Vector();

  coreOf(body: Body, node: number): Core {
    const { links, boxes } = body.hierarchy;
    if (links[node] < 0) return body.leaf(~links[node], this.leaf);
    for (let i = 0; i < 8; i++) boxCorner(boxes, node * Box.Stride, i, this.corner).store(this.corners, 3 * i);
    return this.box.pointsCore(this.corners, 8);
  }
}

export const sieves = /* @__PURE__ */ new Scratch(() => new Sieve());

/** Whether a pair of nodes may be passed over. */
export function sieve(nodeA: number, nodeB: number, limit: number): boolean {
  const state = sieves.get();
  const { pair, couple } = state;
  const { a, b } = couple;
  if (--state.visits < 0) return true;
  if (a.body.hierarchy.links[nodeA] < 0 === b.body.hierarchy.links[nodeB] < 0) return false;
  pair.a = state.coreOf(a.body, nodeA);
  pair.b = state.coreOf(b.body, nodeB);
  pair.frame.copy(couple.frame);
  pair.tolerance = couple.tolerance / 8;
  pair.limit = limit + pair.tolerance;
  return !touches(pair);
}
