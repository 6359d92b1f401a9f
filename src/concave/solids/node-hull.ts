import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import type { Body } from '../bodies/body.ts';
import { Leaf } from '../bodies/leaf.ts';
import { Box, boxCorner } from '../walk/box.ts';

/** Working memory to show a node of a hierarchy to the convex solvers. */
export class NodeHull {
  private readonly spare = new Leaf();
  private readonly corners = new Float64Array(24);
  private readonly corner = new Vector();

  /** A leaf itself, or a branch's box. It holds until the next call. */
  of(body: Body, node: number): Core {
    const { links, boxes } = body.hierarchy;
    if (links[node] < 0) return body.leaf(~links[node], this.spare);
    for (let i = 0; i < 8; i++) boxCorner(boxes, node * Box.Stride, i, this.corner).store(this.corners, 3 * i);
    return this.spare.pointsCore(this.corners, 8);
  }
}
