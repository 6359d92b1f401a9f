import { OsculateError, refuse } from '../base/errors.ts';
import { type BodyTraits, DEFAULT_LAYER, DEFAULT_MASK } from './document.ts';
import { PoseLayout, positionAt, rotationAt } from './pose.ts';
import type { AnyShape, Geometry } from './space.ts';

/** A collider in a world. It is read-only: `world.move` changes its pose. */
export interface BodyIn<Data, G extends Geometry> {
  /** Counts up from 0 as bodies are added to a world, and is never reused there. */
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
  readonly data: Data;
}

/** Spreading a body carries this field along, so a query given `{ ...body, to }` knows which body to skip. */
const SELF = /* @__PURE__ */ Symbol('body');
const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** A handle to one slot of a world's arrays, where poses lie side by side for speed. */
export class Body implements BodyIn<unknown, Geometry> {
  readonly id: number;
  readonly name: string | undefined;
  readonly shape: AnyShape;
  declare readonly position: number[];
  declare readonly rotation: number[] | number;
  readonly fixed: boolean;
  readonly layer: number;
  readonly mask: number;
  readonly data: unknown;
  #store: { poses: Float64Array };
  #slot: number;

  constructor(id: number, shape: AnyShape, traits: BodyTraits, store: { poses: Float64Array }, slot: number) {
    this.#store = store;
    this.#slot = slot;
    this.id = id;
    this.name = traits.name;
    this.shape = shape;
    // Getters on the prototype would be left behind when a body is spread.
    Object.defineProperty(this, 'position', { get: this.#position, enumerable: true });
    Object.defineProperty(this, 'rotation', { get: this.#rotation, enumerable: true });
    this.fixed = traits.fixed ?? false;
    this.layer = traits.layer ?? DEFAULT_LAYER;
    this.mask = traits.mask ?? DEFAULT_MASK;
    this.data = traits.data;
    (this as { [SELF]?: Body })[SELF] = this;
    Object.freeze(this);
  }

  #position(): number[] {
    return positionAt(this.#store.poses, PoseLayout.Size * this.#slot, this.shape.dimensions);
  }

  #rotation(): number[] | number {
    return rotationAt(this.#store.poses, PoseLayout.Size * this.#slot, this.shape.dimensions);
  }

  /** Node would print the pose as `[Getter]`. */
  [INSPECT](): object {
    return Object.fromEntries(Object.entries(this));
  }

  /** The slot of a body in `store`, or -1 for anything else. */
  static slotIn(store: object, value: unknown): number {
    return typeof value === 'object' && value !== null && #store in value && value.#store === store ? value.#slot : -1;
  }

  /** Gives a body a pose of its own, so that it keeps its last one and lets go of its world. */
  static detach(body: Body): void {
    const at = PoseLayout.Size * body.#slot;
    body.#store = { poses: body.#store.poses.slice(at, at + PoseLayout.Size) };
    body.#slot = 0;
  }
}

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
