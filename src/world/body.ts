import { OsculateError, refuse } from '../core/errors.ts';
import type { Vector } from '../math/vector.ts';
import { type BodyTraits, DEFAULT_LAYER, DEFAULT_MASK } from './document.ts';
import { isSamePose, PoseLayout, positionAt, rotationAt } from './pose.ts';
import type { AnyShape, Geometry } from './space.ts';

/** A collider in a world. It is read-only: `world.move` and `world.update` change it. */
export interface BodyIn<Data, G extends Geometry> {
  /** Counts up from 0 as bodies are added to a world, and is reused only after `restore` has undone the adding. */
  readonly id: number;
  readonly name: string | undefined;
  readonly shape: G['shape'];
  /** A copy of the present position. */
  readonly position: G['vector'];
  /** A copy of the present rotation. */
  readonly rotation: G['rotation'];
  readonly fixed: boolean;
  readonly layer: number;
  readonly mask: number;
  readonly sensor: boolean;
  readonly oneWay: boolean;
  readonly data: Data;
}

/** What `world.update` may change. A record is replaced and never written to, so a snapshot can share it. */
export type BodyState = Pick<BodyIn<unknown, Geometry>, 'shape' | 'fixed' | 'layer' | 'mask' | 'sensor' | 'oneWay'>;

export const DEFAULT_STATE: Omit<BodyState, 'shape'> = {
  fixed: false,
  layer: DEFAULT_LAYER,
  mask: DEFAULT_MASK,
  sensor: false,
  oneWay: false,
};

/** A state with the traits that are given, and the rest as in `base`. */
export function mergeState(shape: AnyShape, traits: BodyTraits, base: typeof DEFAULT_STATE): BodyState {
  const {
    fixed = base.fixed,
    layer = base.layer,
    mask = base.mask,
    sensor = base.sensor,
    oneWay = base.oneWay,
  } = traits;
  return { shape, fixed, layer, mask, sensor, oneWay };
}

/** Where bodies' poses and states lie, by slot. */
interface Store {
  poses: Float64Array;
  lastMoves?: Float64Array;
  states: readonly (BodyState | undefined)[];
}

/** Spreading a body carries this field along, so a query given `{ ...body, to }` knows which body to skip. */
const SELF = /* @__PURE__ */ Symbol('body');
const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** A handle to one slot of a world's arrays, where poses lie side by side for speed. */
export class Body implements BodyIn<unknown, Geometry> {
  readonly id: number;
  readonly name: string | undefined;
  declare readonly shape: AnyShape;
  declare readonly position: number[];
  declare readonly rotation: number[] | number;
  declare readonly fixed: boolean;
  declare readonly layer: number;
  declare readonly mask: number;
  declare readonly sensor: boolean;
  declare readonly oneWay: boolean;
  readonly data: unknown;
  #store: Store;
  #slot: number;

  constructor(id: number, { name, data }: BodyTraits, store: Store, slot: number) {
    this.#store = store;
    this.#slot = slot;
    this.id = id;
    this.name = name;
    this.data = data;
    (this as { [SELF]?: Body })[SELF] = this;
    // Getters on the prototype would be left behind when a body is spread.
    for (const key of KEYS) Object.defineProperty(this, key, GETTERS[key]);
    Object.freeze(this);
  }

  /** Node would print the fields as `[Getter]`. */
  [INSPECT](): object {
    return Object.fromEntries(Object.entries(this));
  }

  /** The slot of a body in `store`, or -1 for anything else. */
  static slotIn(store: object, value: unknown): number {
    return typeof value === 'object' && value !== null && #store in value && value.#store === store ? value.#slot : -1;
  }

  static attach(body: Body, store: Store, slot: number): void {
    body.#store = store;
    body.#slot = slot;
  }

  /** Gives a body a store of its own, so that it stays as it last was and lets go of its world. */
  static detach(body: Body): void {
    const at = PoseLayout.Size * body.#slot;
    const { poses, states } = body.#store;
    Body.attach(body, { poses: poses.slice(at, at + PoseLayout.Size), states: [states[body.#slot]] }, 0);
  }

  static copyPose(body: Body, out: Float64Array): void {
    for (let i = 0; i < PoseLayout.Size; i++) out[i] = body.#store.poses[PoseLayout.Size * body.#slot + i];
  }

  /** How far the last move of a body took it along a direction. */
  static lastMoveAlong(body: Body, { x, y, z }: Vector): number {
    const { lastMoves } = body.#store;
    const at = 3 * body.#slot;
    return lastMoves ? x * lastMoves[at] + y * lastMoves[at + 1] + z * lastMoves[at + 2] : 0;
  }

  static hasPose(body: Body, pose: Float64Array): boolean {
    return isSamePose(body.#store.poses, PoseLayout.Size * body.#slot, pose, 0);
  }

  static stateOf(body: Body): BodyState {
    return body.#store.states[body.#slot] as BodyState;
  }

  /** Reads a body's position or rotation with `positionAt` or `rotationAt`. */
  static readPose<Part>(body: Body, read: (poses: Float64Array, at: number, dimensions: number) => Part): Part {
    return read(body.#store.poses, PoseLayout.Size * body.#slot, Body.stateOf(body).shape.dimensions);
  }
}

const KEYS = ['shape', 'position', 'rotation', 'fixed', 'layer', 'mask', 'sensor', 'oneWay'] as const;

/** All bodies share these, and so one layout. */
const GETTERS = /* @__PURE__ */ Object.getOwnPropertyDescriptors({
  get shape(): AnyShape {
    return Body.stateOf(this as Body).shape;
  },
  get position(): number[] {
    return Body.readPose(this as Body, positionAt);
  },
  get rotation(): number[] | number {
    return Body.readPose(this as Body, rotationAt);
  },
  get fixed(): boolean {
    return Body.stateOf(this as Body).fixed;
  },
  get layer(): number {
    return Body.stateOf(this as Body).layer;
  },
  get mask(): number {
    return Body.stateOf(this as Body).mask;
  },
  get sensor(): boolean {
    return Body.stateOf(this as Body).sensor;
  },
  get oneWay(): boolean {
    return Body.stateOf(this as Body).oneWay;
  },
});

/** The body that a collider is, or was spread from. */
export function bodyBehind(collider: object): Body | undefined {
  return (collider as { [SELF]?: Body })[SELF];
}

/** Refuses what should have been one of a world's bodies. */
export function refuseBody(value: unknown, name: string): never {
  if (!(value instanceof Body)) refuse('INVALID_BODY', name, 'a body that world.add returned', value);
  const message = `${name} (id ${value.id}) was removed, or belongs to another world. world.has(body) tells beforehand.`;
  throw new OsculateError('INVALID_BODY', message);
}
