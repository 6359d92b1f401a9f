// Top-down building by the binned surface area heuristic (Wald 2007).
import { type BoxTree, fitTree, MAX_TREE_DEPTH, NodeField } from './tree.ts';

const MOST_BINS = 16;
/** A longer run is judged by about this many of its boxes. */
const MOST_SAMPLES = 48;
/**
 * A run this short, or this small a share of all, is split in the middle of its longest side. The heuristic would take
 * most of the time of building there, and lower the tree's cost by only a few hundredths.
 */
const SHORT_RUN = 12;
const SHORT_SHARE = 1 / 512;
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
  /** Twice the centre of each box, on the grid and always of three dimensions. */
  private readonly middles: Int32Array;
  private readonly bins = new Int32Array(6 * MOST_BINS);
  private readonly counts = new Uint32Array(MOST_BINS);
  private readonly costAbove = new Float64Array(MOST_BINS);
  private readonly swept = new Int32Array(6);
  /** The least, then the greatest, of twice the centres on each axis. */
  private readonly centers = new Int32Array(6);
  /** The boxes by which a run is judged, on the grid. */
  private readonly samples = new Int32Array(6 * 2 * MOST_SAMPLES);
  private readonly reach: number;
  private readonly shortRun: number;
  private bestCost = Number.NaN;
  private bestAxis = 0;
  /** Twice the centre at which the best split falls. */
  private bestPlace = 0;

  constructor(
    private readonly boxes: Float64Array,
    private readonly dimensions: number,
    private readonly leafSize: number,
  ) {
    const count = boxes.length / (2 * dimensions);
    this.shortRun = Math.max(SHORT_RUN, Math.floor(SHORT_SHARE * count));
    this.nodes = new Uint32Array(Math.max(0, 2 * count - 1) * NodeField.Count);
    this.order = new Uint32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
    this.reach = reachFromFirst(boxes, dimensions) || 1;
    this.middles = new Int32Array(3 * count);
    for (let item = 0, at = 0; item < count; item++, at += 2 * dimensions) {
      for (let axis = 0; axis < dimensions; axis++) {
        this.middles[3 * item + axis] = this.onGrid(at + axis, axis) + this.onGrid(at + dimensions + axis, axis);
      }
    }
  }

  addNode(start: number, end: number, depth: number): void {
    const link = this.used;
    this.used += NodeField.Count;
    this.nodes[link + NodeField.Start] = start;
    this.nodes[link + NodeField.End] = end;
    if (end - start <= this.leafSize) return;
    // Whoever splits a leaf further may need a level for each of its items.
    let middle = end - start > 2 && depth + this.leafSize <= BALANCED_DEPTH ? this.split(start, end) : start;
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
    const longest = this.spanCenters(start, end, step);
    const spread = centers[longest + 3] - centers[longest];
    if (spread === 0) return start;
    this.bestCost = Number.POSITIVE_INFINITY;
    this.bestAxis = longest;
    this.bestPlace = centers[longest] + ((spread + 1) >> 1);
    const sampleCount = end - start > this.shortRun ? this.sample(start, end, step) : 0;
    for (let axis = 0; axis < 3 && sampleCount > 0; axis++) {
      if (centers[axis + 3] > centers[axis]) this.tryBins(this.fillBins(sampleCount, end - start, axis), axis);
    }
    return this.partition(start, end);
  }

  /** Lomuto's partition, which can be written without a branch. */
  private partition(start: number, end: number): number {
    const { order, middles, bestAxis, bestPlace } = this;
    let middle = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      order[i] = order[middle];
      order[middle] = item;
      middle += (middles[3 * item + bestAxis] - bestPlace) >>> 31;
    }
    return middle;
  }

  /** Returns the axis along which the centres spread furthest. */
  private spanCenters(start: number, end: number, step: number): number {
    const { order, middles, centers } = this;
    let minX = middles[3 * order[start]];
    let minY = middles[3 * order[start] + 1];
    let minZ = middles[3 * order[start] + 2];
    let maxX = minX;
    let maxY = minY;
    let maxZ = minZ;
    for (let i = start + step; i < end; i += step) {
      const at = 3 * order[i];
      minX = lesser(minX, middles[at]);
      maxX = greater(maxX, middles[at]);
      minY = lesser(minY, middles[at + 1]);
      maxY = greater(maxY, middles[at + 1]);
      minZ = lesser(minZ, middles[at + 2]);
      maxZ = greater(maxZ, middles[at + 2]);
    }
    centers[0] = minX;
    centers[1] = minY;
    centers[2] = minZ;
    centers[3] = maxX;
    centers[4] = maxY;
    centers[5] = maxZ;
    const wider = maxY - minY > maxX - minX ? 1 : 0;
    return maxZ - minZ > centers[wider + 3] - centers[wider] ? 2 : wider;
  }

  /** Returns how many boxes it took. */
  private sample(start: number, end: number, step: number): number {
    const { order, samples, dimensions } = this;
    let count = 0;
    for (let i = start; i < end; i += step, count++) {
      const at = 2 * dimensions * order[i];
      for (let axis = 0; axis < dimensions; axis++) {
        samples[6 * count + axis] = this.onGrid(at + axis, axis);
        samples[6 * count + axis + 3] = this.onGrid(at + dimensions + axis, axis);
      }
    }
    return count;
  }

  /** One number of `boxes` on the grid, which is fine enough to choose splits. */
  private onGrid(at: number, axis: number): number {
    return (((this.boxes[at] - this.boxes[axis]) / this.reach) * GRID) | 0;
  }

  /** Returns how many bins it used. */
  private fillBins(sampleCount: number, runLength: number, axis: number): number {
    const { samples, bins, counts, centers } = this;
    const binCount = Math.min(MOST_BINS, 2 + (runLength >> 2));
    const low = centers[axis];
    const density = binCount / (centers[axis + 3] - low);
    for (let bin = 0; bin < binCount; bin++) {
      counts[bin] = 0;
      clear(bins, 6 * bin);
    }
    for (let at = 0; at < 6 * sampleCount; at += 6) {
      const bin = Math.min(binCount - 1, ((samples[at + axis] + samples[at + axis + 3] - low) * density) | 0);
      counts[bin]++;
      grow(bins, 6 * bin, samples, at);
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
      this.bestPlace = Math.ceil(centers[axis] + ((centers[axis + 3] - centers[axis]) * bin) / binCount) | 0;
    }
  }
}

function reachFromFirst(boxes: Float64Array, dimensions: number): number {
  let reach = 0;
  for (let at = 0; at < boxes.length; at += dimensions) {
    for (let axis = 0; axis < dimensions; axis++) {
      const offset = Math.abs(boxes[at + axis] - boxes[axis]);
      if (offset > reach) reach = offset;
    }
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
