// The loops over a slice. The calling thread and the workers run this same code.
import { Vector } from '../../math/vector.ts';
import { Query } from '../../queries/pair-query.ts';
import { requireCore } from '../../shapes/collider.ts';
import type { Shape } from '../../shapes/shape.ts';
import { needsUnit, roundedSupport } from '../../shapes/support.ts';
import { ContactList } from '../jobs/contacts.ts';
import { blame } from '../jobs/job.ts';
import { type Outcome, POSE, type Question, type Scene, type Slice, WITNESS_WIDTHS } from '../jobs/slice.ts';
import { loadPose, storePenetration, storeSeparation, storeVector } from './columns.ts';
import { Culler } from './culler.ts';

/** A slice is sized to take a few milliseconds. One that meets costlier queries is cut off after this many. */
const OVERRUN_MS = 24;

/** Reading the clock costs a tenth of a convex query, so it is read once for this many; other queries count as all. */
const QUERIES_PER_READING = 64;

export class Solver {
  private readonly query = new Query();
  private readonly along = new Vector();
  private readonly point = new Vector();
  private readonly culler: Culler;
  private readonly contacts = new ContactList();
  private readonly contact = WITNESS_WIDTHS.map((width) => new Float64Array(width));
  /** The item in hand. */
  private item = 0;
  private untilReading = 0;
  private deadline = Number.NaN;

  constructor(private readonly shapes: readonly Shape[]) {
    this.culler = new Culler(shapes);
  }

  /** Answers the slice's items in order: one at least, and then until time is up or one is refused. */
  solve({ kind, method, limit, scene }: Question, slice: Slice): Outcome {
    const start = performance.now();
    Object.assign(this.query, { method, limit });
    this.deadline = start + OVERRUN_MS;
    this.untilReading = QUERIES_PER_READING;
    this.item = 0;
    let failure = {};
    try {
      if (scene) this.collide(slice, scene);
      else if (kind === 'support') this.support(slice);
      else if (kind === 'intersects') this.intersects(slice);
      else if (kind === 'distance') this.distance(slice);
      else this.penetration(slice);
    } catch (fault) {
      failure = { fault };
    }
    const contacts = scene ? this.contacts.drain() : null;
    return { done: this.item, milliseconds: performance.now() - start, contacts, ...failure };
  }

  private hasNext({ count }: Slice): boolean {
    if (this.item === count) return false;
    if (this.untilReading-- > 0) return true;
    this.untilReading = QUERIES_PER_READING;
    return performance.now() < this.deadline;
  }

  private place(shapeA: number, shapeB: number, poses: Float64Array, startA: number, startB: number): void {
    const { query } = this;
    const { a, b } = query;
    a.shape = this.shapes[shapeA];
    b.shape = this.shapes[shapeB];
    loadPose(poses, startA, a.frame);
    loadPose(poses, startB, b.frame);
    if (query.method === 'sat') query.readMethod('sat', ['sat']);
    if (a.shape.core === null || b.shape.core === null) this.untilReading = 0;
  }

  private placePair({ inputs }: Slice): void {
    const { item } = this;
    const pairs = inputs[1] as Uint32Array;
    this.place(
      pairs[2 * item],
      pairs[2 * item + 1],
      inputs[0] as Float64Array,
      2 * POSE * item,
      2 * POSE * item + POSE,
    );
  }

  private intersects(slice: Slice): void {
    const hits = slice.outputs[0] as Uint8Array;
    for (; this.hasNext(slice); this.item++) {
      this.placePair(slice);
      hits[this.item] = +this.query.intersects();
    }
  }

  private distance(slice: Slice): void {
    const { query } = this;
    for (; this.hasNext(slice); this.item++) {
      this.placePair(slice);
      storeSeparation(query.distance() ? query.finding : null, slice.outputs as Float64Array[], this.item);
    }
  }

  private penetration(slice: Slice): void {
    const { query } = this;
    for (; this.hasNext(slice); this.item++) {
      this.placePair(slice);
      storePenetration(query.penetration() ? query.finding : null, slice.outputs as Float64Array[], this.item);
    }
  }

  private support(slice: Slice): void {
    const [poses, shapes, directions] = slice.inputs as [Float64Array, Uint32Array, Float64Array];
    const [points, vertices] = slice.outputs as [Float64Array, Int32Array];
    const { along, point } = this;
    const { frame } = this.query.a;
    for (; this.hasNext(slice); this.item++) {
      const { item } = this;
      const core = requireCore(this.shapes[shapes[item]], 'its shape', 'support');
      loadPose(poses, POSE * item, frame);
      if (needsUnit(core, along.load(directions, 3 * item))) along.normalize();
      roundedSupport(core, frame.unrotate(along, along), point);
      storeVector(frame.toOuter(point, point), points, item);
      vertices[item] = core.pointAlong ? core.pointAlong(along) : -1;
    }
  }

  private collide(slice: Slice, scene: Scene): void {
    for (; this.hasNext(slice); this.item++) {
      const found = this.contacts.length;
      try {
        this.collideBodies(slice, scene);
      } catch (fault) {
        this.contacts.length = found;
        throw fault;
      }
      this.untilReading = 0;
    }
  }

  private collideBodies({ first, inputs }: Slice, scene: Scene): void {
    const { query, item, contact } = this;
    const { bodies } = scene;
    const poses = inputs[0] as Float64Array;
    const keys = this.culler.candidates(scene, poses, item);
    const start = item * bodies.length;
    for (let i = 0; i < keys.length; i++) {
      const a = Math.floor(keys[i] / bodies.length);
      const b = keys[i] - a * bodies.length;
      try {
        this.place(bodies[a], bodies[b], poses, POSE * (start + a), POSE * (start + b));
        if (!query.penetration()) continue;
      } catch (fault) {
        throw blame(fault, `bodies ${a} and ${b}`);
      }
      storePenetration(query.finding, contact, 0);
      this.contacts.push(first + item, a, b, contact, 0);
    }
  }
}
