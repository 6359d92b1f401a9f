import { Box, createBox, ROUNDING } from './box.ts';

/** What `Splitter.fit` returns for a node that has children. */
export const BRANCH = -1;

/** How some geometry divides in two, again and again. It names its nodes by keys of its own; the root's is 0. */
export interface Splitter {
  /** Writes the centre, half extents and axes of a box around the node. Returns its leaf number, or `BRANCH`. */
  fit(key: number, box: Float64Array): number;
  childKey(key: number, second: boolean): number;
}

/**
 * A binary tree of oriented boxes: the one layout that every walk reads. Nodes are fitted when first reached, so that
 * time and memory go only where queries do. A node depends on its key alone, and so no answer on earlier queries.
 */
export class Hierarchy {
  /** A box for each node, the root's first. This and `links` are replaced as the tree grows. */
  boxes = new Float64Array(Box.Stride);
  /** For each node: `~leaf`, or the first of its two adjacent children, or 0 while those are not fitted. */
  links = new Int32Array(1);
  /** Lets a walk of two hierarchies pass over more pairs of nodes than their boxes do. */
  sieve: ((nodeA: number, nodeB: number, limit: number) => boolean) | null = null;
  private keys = new Float64Array(1);
  private count = 0;
  private readonly box = createBox();

  constructor(readonly splitter: Splitter) {
    this.reset();
  }

  /** Forgets every box, for geometry that has moved. */
  reset(): void {
    this.count = 1;
    this.fit(0, 0);
  }

  /** The first child of a node that is no leaf. */
  firstChild(node: number): number {
    return this.links[node] || this.split(node);
  }

  private split(node: number): number {
    const first = this.count;
    if (first + 2 > this.links.length) this.grow();
    this.count += 2;
    this.fit(first, this.splitter.childKey(this.keys[node], false));
    this.fit(first + 1, this.splitter.childKey(this.keys[node], true));
    this.links[node] = first;
    return first;
  }

  private fit(node: number, key: number): void {
    const { box } = this;
    const leaf = this.splitter.fit(key, box);
    const size = Math.sqrt(box[Box.Half] ** 2 + box[Box.Half + 1] ** 2 + box[Box.Half + 2] ** 2);
    // Fitting rounds, and a box must hold its geometry all the same.
    const padding = ROUNDING * (size + Math.abs(box[0]) + Math.abs(box[1]) + Math.abs(box[2]));
    for (let axis = 0; axis < 3; axis++) box[Box.Half + axis] += padding;
    box[Box.Size] = size;
    for (let i = 0; i < Box.Stride; i++) this.boxes[node * Box.Stride + i] = box[i];
    this.links[node] = leaf === BRANCH ? 0 : ~leaf;
    this.keys[node] = key;
  }

  private grow(): void {
    const { boxes, links, keys } = this;
    const capacity = Math.max(15, Math.ceil(1.5 * links.length));
    this.boxes = new Float64Array(capacity * Box.Stride);
    this.links = new Int32Array(capacity);
    this.keys = new Float64Array(capacity);
    this.boxes.set(boxes);
    this.links.set(links);
    this.keys.set(keys);
  }
}

/** A hierarchy of one box, which is leaf 0. */
export function singleBox(fit: (box: Float64Array) => void): Hierarchy {
  return new Hierarchy({
    fit(_: number, box: Float64Array): number {
      fit(box);
      return 0;
    },
    childKey: () => 0,
  });
}
