// Top-down building by the binned surface area heuristic (Wald 2007).
import { type BoxTree, fitTree, MAX_TREE_DEPTH, NodeField } from './tree.ts';

const MOST_BINS = 16;
/** A longer run is judged by about this many of its boxes. */
const MOST_SAMPLES = 48;
/** A run this short is split in the middle of its longest side: the heuristic would cost more than it gains. */
const SHORT_RUN = 12;
/** Boxes are put on a grid from minus this to this. Sums and differences of two centres then fit in 32 bits. */
const GRID = 2 ** 28;
/** From here down runs are halved, and 32 halvings finish any run. */
const BALANCED_DEPTH = MAX_TREE_DEPTH - 32;

/** Builds a tree over finite `boxes`: each item's min, then its max. A leaf holds at most `leafSize` items. */
export function buildTree(boxes: Float64Array, dimensions: 2 | 3, leafSize = 1): BoxTree {
  const builder = new Builder(boxes, dimensions, leafSize);
  if (builder.order.length > 0) builder.addNode(0, builder.order.length, 0);
  const { nodes, order, used } = builder;
  return fitTree(used < nodes.length ? nodes.slice(0, used) : nodes, order, boxes, dimensions);
}

class Builder {
  readonly nodes: Uint32Array;
  readonly order: Uint32Array;
  used = 0;
  /** The boxes in the arrangement of `order`, so that passes read memory in sequence; always of three dimensions. */
  private readonly boxes: Int32Array;
  private readonly bins = new Int32Array(6 * MOST_BINS);
  private readonly counts = new Uint32Array(MOST_BINS);
  private readonly costAbove = new Float64Array(MOST_BINS);
  private readonly swept = new Int32Array(6);
  /** The least, then the greatest, of twice the centres on each axis. */
  private readonly centers = new Int32Array(6);
  private bestCost = Number.NaN;
  private bestAxis = 0;
  /** Twice the centre at which the best split falls. */
  private bestPlace = Number.NaN;

  constructor(
    boxes: Float64Array,
    private readonly dimensions: number,
    private readonly leafSize: number,
  ) {
    const count = boxes.length / (2 * dimensions);
    this.nodes = new Uint32Array(Math.max(0, 2 * count - 1) * NodeField.Count);
    this.order = new Uint32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
    this.boxes = normalize(boxes, dimensions);
  }

  addNode(start: number, end: number, depth: number): void {
    const link = this.used;
    this.used += NodeField.Count;
    this.nodes[link + NodeField.Start] = start;
    this.nodes[link + NodeField.End] = end;
    if (end - start <= this.leafSize) return;
    let middle = end - start > 2 && depth < BALANCED_DEPTH ? this.split(start, end) : start;
    if (middle === start || middle === end) middle = (start + end) >>> 1;
    this.addNode(start, middle, depth + 1);
    this.nodes[link + NodeField.Second] = this.used / NodeField.Count;
    this.addNode(middle, end, depth + 1);
  }

  /** Rearranges a run about its cheapest split, and returns where the second half starts. */
  private split(start: number, end: number): number {
    const { centers } = this;
    // Odd, so that it does not keep to one triangle of each quad.
    const step = ((end - start) / MOST_SAMPLES) | 1;
    this.bestCost = Number.POSITIVE_INFINITY;
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.spanCenters(start, end, step, axis);
      const extent = centers[axis + 3] - centers[axis];
      if (extent === 0) continue;
      if (end - start > SHORT_RUN) this.tryBins(this.fillBins(start, end, step, axis), axis);
      else if (-extent < this.bestCost) {
        this.bestCost = -extent;
        this.bestAxis = axis;
        this.bestPlace = centers[axis] + extent / 2;
      }
    }
    return this.bestCost === Number.POSITIVE_INFINITY ? start : this.partition(start, end);
  }

  private partition(start: number, end: number): number {
    const { boxes, bestAxis, bestPlace } = this;
    let middle = start;
    for (let last = end - 1; middle <= last; ) {
      if (boxes[6 * middle + bestAxis] + boxes[6 * middle + bestAxis + 3] < bestPlace) middle++;
      else if (boxes[6 * last + bestAxis] + boxes[6 * last + bestAxis + 3] >= bestPlace) last--;
      else this.swap(middle++, last--);
    }
    return middle;
  }

  private spanCenters(start: number, end: number, step: number, axis: number): void {
    const { boxes, centers } = this;
    centers[axis] = 2 * GRID;
    centers[axis + 3] = -2 * GRID;
    for (let at = 6 * start + axis; at < 6 * end; at += 6 * step) {
      const center = (boxes[at] + boxes[at + 3]) | 0;
      centers[axis] = lesser(centers[axis], center);
      centers[axis + 3] = greater(centers[axis + 3], center);
    }
  }

  /** Returns how many bins it used. */
  private fillBins(start: number, end: number, step: number, axis: number): number {
    const { boxes, bins, counts, centers } = this;
    const binCount = Math.min(MOST_BINS, 2 + ((end - start) >> 2));
    const low = centers[axis];
    const density = binCount / (centers[axis + 3] - low);
    for (let bin = 0; bin < binCount; bin++) {
      counts[bin] = 0;
      clear(bins, 6 * bin);
    }
    for (let at = 6 * start; at < 6 * end; at += 6 * step) {
      const bin = Math.min(binCount - 1, ((boxes[at + axis] + boxes[at + axis + 3] - low) * density) | 0);
      counts[bin]++;
      grow(bins, 6 * bin, boxes, at);
    }
    return binCount;
  }

  private tryBins(binCount: number, axis: number): void {
    const { bins, counts, costAbove, swept, centers } = this;
    clear(swept, 0);
    for (let bin = binCount - 1, above = 0; bin > 0; bin--) {
      grow(swept, 0, bins, 6 * bin);
      above += counts[bin];
      costAbove[bin] = above * surface(swept, this.dimensions);
    }
    clear(swept, 0);
    for (let bin = 1, below = 0; bin < binCount; bin++) {
      grow(swept, 0, bins, 6 * bin - 6);
      below += counts[bin - 1];
      const cost = below * surface(swept, this.dimensions) + costAbove[bin];
      if (cost >= this.bestCost) continue;
      this.bestCost = cost;
      this.bestAxis = axis;
      this.bestPlace = centers[axis] + ((centers[axis + 3] - centers[axis]) * bin) / binCount;
    }
  }

  private swap(i: number, j: number): void {
    const { boxes, order } = this;
    const item = order[i];
    order[i] = order[j];
    order[j] = item;
    for (let k = 0; k < 6; k++) {
      const side = boxes[6 * i + k];
      boxes[6 * i + k] = boxes[6 * j + k];
      boxes[6 * j + k] = side;
    }
  }
}

/** The boxes on a grid, which is fine enough to choose splits. */
function normalize(boxes: Float64Array, dimensions: number): Int32Array {
  const stride = 2 * dimensions;
  const reach = reachFromFirst(boxes, dimensions);
  const unit = new Int32Array((boxes.length / stride) * 6);
  for (let from = 0, to = 0; reach > 0 && from < boxes.length; from += dimensions, to += 3) {
    for (let axis = 0; axis < dimensions; axis++) unit[to + axis] = ((boxes[from + axis] - boxes[axis]) / reach) * GRID;
  }
  return unit;
}

function reachFromFirst(boxes: Float64Array, dimensions: number): number {
  let reach = 0;
  for (let at = 0; at < boxes.length; at += dimensions) {
    for (let axis = 0; axis < dimensions; axis++) reach = Math.max(reach, Math.abs(boxes[at + axis] - boxes[axis]));
  }
  return reach;
}

function clear(boxes: Int32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = GRID;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -GRID;
}

function grow(boxes: Int32Array, at: number, others: Int32Array, other: number): void {
  boxes[at] = lesser(boxes[at], others[other]);
  boxes[at + 1] = lesser(boxes[at + 1], others[other + 1]);
  boxes[at + 2] = lesser(boxes[at + 2], others[other + 2]);
  boxes[at + 3] = greater(boxes[at + 3], others[other + 3]);
  boxes[at + 4] = greater(boxes[at + 4], others[other + 4]);
  boxes[at + 5] = greater(boxes[at + 5], others[other + 5]);
}

/** Here and below, by arithmetic: mispredicted branches were most of the time that building took. */
function lesser(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (b + (difference & (difference >> 31))) | 0;
}

function greater(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (a - (difference & (difference >> 31))) | 0;
}

/** Half the box's area, or in the plane half its perimeter. */
function surface(box: Int32Array, dimensions: number): number {
  const x = (box[3] - box[0]) / GRID;
  const y = (box[4] - box[1]) / GRID;
  return dimensions === 2 ? x + y : x * y + (x + y) * ((box[5] - box[2]) / GRID);
}
