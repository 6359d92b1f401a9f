// The loops over a slice. The calling thread and the workers run this same code.

import { needsUnit, roundedSupport } from '../../convex/support.ts';
import { requireCore } from '../../geometry/collider.ts';
import type { Shape } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { Query } from '../../query/pair-query.ts';
import { Verdict } from '../../simd/layout.ts';
import { ContactList } from '../jobs/contacts.ts';
import { blame } from '../jobs/job.ts';
import { type Outcome, POSE, type Question, type Scene, type Slice, WITNESS_WIDTHS } from '../jobs/slice.ts';
import type { Lanes } from '../simd/lanes.ts';
import { loadPose, storePenetration, storeSeparation, storeVector } from './columns.ts';
import { Culler } from './culler.ts';

/** A slice is sized to take a few milliseconds. One that meets costlier queries is cut off after this many. */
const OVERRUN_MS = 24;

/** Reading the clock costs a tenth of a convex query, so it is read once for this many; other queries count as all. */
const QUERIES_PER_READING = 64;

export class Solver {
  /** Where there are lanes, they go first, and the loops below take only what they leave. */
  lanes: Lanes | null = null;
  private readonly query = new Query();
  private readonly along = new Vector();
  private readonly point = new Vector();
  private readonly culler: Culler;
  private readonly contacts = new ContactList();
  private readonly contact = WITNESS_WIDTHS.map((width) => new Float64Array(width));
  /** The item in hand. */
  private item = 0;
  /** The items that the lanes left, in descending order; null when all are for the loops. */
  private left: number[] | null = null;
  private redone = 0;
  private untilReading = 0;
  private deadline = Number.NaN;

  constructor(private readonly shapes: readonly Shape[]) {
    this.culler = new Culler(shapes);
  }

  /** Answers the slice's items in order: one at least, and then until time is up or one is refused. */
  solve(question: Question, slice: Slice): Outcome {
    const { kind, method, limit, tolerance = -1, scene } = question;
    const start = performance.now();
    const lanes = this.lanes?.takes(question) ? this.lanes : null;
    Object.assign(this.query, { method, maxDistance: limit, tolerance });
    this.untilReading = QUERIES_PER_READING;
    this.item = this.redone = 0;
    let failure = {};
    try {
      this.left = lanes && !scene ? lanes.answer(question, slice).reverse() : null;
      this.deadline = performance.now() + OVERRUN_MS;
      if (scene && lanes) this.collideOnLanes(lanes, slice, scene);
      else if (scene) this.collide(slice, scene);
      else if (kind === 'support') this.support(slice);
      else if (kind === 'intersects') this.intersects(slice);
      else if (kind === 'distance') this.distance(slice);
      else this.penetration(slice);
    } catch (fault) {
      failure = { fault };
    }
    const contacts = scene ? this.contacts.drain() : null;
    const redone = this.lanes ? this.redone : 0;
    return { done: this.item, redone, milliseconds: performance.now() - start, contacts, ...failure };
  }

  private hasNext({ count }: Slice): boolean {
    if (this.left) this.item = this.left.pop() ?? count;
    return this.item < count && this.hasTime();
  }

  private hasTime(): boolean {
    if (this.untilReading-- > 0) return true;
    this.untilReading = QUERIES_PER_READING;
    return performance.now() < this.deadline;
  }

  private place(shapeA: number, shapeB: number, poses: Float64Array, startA: number, startB: number): void {
    const { query } = this;
    const { a, b } = query;
    this.redone++;
    a.shape = this.shapes[shapeA];
    b.shape = this.shapes[shapeB];
    loadPose(poses, startA, a.transform);
    loadPose(poses, startB, b.transform);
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
      storeSeparation(query.distance() ? query.result : null, slice.outputs as Float64Array[], this.item);
    }
  }

  private penetration(slice: Slice): void {
    const { query } = this;
    for (; this.hasNext(slice); this.item++) {
      this.placePair(slice);
      storePenetration(query.distance() ? query.result : null, slice.outputs as Float64Array[], this.item);
    }
  }

  private support(slice: Slice): void {
    const [poses, shapes, directions] = slice.inputs as [Float64Array, Uint32Array, Float64Array];
    const [points, vertices] = slice.outputs as [Float64Array, Int32Array];
    const { along, point } = this;
    const { transform } = this.query.a;
    for (; this.hasNext(slice); this.item++) {
      const { item } = this;
      this.redone++;
      const core = requireCore(this.shapes[shapes[item]], 'its shape', 'support');
      loadPose(poses, POSE * item, transform);
      if (needsUnit(core, along.load(directions, 3 * item))) along.normalize();
      roundedSupport(core, transform.unrotate(along, along), point);
      storeVector(transform.transformPoint(point, point), points, item);
      vertices[item] = core.pointAlong ? core.pointAlong(along) : -1;
    }
  }

  private collide(slice: Slice, scene: Scene): void {
    const { length } = scene.bodies;
    for (; this.hasNext(slice); this.item++) {
      const keys = this.culler.candidates(scene, slice.inputs[0] as Float64Array, this.item);
      for (let i = 0; i < keys.length; i++)
        this.collidePair(slice, scene, Math.floor(keys[i] / length), keys[i] % length);
      this.untilReading = 0;
    }
  }

  private collideOnLanes(lanes: Lanes, slice: Slice, scene: Scene): void {
    const { candidates, verdicts, witnesses } = lanes;
    lanes.startColliding(scene, slice, this.culler);
    while (lanes.isColliding) {
      const count = lanes.collideSome(this.query.method);
      for (let i = 0; i < count; i++) {
        if (verdicts[i] === Verdict.Apart) continue;
        const [environment, a, b] = [candidates[3 * i], candidates[3 * i + 1], candidates[3 * i + 2]];
        if (environment > this.item) {
          this.item = environment;
          if (!this.hasTime()) return;
        }
        if (verdicts[i] === Verdict.Within) this.contacts.push(slice.first + environment, a, b, witnesses, i);
        else this.collidePair(slice, scene, a, b);
      }
    }
    this.item = slice.count;
  }

  /** Measures two bodies of the environment in hand. */
  private collidePair({ first, inputs }: Slice, { bodies }: Scene, a: number, b: number): void {
    const { query, item, contact } = this;
    const start = item * bodies.length;
    try {
      this.place(bodies[a], bodies[b], inputs[0] as Float64Array, POSE * (start + a), POSE * (start + b));
      if (!query.distance()) return;
    } catch (fault) {
      this.contacts.dropEnvironment(first + item);
      throw blame(fault, `bodies ${a} and ${b}`);
    }
    storePenetration(query.result, contact, 0);
    this.contacts.push(first + item, a, b, contact, 0);
  }
}
