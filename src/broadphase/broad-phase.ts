import { isList, readChoice, readObject } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { IndexList, withRoom } from '../core/lists.ts';
import { Auto } from './auto.ts';
import { copyBox, FARTHEST, isEmpty, overlap, type PairFinder } from './boxes.ts';
import { Brute } from './brute.ts';
import { Grid } from './grid.ts';
import { KdTree } from './kdtree.ts';
import { Morton } from './morton.ts';
import { Octree } from './octree.ts';
import { Sweep } from './sweep.ts';
import { Tree } from './tree.ts';

/** The structure that a broad phase uses. All give the same pairs. */
export type BroadPhaseKind = 'auto' | 'tree' | 'sweep' | 'grid' | 'octree' | 'morton' | 'kdtree' | 'brute';

/** Options of `createBroadPhase`. */
export interface BroadPhaseOptions {
  /** By default 3, or 2 in `osculate/2d`. */
  dimensions?: 2 | 3;
}

/** Finds which of many axis-aligned boxes overlap. */
export interface BroadPhase {
  readonly kind: BroadPhaseKind;
  readonly dimensions: 2 | 3;
  /**
   * `boxes` holds each box's min and then its max. The result holds each pair of indices that overlap or touch once,
   * the lower first, and is valid until the next call. Sides may be infinite. A box whose min exceeds its max is empty.
   */
  findPairs(boxes: Float64Array): Uint32Array;
}

const FINDERS: Record<BroadPhaseKind, new () => PairFinder> = {
  auto: Auto,
  tree: Tree,
  sweep: Sweep,
  grid: Grid,
  octree: Octree,
  morton: Morton,
  kdtree: KdTree,
  brute: Brute,
};

export function readKind(kind: unknown, name: string): BroadPhaseKind {
  return readChoice(kind, name, Object.keys(FINDERS) as BroadPhaseKind[]);
}

export function createFinder(kind: BroadPhaseKind): PairFinder {
  return new FINDERS[kind]();
}

/** Whether a finder takes a box. NaN fails every comparison. */
function isOrdinary(boxes: Float64Array, box: number): boolean {
  for (let i = 6 * box, end = i + 3; i < end; i++) {
    if (!(boxes[i] >= -FARTHEST && boxes[i] <= boxes[i + 3] && boxes[i + 3] <= FARTHEST)) return false;
  }
  return true;
}

/** Checks the boxes, lifts them into space, and keeps the empty and the unbounded ones from its finder. */
class CheckedBroadPhase implements BroadPhase {
  private readonly finder: PairFinder;
  private readonly pairs = new IndexList();
  private lifted: Float64Array = new Float64Array(0);

  constructor(
    readonly kind: BroadPhaseKind,
    readonly dimensions: 2 | 3,
  ) {
    this.finder = createFinder(kind);
  }

  findPairs(given: Float64Array): Uint32Array {
    const size = 2 * this.dimensions;
    if (!isList(given)) refuse('INVALID_ARGUMENT', 'boxes', 'a Float64Array', given);
    if (given.length % size !== 0) refuse('INVALID_ARGUMENT', 'boxes.length', `a multiple of ${size}`, given.length);
    const count = given.length / size;
    const boxes = size === 6 && given instanceof Float64Array ? given : this.lift(given, count);
    let ordinary = 0;
    while (ordinary < count && isOrdinary(boxes, ordinary)) ordinary++;
    this.pairs.length = 0;
    if (ordinary === count) this.finder.find(boxes, count, this.pairs);
    else this.findAmongAny(boxes === given ? this.lift(given, count) : boxes, count);
    return new Uint32Array(this.pairs.items.buffer, 0, this.pairs.length);
  }

  private lift(given: ArrayLike<number>, count: number): Float64Array {
    this.lifted = withRoom(this.lifted, 6 * count);
    const { lifted, dimensions } = this;
    for (let corner = 0, i = 0; corner < 2 * count; corner++) {
      lifted[3 * corner + 2] = 0;
      for (let axis = 0; axis < dimensions; axis++, i++) {
        const value = given[i];
        if (typeof value !== 'number' || Number.isNaN(value)) {
          refuse('INVALID_ARGUMENT', `boxes[${i}]`, 'a number', value);
        }
        lifted[3 * corner + axis] = value;
      }
    }
    return lifted;
  }

  /** Gives the finder the ordinary boxes, and tests each unbounded one against all. */
  private findAmongAny(boxes: Float64Array, count: number): void {
    const pairs = this.pairs;
    const indices = new Int32Array(count);
    const packed = new Float64Array(6 * count);
    let ordinary = 0;
    let unbounded = count;
    for (let box = 0; box < count; box++) {
      if (isEmpty(boxes, box)) continue;
      const place = isOrdinary(boxes, box) ? ordinary++ : --unbounded;
      indices[place] = box;
      copyBox(boxes, box, packed, place);
    }
    this.finder.find(packed, ordinary, pairs);
    for (let a = unbounded; a < count; a++) {
      for (let b = 0; b < a; b++) {
        if ((b < ordinary || b >= unbounded) && overlap(packed, a, packed, b)) pairs.pushPair(a, b);
      }
    }
    const { items, length } = pairs;
    pairs.length = 0;
    for (let i = 0; i < length; i += 2) pairs.pushPair(indices[items[i]], indices[items[i + 1]]);
  }
}

/** `createBroadPhase` for an entry whose boxes have `usualDimensions` by default. */
export function openBroadPhase(
  kind: BroadPhaseKind = 'auto',
  options: BroadPhaseOptions = {},
  usualDimensions: 2 | 3,
): BroadPhase {
  const { dimensions = usualDimensions } = readObject(options, 'options', '{ dimensions: 2 }', 'INVALID_ARGUMENT');
  if (dimensions !== 2 && dimensions !== 3) refuse('INVALID_ARGUMENT', 'options.dimensions', '2 or 3', dimensions);
  return new CheckedBroadPhase(readKind(kind, 'kind'), dimensions);
}

/** Makes a broad phase. Keep it between frames, since it reuses its memory. */
export function createBroadPhase(kind?: BroadPhaseKind, options?: BroadPhaseOptions): BroadPhase {
  return openBroadPhase(kind, options, 3);
}
