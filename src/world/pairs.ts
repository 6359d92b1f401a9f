import type { PairFinder } from '../broadphase/boxes.ts';
import { callNested } from '../core/context.ts';
import { withRoom } from '../core/lists.ts';
import type { Body } from './body.ts';
import { Candidates } from './candidates.ts';
import { ColliderView } from './collider-view.ts';
import type { Settings } from './options.ts';
import { Proximity, ShapeClass } from './primitives.ts';
import type { BodyTable } from './table.ts';

/** How many slots are fetched ahead at a time. */
const BATCH = 128;

/** A pair of bodies that may touch, ready for a query. One object serves for all pairs in turn. */
export interface CandidatePair {
  a: Body;
  b: Body;
  readonly colliderA: ColliderView;
  readonly colliderB: ColliderView;
  /** Suits `intersects`, `distance` and `contacts`. */
  readonly options: { margin: number; maxDistance: number; tolerance: number | undefined; cache: object | undefined };
}

/** The pairs of one call in order of their ids, with a cache for each that an earlier call had too. */
class WarmStarts {
  ids: Float64Array = new Float64Array(0);
  readonly caches: (object | undefined)[] = [];
  count = 0;
}

/** Walks the candidate pairs of a world, and carries their warm starts from one call to the next. */
export class NarrowPhase {
  private readonly candidates: Candidates;
  private current = new WarmStarts();
  private previous = new WarmStarts();
  /** Both lists are in order, so one pass over the previous list finds every pair that persists. */
  private cursor = 0;
  /** A warm start makes the last bits of an answer depend on earlier calls, which a replay cannot have. */
  warm = true;

  constructor(
    private readonly table: BodyTable,
    finder: PairFinder,
  ) {
    this.candidates = new Candidates(table, finder);
  }

  /**
   * `accept` is for callers that ask only whether a pair touches. It takes the pairs that are known to be within the
   * margin, and `visit` only the rest. Sensors count only then.
   */
  walk(settings: Settings, visit: (pair: CandidatePair) => void, accept?: (a: Body, b: Body) => void): void {
    const { margin, tolerance, filter } = settings;
    const table = this.table;
    const { primitives, poses, ids } = table;
    const { items, length } = this.candidates.find(margin);
    this.turnOver(length / 2);
    const pair: CandidatePair = {
      a: table.bodyAt(0),
      b: table.bodyAt(0),
      colliderA: new ColliderView(table.space.dimensions),
      colliderB: new ColliderView(table.space.dimensions),
      options: { margin, maxDistance: margin, tolerance, cache: undefined },
    };
    for (let i = 0; i < length; i += 2) {
      if (i % BATCH === 0) primitives.prefetch(items, i, Math.min(length, i + BATCH));
      const slotA = items[i];
      const slotB = items[i + 1];
      const shapeClass = primitives.classes[slotA] & primitives.classes[slotB];
      const proximity =
        shapeClass === ShapeClass.Primitive ? primitives.compare(slotA, slotB, margin) : Proximity.Unsure;
      // The queries refuse two half-spaces. Passing over them lets a floor and a wall share a world.
      if (proximity === Proximity.Apart || shapeClass === ShapeClass.HalfSpace) continue;
      const a = table.bodyAt(slotA);
      const b = table.bodyAt(slotB);
      const stateA = table.stateAt(slotA);
      const stateB = table.stateAt(slotB);
      if (!accept && (stateA.sensor || stateB.sensor)) continue;
      if (filter && !callNested(filter, a, b)) continue;
      if (accept && proximity === Proximity.Within) {
        accept(a, b);
        continue;
      }
      pair.a = a;
      pair.b = b;
      pair.colliderA.set(stateA.shape, poses, slotA);
      pair.colliderB.set(stateB.shape, poses, slotB);
      // Whether two primitives intersect has a closed form, which needs no warm start.
      pair.options.cache =
        !this.warm || (accept && shapeClass === ShapeClass.Primitive)
          ? undefined
          : this.carryCache(ids[slotA], ids[slotB]);
      visit(pair);
    }
    this.previous.caches.fill(undefined, 0, this.previous.count);
  }

  private turnOver(pairs: number): void {
    const next = this.previous;
    this.previous = this.current;
    this.current = next;
    next.ids = withRoom(next.ids, 2 * pairs);
    next.count = this.cursor = 0;
  }

  /** A pair gets its cache the second time that it is seen, so a scene that is checked once makes none. */
  private carryCache(a: number, b: number): object | undefined {
    const { current, previous } = this;
    const { ids, count } = previous;
    let at = this.cursor;
    while (at < count && (ids[2 * at] < a || (ids[2 * at] === a && ids[2 * at + 1] < b))) at++;
    this.cursor = at;
    const persists = at < count && ids[2 * at] === a && ids[2 * at + 1] === b;
    const cache = persists ? (previous.caches[at] ?? this.table.space.createCache()) : undefined;
    current.ids[2 * current.count] = a;
    current.ids[2 * current.count + 1] = b;
    current.caches[current.count++] = cache;
    return cache;
  }
}
