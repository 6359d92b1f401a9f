// The queries that put one collider or ray to a whole world. Where two bodies tie, the one added first wins.
import { readObject, readPoints, readReach } from '../base/checks.ts';
import { refuse } from '../base/errors.ts';
import { callNested, Scratch } from '../base/scratch.ts';
import type { Impact, Ray, RayHit, Separation } from '../base/types.ts';
import { isEmpty } from '../broad/boxes.ts';
import { type Body, bodyBehind } from './body.ts';
import { BoxMaker, growBox } from './collider-box.ts';
import type { Settings } from './options.ts';
import { angleBetween, normalizeFrom, PoseLayout, PoseReader, readVectorInto, setIdentity } from './pose.ts';
import { Probe } from './probe.ts';
import type { ColliderIn, Geometry, MovingIn } from './space.ts';
import { StandIn } from './stand-in.ts';
import type { BodyTable } from './table.ts';

type Found<Answer> = Answer & { body: Body };

/** A query is cut off a little beyond the best answer so far, so that rounding cannot hide a tie. */
const BEYOND = 1.001;

const START = /* @__PURE__ */ new PoseReader('moving');
const END = /* @__PURE__ */ new PoseReader('moving.to');

function withBody<Answer>(answer: Answer, body: Body): Found<Answer> {
  (answer as Found<Answer>).body = body;
  return answer as Found<Answer>;
}

/** The working memory of one search. */
class Search {
  private readonly probe = new Probe();
  private readonly start = new Float64Array(PoseLayout.Size);
  private readonly end = new Float64Array(PoseLayout.Size);
  private readonly velocity = new Float64Array(3);
  private readonly boxMaker: BoxMaker;
  private readonly standIn: StandIn;

  constructor(private readonly table: BodyTable) {
    this.boxMaker = new BoxMaker(table.space);
    this.standIn = new StandIn(table.space.dimensions);
  }

  overlapping(collider: ColliderIn<Geometry>, settings: Settings): Body[] {
    const found: Body[] = [];
    const options = { margin: settings.margin };
    this.surround(collider, settings.margin);
    this.run(collider, settings, (body, other) => {
      if (this.table.space.intersects(collider, other, options)) found.push(body);
    });
    return found.sort((a, b) => a.id - b.id);
  }

  nearest(collider: ColliderIn<Geometry>, settings: Settings): Found<Separation<number[]>> | null {
    let best: Found<Separation<number[]>> | null = null;
    const options = { maxDistance: settings.maxDistance, tolerance: settings.tolerance };
    this.surround(collider, settings.maxDistance);
    this.run(collider, settings, (body, other) => {
      const separation = this.table.space.distance(collider, other, options);
      if (separation.distance === Number.POSITIVE_INFINITY) return;
      if (best && (separation.distance - best.distance || body.id - best.body.id) > 0) return;
      best = withBody(separation, body);
      // In overlap, any body whose box is met may be deeper still.
      options.maxDistance = this.probe.limit = Math.min(settings.maxDistance, Math.max(0, BEYOND * best.distance));
    });
    return best;
  }

  /** Gives the hits nearest first: all of them, or enough to hold the nearest. */
  raycast(given: Ray, settings: Settings, all: boolean): Found<RayHit<number[]>>[] {
    const hits: Found<RayHit<number[]>>[] = [];
    const ray = this.aim(given, settings.maxDistance);
    this.run(null, settings, (body, other) => {
      const hit = this.table.space.raycast(other, ray);
      if (!hit) return;
      hits.push(withBody(hit, body));
      if (!all) ray.maxDistance = this.probe.limit = Math.min(ray.maxDistance, BEYOND * hit.distance);
    });
    return hits.length > 1 ? hits.sort((a, b) => a.distance - b.distance || a.body.id - b.body.id) : hits;
  }

  cast(moving: MovingIn<Geometry>, settings: Settings): Found<Impact<number[]>> | null {
    let best: Found<Impact<number[]>> | null = null;
    const options = { margin: settings.margin, ignoreSeparating: settings.ignoreSeparating };
    this.sweep(moving, settings.margin);
    this.run(moving, settings, (body, other) => {
      const impact = this.table.space.timeOfImpact(moving, other, options);
      if (!impact || (best && (impact.time - best.time || body.id - best.body.id) > 0)) return;
      best = withBody(impact, body);
      this.probe.limit = Math.min(1, BEYOND * impact.time);
    });
    return best;
  }

  /** Visits the bodies that the probe meets and the settings allow. */
  private run(
    collider: ColliderIn<Geometry> | null,
    { mask, filter }: Settings,
    visit: (body: Body, collider: StandIn) => void,
  ): void {
    const table = this.table;
    const skipped = collider && bodyBehind(collider);
    this.probe.search(table, (slot) => {
      const body = table.bodyAt(slot);
      if (body === skipped || (mask !== undefined && (body.layer & mask) === 0)) return;
      if (collider?.shape.type === 'halfSpace' && body.shape.type === 'halfSpace') return;
      if (!filter || callNested(filter, body, undefined)) visit(body, this.standIn.set(body.shape, table.poses, slot));
    });
  }

  private surround(collider: ColliderIn<Geometry>, limit: number): void {
    this.boxMaker.write(collider, this.probe.box, 0);
    this.probe.rest(limit);
  }

  private aim(ray: Ray, limit: number): Required<Ray> {
    const { origin, direction, maxDistance } = readObject(ray, 'ray', '{ origin, direction }', 'INVALID_ARGUMENT');
    const { probe, table, velocity } = this;
    const { box } = probe;
    readVectorInto(origin, 'ray.origin', table.space.dimensions, box, 'INVALID_ARGUMENT');
    readVectorInto(direction, 'ray.direction', table.space.dimensions, velocity, 'INVALID_ARGUMENT');
    if (!normalizeFrom(velocity, 0))
      refuse('INVALID_ARGUMENT', 'ray.direction', 'a vector that is not zero', direction);
    for (let axis = 0; axis < 3; axis++) box[axis + 3] = box[axis];
    probe.launch(velocity, Math.min(limit, readReach(maxDistance, 'ray.maxDistance')));
    return { origin, direction, maxDistance: probe.limit };
  }

  /** Makes the probe follow the collider's origin, with a box that holds its shape however far it has turned. */
  private sweep(moving: MovingIn<Geometry>, margin: number): void {
    const { probe, start, end } = this;
    const { dimensions } = this.table.space;
    this.surround(moving, 1);
    START.read(moving, dimensions, setIdentity(start, dimensions));
    end.set(start);
    if (moving.to !== undefined) END.read(moving.to, dimensions, end);
    if (isEmpty(probe.box, 0)) return;
    const angle = angleBetween(start, end, dimensions);
    const vertices = moving.to?.vertices;
    if (vertices !== undefined) {
      this.widen(Number.POSITIVE_INFINITY, farthestPoint(readPoints(vertices, 'moving.to.vertices', dimensions)));
    } else if (angle > 0) this.widen(angle, 0);
    growBox(probe.box, 0, margin);
    for (let axis = 0; axis < 3; axis++) this.velocity[axis] = end[axis] - start[axis];
    probe.launch(this.velocity, 1);
  }

  /** A point strays by no more than its arc, and never leaves the ball around the origin that holds the shape. */
  private widen(angle: number, leastReach: number): void {
    const { box } = this.probe;
    const origin = this.start;
    const along = (axis: number): number => Math.max(origin[axis] - box[axis], box[axis + 3] - origin[axis]);
    const reach = BEYOND * Math.max(leastReach, Math.hypot(along(0), along(1), along(2)));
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
    squared = Math.max(squared, points[i] ** 2 + points[i + 1] ** 2 + points[i + 2] ** 2);
  }
  return Math.sqrt(squared);
}

export type Searches = Scratch<Search>;

export function createSearches(table: BodyTable): Searches {
  return new Scratch(() => new Search(table));
}
