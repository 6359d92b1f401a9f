// The BVH that the queries traverse: a binary tree of oriented boxes (Gottschalk, Lin and Manocha 1996).
import { withRoom } from '../core/lists.ts';
import { createObb, finishObb, Obb } from './obb.ts';

/** Node 0 is the root, and its box is always the first in `boxes`. */
export interface Bvh {
  /** It may be replaced by `firstChild`. */
  readonly boxes: Float64Array;
  /** Where a node's box is in `boxes`. Only the last four answers are sure to hold. */
  boxAt(node: number): number;
  /** The leaf that a node is, or `BRANCH`. */
  leafAt(node: number): number;
  /** The first of a branch's two children. The second is the next node. */
  firstChild(node: number): number;
}

/** Stands in for the leaf number of a node that has children. */
export const BRANCH = -1;

/** How some geometry divides in two, again and again. It names its nodes by keys of its own; the root's is 0. */
export interface Splitter {
  /** Writes the centre, half extents and axes of a box around the node. Returns its leaf number, or `BRANCH`. */
  fit(key: number, box: Float64Array): number;
  /** Is asked for the first child, and then for the second. */
  childKey(key: number, second: boolean): number;
}

/**
 * A BVH whose nodes are fitted when first reached, so that time and memory go only where queries do. A node depends on
 * its key alone, and so no answer depends on earlier queries.
 */
export class ObbTree implements Bvh {
  boxes = new Float64Array(Obb.Stride);
  /** For each node: `~leaf`, or its first child, or 0 while its children are not fitted. */
  private links = new Int32Array(1);
  private keys = new Float64Array(1);
  private count = 1;
  private readonly box = createObb();

  constructor(private readonly splitter: Splitter) {
    this.fit(0, 0);
  }

  boxAt(node: number): number {
    return node * Obb.Stride;
  }

  leafAt(node: number): number {
    const link = this.links[node];
    return link < 0 ? ~link : BRANCH;
  }

  firstChild(node: number): number {
    return this.links[node] || this.split(node);
  }

  private split(node: number): number {
    const first = this.count;
    if (first + 2 > this.links.length) this.grow();
    this.fit(first, this.splitter.childKey(this.keys[node], false));
    this.fit(first + 1, this.splitter.childKey(this.keys[node], true));
    this.count += 2;
    this.links[node] = first;
    return first;
  }

  private fit(node: number, key: number): void {
    const { box } = this;
    const leaf = this.splitter.fit(key, box);
    finishObb(box, 0);
    for (let i = 0; i < Obb.Stride; i++) this.boxes[node * Obb.Stride + i] = box[i];
    this.links[node] = leaf === BRANCH ? 0 : ~leaf;
    this.keys[node] = key;
  }

  private grow(): void {
    this.links = withRoom(this.links, Math.max(15, this.count + 2));
    this.keys = withRoom(this.keys, this.links.length);
    this.boxes = withRoom(this.boxes, this.links.length * Obb.Stride);
  }
}

/** A BVH of one box, which is leaf 0. */
export function singleBox(fit: (box: Float64Array) => void): ObbTree {
  return new ObbTree({
    fit(_: number, box: Float64Array): number {
      fit(box);
      return 0;
    },
    childKey: () => 0,
  });
}
