// Random adds, moves, removes and queries, against a naive world that tests every body with the single queries.
import { box, capsule, cone, convexHull, distance, intersects, raycast, sphere, World } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

const KINDS = ['auto', 'tree', 'sweep', 'grid', 'octree', 'morton', 'kdtree', 'brute'];

function randomShape(random) {
  const size = () => random.between(0.2, 1);
  const makers = [
    () => sphere({ radius: size() }),
    () => box({ halfExtents: [size(), size(), size()] }),
    () => capsule({ halfHeight: 2 * size(), radius: 0.3 }),
    () => cone({ halfHeight: size(), radius: size() }),
    () => convexHull({ points: Array.from({ length: 6 }, () => random.point().map((x) => x + 1)) }),
  ];
  const rare = [() => sphere({ radius: 0 }), () => box({ halfExtents: [1e6, 0.1, 1e6] })];
  return random.pick(random.next() < 0.05 ? rare : makers)();
}

function randomPose(random) {
  const position = random.point(4).map((x) => x + (random.next() < 0.01 ? 1e9 : 0));
  return random.pick([{ position }, { position, rotation: random.rotation() }, { rotation: random.rotation() }]);
}

class Model {
  entries = [];
  before = [];
  added = 0;

  constructor(broadPhase, random) {
    this.world = new World({ broadPhase });
    this.random = random;
  }

  add() {
    const { random } = this;
    const entry = {
      shape: randomShape(random),
      position: random.point(4),
      ...randomPose(random),
      fixed: random.next() < 0.3,
      layer: random.pick([1, 1, 2, 3, 2 ** 31]),
      mask: random.pick([-1, -1, 1, ~2]),
      data: this.added++,
    };
    this.entries.push({ ...entry, body: this.world.add(entry) });
  }

  remove() {
    const [entry] = this.entries.splice(this.random.integer(this.entries.length), 1);
    this.world.remove(entry.body);
  }

  move() {
    const entry = this.random.pick(this.entries);
    const pose = randomPose(this.random);
    this.world.move(entry.body, pose);
    Object.assign(entry, pose);
  }

  moveMany() {
    const { random } = this;
    const turn = random.next() < 0.5;
    const moved = this.entries.filter(() => random.next() < 0.8);
    for (const entry of moved) {
      entry.position = entry.position.map((x) => x + random.between(-0.4, 0.4));
      if (turn) entry.rotation = random.rotation().map((x) => 3 * x);
    }
    const poses = Float64Array.from(moved.flatMap((entry) => [...entry.position, ...(turn ? entry.rotation : [])]));
    this.world.moveMany(
      moved.map((entry) => entry.body),
      poses,
    );
  }

  naivePairs({ margin, filter = () => true } = {}) {
    return this.entries.flatMap((a, i) =>
      this.entries
        .slice(i + 1)
        .filter((b) => !(a.fixed && b.fixed) && a.layer & b.mask && b.layer & a.mask)
        .filter((b) => filter(a, b) && intersects(a, b, { margin }))
        .map((b) => [a, b]),
    );
  }

  pairOptions() {
    return this.random.pick([undefined, { margin: 0.7 }, { filter: (a, b) => (a.data + 2 * b.data) % 3 > 0 }]);
  }

  pairs() {
    const options = this.pairOptions();
    expect(this.world.pairs(options).map(label)).toEqual(this.naivePairs(options).map(label));
  }

  collisions() {
    const options = this.pairOptions();
    const found = this.world.collisions(options);
    const expected = this.naivePairs(options);
    expect(found.map(({ a, b }) => label([a, b]))).toEqual(expected.map(label));
    for (const [i, [a, b]] of expected.entries()) expectSameDistance(found[i], distance(a, b));
  }

  events() {
    const now = this.naivePairs().map(label);
    const { began, stayed, ended } = this.world.events();
    expect(began.map(label)).toEqual(now.filter((pair) => !this.before.includes(pair)));
    expect(stayed.map(label)).toEqual(now.filter((pair) => this.before.includes(pair)));
    expect(ended.map(label)).toEqual(this.before.filter((pair) => !now.includes(pair)));
    this.before = now;
  }

  /** A query's subject and options, with the entries that it should look at. */
  search(subject = this.random.pick(this.entries).body) {
    const options = this.random.pick([{}, { mask: 2 }, { filter: (body) => body.data % 2 === 0 }]);
    const allowed = (entry) => entry.layer & (options.mask ?? -1) && (options.filter?.(entry) ?? true);
    return [subject, options, this.entries.filter((entry) => entry.body !== subject && allowed(entry))];
  }

  colliderSearch() {
    const { random } = this;
    return this.search(random.pick([undefined, { shape: randomShape(random), position: random.point(8) }]));
  }

  overlapping() {
    const [collider, options, entries] = this.colliderSearch();
    const margin = this.random.pick([0, 1]);
    const expected = entries.filter((entry) => intersects(collider, entry, { margin }));
    expect(label(this.world.overlapping(collider, { ...options, margin }))).toBe(label(expected));
  }

  nearest() {
    const [collider, options, entries] = this.colliderSearch();
    const maxDistance = this.random.pick([Infinity, 1]);
    const within = entries.map((entry) => distance(collider, entry)).filter((one) => one.distance <= maxDistance);
    const found = this.world.nearest(collider, { ...options, maxDistance });
    if (within.length === 0) return expect(found).toBeNull();
    expectSameDistance(found, within.sort((a, b) => a.distance - b.distance)[0]);
    expectSameDistance(found, distance(collider, found.body));
  }

  raycast() {
    const { random } = this;
    const direction = random.pick([random.point(3), [0, -2, 0], [1, 1, 0]]);
    const [ray, options, entries] = this.search({
      origin: random.point(5),
      direction,
      maxDistance: random.pick([undefined, 4]),
    });
    const hits = entries.map((entry) => ({ ...raycast(entry, ray), data: entry.data }));
    const expected = hits.filter((hit) => hit.distance >= 0).sort((a, b) => a.distance - b.distance);
    const found = this.world.raycastAll(ray, options);
    expect(label(found.map((hit) => hit.body))).toBe(label(expected));
    for (const [i, hit] of found.entries()) expect(hit.distance).toBeCloseTo(expected[i].distance, 5);
    expect(this.world.raycast(ray, options)).toEqual(found[0] ?? null);
  }
}

const label = (bodies) => bodies.map((body) => body.data).join();

function expectSameDistance(found, expected) {
  const rounding = 1e-9 + 1e-14 * Math.abs(expected.distance);
  expect(Math.abs(found.distance - expected.distance)).toBeLessThanOrEqual(found.error + expected.error + rounding);
}

const CHANGES = ['add', 'remove', 'move', 'move', 'moveMany'];
const QUERIES = ['pairs', 'collisions', 'events', 'overlapping', 'nearest', 'raycast'];

test.each(KINDS)('a world with the %s broad phase agrees with a naive one', (kind) => {
  const random = seeded(KINDS.indexOf(kind) + Number(process.env.SEED ?? 0));
  const model = new Model(kind, random);
  for (let step = 0; step < 700; step++) {
    while (model.entries.length < Math.min(1 + step / 4, 45)) model.add();
    model[random.pick(random.next() < 0.5 ? CHANGES : QUERIES)]();
  }
  expect(label(model.world.bodies)).toBe(label(model.entries));
  expect(model.world.size).toBe(model.entries.length);
});
