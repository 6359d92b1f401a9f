import { type BroadPhaseKind, createFinder, readKind } from '../broadphase/broad-phase.ts';
import { isList, readObject } from '../core/checks.ts';
import { Scratch } from '../core/context.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { castShare, shareInRange } from '../core/far-motion.ts';
import type { Impact, Manifold, Ray, RayHit, Separation } from '../core/types.ts';
import { Body, type BodyIn, mergeState, refuseBody } from './body.ts';
import { type BodyTraits, checkTraits, readUnit, type SceneJSON, writeScene } from './document.ts';
import { EventLog, type Events } from './events.ts';
import {
  type BodyChanges,
  type CastOptions,
  type CollisionOptions,
  type NearestOptions,
  type OverlapOptions,
  type PairOptions,
  type RayOptions,
  type SearchOptions,
  Settings,
  type WorldOptions,
} from './options.ts';
import { type CandidatePair, NarrowPhase } from './pairs.ts';
import { PoseLayout, PoseReader, PoseRows, setIdentity } from './pose.ts';
import { mendContactSeams } from './seams/contacts.ts';
import { Search } from './searches.ts';
import { Snapshot } from './snapshot.ts';
import type { ColliderIn, Geometry, MovingIn, PoseIn, Space } from './space.ts';
import { BodyTable } from './table.ts';

export type { BodyIn } from './body.ts';
export type { WorldOptions } from './options.ts';

const ADDED = /* @__PURE__ */ new PoseReader('body');
const MOVED = /* @__PURE__ */ new PoseReader('pose');

/**
 * A set of bodies, in whichever space it is given the queries of. Queries see every change at once. Lists come in the
 * order that bodies were added, whatever the broad phase, and in a pair the earlier body is first.
 */
export class BaseWorld<Data, G extends Geometry, B = BodyIn<Data, G>> {
  readonly dimensions: 2 | 3;
  readonly broadPhase: BroadPhaseKind;
  readonly #unit: string | null;
  readonly #table: BodyTable;
  readonly #narrowPhase: NarrowPhase;
  readonly #searches: Scratch<Search>;
  readonly #log = new EventLog<Body>();
  readonly #pose = new Float64Array(PoseLayout.Size);
  /** How many queries are under way. Above zero, the caller is a filter or a shape's callback. */
  #depth = 0;

  protected constructor(space: Space<G>, options: WorldOptions = {}) {
    const { broadPhase = 'auto', unit } = readObject(options, 'options', "{ broadPhase: 'auto' }", 'INVALID_ARGUMENT');
    this.dimensions = space.dimensions;
    this.broadPhase = readKind(broadPhase, 'options.broadPhase');
    this.#unit = readUnit(unit, 'options.unit', 'INVALID_ARGUMENT');
    this.#table = new BodyTable(space);
    this.#narrowPhase = new NarrowPhase(this.#table, createFinder(this.broadPhase));
    this.#searches = new Scratch(() => new Search(this.#table));
  }

  /** @internal */
  static create<Data, G extends Geometry>(space: Space<G>, options?: WorldOptions): BaseWorld<Data, G> {
    return new BaseWorld(space, options);
  }

  /** The label for the unit of length, from the options or the scene file. */
  get unit(): string | null {
    return this.#unit;
  }

  /** How many bodies there are. */
  get size(): number {
    return this.#table.size;
  }

  /** @internal Grows whenever anything changes that a query could see. */
  get revision(): number {
    return this.#table.revision;
  }

  /** A fresh list of all bodies. */
  get bodies(): B[] {
    return this.#table.bodies.filter((body) => body !== undefined).sort((a, b) => a.id - b.id) as B[];
  }

  /** Whether a body is in this world, and has not been removed. */
  has(body: B): boolean {
    return Body.slotIn(this.#table, body) >= 0;
  }

  /** Adds a body. Its pose is copied. */
  add(body: ColliderIn<G> & BodyTraits<Data>): B {
    this.#checkIdle('add');
    const { shape } = readObject(body, 'body', '{ shape, position }', 'INVALID_ARGUMENT');
    if (shape?.dimensions !== this.dimensions) refuseShape(body, 'body', this.dimensions);
    checkTraits(body, 'body', 'INVALID_ARGUMENT');
    ADDED.read(body, this.dimensions, setIdentity(this.#pose, this.dimensions));
    return this.#run(() => this.#table.add(shape, this.#pose, body)) as B;
  }

  /** Changes a body's shape or traits. It is still the same body, so the pairs that it keeps do not begin again. */
  update(body: B, changes: BodyChanges<G['shape']>): void {
    this.#checkIdle('update');
    const slot = this.#slotOf(body);
    const state = this.#table.stateAt(slot);
    const { shape = state.shape } = readObject(changes, 'changes', '{ shape, layer }', 'INVALID_ARGUMENT');
    if (shape?.dimensions !== this.dimensions) refuseShape({ shape }, 'changes', this.dimensions);
    checkTraits(changes, 'changes', 'INVALID_ARGUMENT');
    this.#run(() => this.#table.update(slot, mergeState(shape, changes, state)));
  }

  /** Gives a body a new position, rotation or both. An omitted field stays as it was. */
  move(body: B, pose: PoseIn<G>): void {
    this.#checkIdle('move');
    const slot = this.#slotOf(body);
    this.#table.getPose(slot, this.#pose);
    MOVED.read(pose, this.dimensions, this.#pose);
    this.#table.setPose(slot, this.#pose);
  }

  /**
   * Moves many bodies from one array, which holds for each either its position alone or its position and rotation:
   * `x y z qx qy qz qw`, or `x y angle` in the plane. If any is refused, none moves.
   */
  moveMany(bodies: ArrayLike<B>, poses: ArrayLike<number>): void {
    this.#checkIdle('moveMany');
    if (!isList(bodies)) refuse('INVALID_ARGUMENT', 'bodies', 'an array of bodies', bodies);
    const rows = new PoseRows(poses, bodies.length, this.dimensions);
    for (let i = 0; i < bodies.length; i++) this.#slotOf(bodies[i], i);
    for (let i = 0; i < bodies.length; i++) {
      const slot = this.#slotOf(bodies[i]);
      this.#table.getPose(slot, this.#pose);
      rows.read(i, this.#pose);
      this.#table.setPose(slot, this.#pose);
    }
  }

  /** @internal `moveMany` with whole poses in space that are known to be good. */
  moveUnchecked(bodies: readonly B[], poses: Float64Array): void {
    this.#checkIdle('move');
    for (let i = 0; i < bodies.length; i++) this.#table.setPose(this.#slotOf(bodies[i]), poses, PoseLayout.Size * i);
  }

  /** Takes a body out. It keeps its last pose, and can still serve as a collider. */
  remove(body: B): void {
    this.#checkIdle('remove');
    this.#table.remove(this.#slotOf(body));
  }

  /** Removes every body. The next `events` ends their pairs. */
  clear(): void {
    this.#checkIdle('clear');
    this.#table.clear();
  }

  /**
   * Saves the bodies, their poses and traits, and what `events` last saw. Shapes and `data` are kept by reference.
   * From its first snapshot on, a world uses no warm starts, so that no answer depends on the calls before it.
   */
  snapshot(): Snapshot {
    this.#checkIdle('snapshot');
    this.#narrowPhase.warm = false;
    return new Snapshot(this.#table, this.#log);
  }

  /** Goes back, or forward, to a snapshot of this world, with the same `Body` objects. It can be used again. */
  restore(snapshot: Snapshot): void {
    this.#checkIdle('restore');
    Snapshot.restore(snapshot, this.#table, this.#log);
  }

  /** The pairs that intersect, or are within `margin`. Two fixed bodies never pair. */
  pairs(options?: PairOptions<B>): [B, B][] {
    const { space } = this.#table;
    const found: [Body, Body][] = [];
    const accept = (a: Body, b: Body): unknown => found.push([a, b]);
    const test = ({ a, b, colliderA, colliderB, options }: CandidatePair): unknown =>
      space.intersects(colliderA, colliderB, options) && accept(a, b);
    this.#walk(options, test, accept);
    return found as [B, B][];
  }

  /** The signed distance and witness points of each pair that intersects, or is within `margin`. */
  collisions(options?: CollisionOptions<B>): (Separation<G['vector']> & { a: B; b: B })[] {
    const found: (Separation<G['vector']> & { a: B; b: B })[] = [];
    this.#walk(options, ({ a, b, colliderA, colliderB, options }) => {
      const separation = this.#table.space.distance(colliderA, colliderB, options);
      if (separation.distance <= options.margin) found.push(withBodies(separation, a as B, b as B));
    });
    return found;
  }

  /** The contact manifolds of each pair that intersects, or is within `margin`. A pair may have several, and none for a seam between fixed bodies. */
  contacts(options?: PairOptions<B>): (Manifold<G['vector']> & { a: B; b: B })[] {
    const found: (Manifold<G['vector']> & { a: B; b: B })[] = [];
    this.#walk(options, ({ a, b, colliderA, colliderB, options }) => {
      const manifolds = this.#table.space.contacts(colliderA, colliderB, options);
      for (const manifold of manifolds) found.push(withBodies(manifold, a as B, b as B));
    });
    return this.#run(() => mendContactSeams(this.#table, found as never, options?.margin ?? 0)) as never;
  }

  /** How `pairs(options)` has changed since the last call of `events`. */
  events(options?: PairOptions<B>): Events<B> {
    return this.#log.advance(this.pairs(options) as [Body, Body][]) as Events<B>;
  }

  /** The bodies that intersect a collider, or are within `margin` of it. Given a body, it skips that body. */
  overlapping(collider: ColliderIn<G>, options?: OverlapOptions<B>): B[] {
    return this.#search(Search.prototype.overlapping, collider, options);
  }

  /** The body at the least signed distance from a collider, which is A in the result. Given a body, it skips it. */
  nearest(collider: ColliderIn<G>, options?: NearestOptions<B>): (Separation<G['vector']> & { body: B }) | null {
    return this.#search(Search.prototype.nearest, collider, options);
  }

  /** The first hit of a ray. */
  raycast(ray: Ray, options?: RayOptions<B>): (RayHit<G['vector']> & { body: B }) | null {
    return this.#search(Search.prototype.raycast, ray, options);
  }

  /** Where a ray first meets each body, nearest first. */
  raycastAll(ray: Ray, options?: SearchOptions<B>): (RayHit<G['vector']> & { body: B })[] {
    return this.#search(Search.prototype.raycastAll, ray, options);
  }

  /** The first body that a moving collider meets, which is A in the result. `{ ...body, to }` skips that body. */
  cast(moving: MovingIn<G>, options?: CastOptions<B>): (Impact<G['vector']> & { body: B }) | null {
    const share = shareInRange(moving?.to?.position);
    if (share < 1) return this.#castAfar(moving, share, options);
    return this.#search(Search.prototype.cast, moving, options);
  }

  /** The world as scene JSON, which `World.fromJSON` opens. Each body's `data` is included as it is. */
  toJSON(): SceneJSON<Data> {
    return writeScene(this.bodies as BodyIn<Data, G>[], this.dimensions, this.#unit);
  }

  #walk(
    options: object | undefined,
    visit: (meeting: CandidatePair) => void,
    accept?: (a: Body, b: Body) => void,
  ): void {
    const settings = new Settings().read(options);
    // A filter that asks for pairs itself must leave the lists of the call around it alone.
    const narrowPhase =
      this.#depth > 0 ? new NarrowPhase(this.#table, createFinder(this.broadPhase)) : this.#narrowPhase;
    this.#run(() => narrowPhase.walk(settings, visit, accept));
  }

  /** Runs work that may call the user's code, on boxes that are up to date. */
  #run<Result>(work: () => Result): Result {
    try {
      if (this.#depth++ === 0) this.#table.refresh();
      return work();
    } finally {
      this.#depth--;
    }
  }

  /** Like `#run`, without the closure: a search that is given `out` allocates nothing. */
  #search<Subject>(method: (this: Search, subject: Subject) => unknown, subject: Subject, options?: object): never {
    const search = this.#searches.get();
    try {
      if (this.#depth++ === 0) this.#table.refresh();
      search.settings.read(options);
      return method.call(search, subject) as never;
    } finally {
      this.#depth--;
    }
  }

  #castAfar(moving: MovingIn<G>, share: number, options?: CastOptions<B>): never {
    return castShare([moving], share, ([near]) => this.cast(near, options)) as never;
  }

  #checkIdle(method: string): void {
    if (this.#depth === 0) return;
    const remedy = 'Collect the changes, and make them when the query has returned.';
    throw new OsculateError('INVALID_STATE', `world.${method} was called from a callback of a query. ${remedy}`);
  }

  #slotOf(body: unknown, index = -1): number {
    const slot = Body.slotIn(this.#table, body);
    return slot >= 0 ? slot : refuseBody(body, index < 0 ? 'body' : `bodies[${index}]`);
  }
}

function withBodies<Answer, B>(answer: Answer, a: B, b: B): Answer & { a: B; b: B } {
  const result = answer as Answer & { a: B; b: B };
  result.a = a;
  result.b = b;
  return result;
}

function refuseShape(body: { shape: unknown }, name: string, wanted: number): never {
  const { shape } = body;
  if (shape === undefined) refuse('INVALID_SHAPE', name, 'a collider such as { shape, position }', body);
  const { dimensions, type } = Object(shape);
  if (dimensions !== 5 - wanted) {
    refuse('INVALID_SHAPE', `${name}.shape`, `a ${wanted}D shape, such as box({ halfExtents }) makes`, shape);
  }
  const remedy = `Make it with '${wanted === 2 ? 'osculate/2d' : 'osculate'}'.`;
  throw new OsculateError(
    'UNSUPPORTED',
    `${name}.shape is a ${dimensions}D ${type}, but the world is ${wanted}D. ${remedy}`,
  );
}
