// The queries that put one collider or ray to a whole world. Where two bodies tie, the one added first wins.

import { isEmpty } from '../broadphase/boxes.ts';
import { readObject, readPoints, refuseReach } from '../core/checks.ts';
import { callNested } from '../core/context.ts';
import { refuse } from '../core/errors.ts';
import type { Impact, Ray, RayHit, Separation } from '../core/types.ts';
import { hypot, square } from '../math/elementary.ts';
import { type Body, bodyBehind } from './body.ts';
import { BoxMaker, growBox } from './collider-box.ts';
import { ColliderView } from './collider-view.ts';
import { Settings } from './options.ts';
import { angleBetween, normalizeFrom, PoseLayout, PoseReader, readVectorInto, setIdentity } from './pose.ts';
import { ShapeClass } from './primitives.ts';
import { CastSeams } from './seams/casts.ts';
import type { ColliderIn, Geometry, MovingIn } from './space.ts';
import type { BodyTable } from './table.ts';
import { TreeQuery } from './tree-query.ts';

type Found<Answer> = Answer & { body: Body };

/** A query is cut off a little beyond the best answer so far, so that rounding cannot hide a tie. */
const BEYOND = 1.001;

const enum Kind {
  Nearest,
  Ray,
  Cast,
}

const START = /* @__PURE__ */ new PoseReader('moving');
const END = /* @__PURE__ */ new PoseReader('moving.to');

function withBody<Answer>(answer: Answer, body: Body): Found<Answer> {
  (answer as Found<Answer>).body = body;
  return answer as Found<Answer>;
}

/**
 * The working memory of one search. Read the options into `settings` first.
 *
 * The first body that answers writes the result, and later ones write to a spare. If one of those wins, it is asked again
 * with the caller's own limit, so that no bit of the result depends on the order in which the tree was walked.
 */
export class Search {
  readonly settings = new Settings();
  private readonly query = new TreeQuery();
  private readonly start = new Float64Array(PoseLayout.Size);
  private readonly end = new Float64Array(PoseLayout.Size);
  private readonly velocity = new Float64Array(3);
  private readonly boxMaker: BoxMaker;
  private readonly view: ColliderView;
  private readonly seams: CastSeams;
  private hasSeams = false;

  private subject: MovingIn<Geometry> | null = null;
  private skipped: Body | undefined = undefined;
  private sensors = false;
  private readonly ray: Required<Ray> = { origin: [], direction: [], maxDistance: Number.NaN };
  /** The options of the query that is put to each body. */
  private readonly options = {
    margin: Number.NaN,
    maxDistance: Number.NaN,
    tolerance: undefined as number | undefined,
    ignoreSeparating: false,
    out: undefined as never,
  };

  /** The body with the least distance or time so far, and the one that `result` is about. */
  private best = -1;
  private first = -1;
  private least = Number.NaN;
  private result: object | undefined = undefined;
  private readonly spares: (object | undefined)[] = [undefined, undefined, undefined];
  private kind = Kind.Nearest;

  constructor(private readonly table: BodyTable) {
    this.boxMaker = new BoxMaker(table.space);
    this.view = new ColliderView(table.space.dimensions);
    this.seams = new CastSeams(table, this.start, this.end, (slot) => this.admits(slot));
  }

  overlapping(collider: ColliderIn<Geometry>): Body[] {
    const { table } = this;
    const found: Body[] = [];
    const options = { margin: this.settings.margin };
    this.surround(collider, options.margin);
    this.begin(collider, true);
    this.query.search(table, (slot) => {
      if (this.admits(slot) && table.space.intersects(collider, this.bodyIn(slot), options))
        found.push(table.bodyAt(slot));
    });
    return found.sort((a, b) => a.id - b.id);
  }

  raycastAll(ray: Ray): Found<RayHit<number[]>>[] {
    const { table } = this;
    const hits: Found<RayHit<number[]>>[] = [];
    this.aim(ray);
    this.begin(null, false);
    this.query.search(table, (slot) => {
      const hit = this.admits(slot) && table.space.raycast(this.bodyIn(slot), this.ray);
      if (hit) hits.push(withBody(hit, table.bodyAt(slot)));
    });
    return hits.sort((a, b) => a.distance - b.distance || a.body.id - b.body.id);
  }

  nearest(collider: ColliderIn<Geometry>): Found<object> | null {
    this.surround(collider, this.settings.maxDistance);
    return this.findLeast(Kind.Nearest, collider);
  }

  raycast(ray: Ray): Found<object> | null {
    this.aim(ray);
    return this.findLeast(Kind.Ray, null);
  }

  cast(moving: MovingIn<Geometry>): Found<object> | null {
    this.sweep(moving, this.settings.margin);
    return this.findLeast(Kind.Cast, moving);
  }

  private begin(subject: MovingIn<Geometry> | null, sensors: boolean): void {
    this.subject = subject;
    this.skipped = subject ? bodyBehind(subject) : undefined;
    this.sensors = sensors;
  }

  private admits(slot: number): boolean {
    const { mask, filter } = this.settings;
    const body = this.table.bodyAt(slot);
    const { shape, layer, sensor } = this.table.stateAt(slot);
    if (body === this.skipped || (sensor && !this.sensors) || (mask !== undefined && (layer & mask) === 0))
      return false;
    if (this.table.primitives.classes[slot] === ShapeClass.HalfSpace && this.subject?.shape.type === shape.type)
      return false;
    return !filter || callNested(filter, body, undefined);
  }

  private bodyIn(slot: number): ColliderView {
    return this.view.set(this.table.stateAt(slot).shape, this.table.poses, slot);
  }

  private findLeast(kind: Kind, subject: MovingIn<Geometry> | null): Found<object> | null {
    const { settings, options, query } = this;
    const { limit } = query;
    this.begin(subject, false);
    this.kind = kind;
    this.best = -1;
    options.margin = settings.margin;
    options.tolerance = settings.tolerance;
    options.ignoreSeparating = settings.ignoreSeparating;
    query.search(this.table, this.consider);
    if (this.best < 0) return null;
    query.limit = limit;
    const result = this.result as object;
    if (this.best !== this.first) this.ask(this.best, result);
    return withBody(result, this.table.bodyAt(this.best));
  }

  private readonly consider = (slot: number): void => {
    if (!this.admits(slot)) return;
    const { kind, best, query, spares } = this;
    const answer = this.ask(slot, best < 0 ? this.settings.out : spares[kind]);
    if (!answer) return;
    if (best < 0) {
      this.first = slot;
      this.result = answer;
    } else spares[kind] = answer;
    const value = 'time' in answer ? answer.time : answer.distance;
    if (best >= 0 && (value - this.least || this.table.ids[slot] - this.table.ids[best]) > 0) return;
    this.best = slot;
    this.least = value;
    // In overlap, any body whose box is met may be deeper still.
    query.limit = Math.min(query.limit, Math.max(0, BEYOND * value));
  };

  /** Puts the query to one body, as far as the tree query's limit. */
  private ask(
    slot: number,
    out: object | undefined,
  ): Separation<number[]> | RayHit<number[]> | Impact<number[]> | null {
    const { options } = this;
    const { space } = this.table;
    const subject = this.subject as MovingIn<Geometry>;
    const body = this.bodyIn(slot);
    options.out = out as never;
    options.maxDistance = this.ray.maxDistance = this.query.limit;
    if (this.kind === Kind.Ray) return space.raycast(body, this.ray, options);
    if (this.kind === Kind.Nearest) {
      const separation = space.distance(subject, body, options);
      return separation.distance === Number.POSITIVE_INFINITY ? null : separation;
    }
    const impact = space.timeOfImpact(subject, body, options);
    return impact && this.hasSeams ? this.seams.mend(subject.shape, slot, body, impact, options) : impact;
  }

  private surround(collider: ColliderIn<Geometry>, limit: number): void {
    this.boxMaker.write(collider, this.query.box, 0);
    this.query.rest(limit);
  }

  private aim(ray: Ray): void {
    const {
      origin,
      direction,
      maxDistance = Number.POSITIVE_INFINITY,
    } = readObject(ray, 'ray', '{ origin, direction }', 'INVALID_ARGUMENT');
    const { query, table, velocity } = this;
    const { box } = query;
    readVectorInto(origin, 'ray.origin', table.space.dimensions, box, 'INVALID_ARGUMENT');
    readVectorInto(direction, 'ray.direction', table.space.dimensions, velocity, 'INVALID_ARGUMENT');
    if (!normalizeFrom(velocity, 0))
      refuse('INVALID_ARGUMENT', 'ray.direction', 'a vector that is not zero', direction);
    if (typeof maxDistance !== 'number' || !(maxDistance >= 0)) refuseReach(maxDistance, 'ray.maxDistance');
    for (let axis = 0; axis < 3; axis++) box[axis + 3] = box[axis];
    query.launch(velocity, Math.min(this.settings.maxDistance, maxDistance));
    this.ray.origin = origin;
    this.ray.direction = direction;
    this.ray.maxDistance = query.limit;
  }

  /** Makes the query follow the collider's origin, with a box that holds its shape however far it has turned. */
  private sweep(moving: MovingIn<Geometry>, margin: number): void {
    const { query, start, end } = this;
    const { dimensions } = this.table.space;
    this.surround(moving, 1);
    START.read(moving, dimensions, setIdentity(start, dimensions));
    end.set(start);
    if (moving.to !== undefined) END.read(moving.to, dimensions, end);
    if (isEmpty(query.box, 0)) return;
    const angle = angleBetween(start, end, dimensions);
    const vertices = moving.to?.vertices;
    this.hasSeams = vertices === undefined && this.table.size > 1 && this.seams.test.scaleTo(query.box, 0);
    if (vertices !== undefined) {
      this.widen(Number.POSITIVE_INFINITY, farthestPoint(readPoints(vertices, 'moving.to.vertices', dimensions)));
    } else if (angle > 0) this.widen(angle, 0);
    growBox(query.box, 0, margin);
    for (let axis = 0; axis < 3; axis++) this.velocity[axis] = end[axis] - start[axis];
    query.launch(this.velocity, 1);
  }

  /** A point strays by no more than its arc, and never leaves the ball around the origin that holds the shape. */
  private widen(angle: number, leastReach: number): void {
    const { box } = this.query;
    const origin = this.start;
    const along = (axis: number): number => Math.max(origin[axis] - box[axis], box[axis + 3] - origin[axis]);
    const reach = BEYOND * Math.max(leastReach, hypot(along(0), along(1), along(2)));
    const arc = Math.min(angle, 2) * reach;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.max(box[axis] - arc, origin[axis] - reach);
      box[axis + 3] = Math.min(box[axis + 3] + arc, origin[axis] + reach);
    }
  }
}

function farthestPoint(points: Float64Array): number {
  let squared = 0;
  for (let i = 0; i < points.length; i += 3) {
    squared = Math.max(squared, square(points[i]) + square(points[i + 1]) + square(points[i + 2]));
  }
  return Math.sqrt(squared);
}
