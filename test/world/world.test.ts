import { box, customConvex, distance, sphere, World } from 'osculate';
import { circle } from 'osculate/2d';
import { describe, expect, test } from 'vitest';

const KINDS = ['auto', 'tree', 'sweep', 'grid', 'octree', 'morton', 'kdtree', 'brute'];
const ball = sphere({ radius: 1 });
const ids = (pairs) => pairs.map(([a, b]) => `${a.id}-${b.id}`);
const refusal = (code, message = /./) =>
  expect.objectContaining({ name: 'OsculateError', code, message: expect.stringMatching(message) });

function row(count, options) {
  const world = new World(options);
  return [world, ...Array.from({ length: count }, (_, i) => world.add({ shape: ball, position: [1.5 * i, 0, 0] }))];
}

describe('bodies', () => {
  test('copy their pose, keep their data, and are read-only colliders', () => {
    const [position, data] = [[3, 0, 0], {}];
    const body = new World().add({ shape: ball, position, rotation: [0, 0, 2, 0], data });
    position[0] = 9;
    body.position[1] = 9;
    expect({ ...body }).toMatchObject({ position: [3, 0, 0], rotation: [0, 0, 1, 0], fixed: false, layer: 1 });
    expect(body.data).toBe(data);
    expect(() => Object.assign(body, { layer: 2 })).toThrow(TypeError);
    expect(distance({ shape: ball }, body).distance).toBe(1);
  });

  test('keep what a move leaves out, and their last pose once removed', () => {
    const [world, body] = row(1);
    world.move(body, { rotation: [1, 0, 0, 0] });
    world.move(body, { position: [1, 2, 3] });
    world.remove(body);
    const next = world.add({ shape: ball });
    expect([body.position, body.rotation]).toEqual([
      [1, 2, 3],
      [1, 0, 0, 0],
    ]);
    expect([world.has(body), world.has(next), next.id]).toEqual([false, true, 1]);
  });

  test('are skipped by a query that is given them, even spread', () => {
    const [world, a, b] = row(2);
    expect(world.overlapping(a)).toEqual([b]);
    expect(world.nearest({ ...a, position: [-2, 0, 0] })).toMatchObject({ body: b, distance: 1.5 });
    expect(world.overlapping({ shape: a.shape, position: a.position })).toEqual([a, b]);
  });
});

test('a rotation or ray direction of the tiniest length is normalised', () => {
  const world = new World();
  const tiny = Number.MIN_VALUE;
  const rod = world.add({ shape: box({ halfExtents: [3, 1, 1] }), rotation: [0, 0, tiny, tiny] });
  expect(rod.rotation[3]).toBeCloseTo(Math.SQRT1_2, 15);
  const ray = { origin: [-5, -5, -5], direction: [tiny, tiny, tiny], maxDistance: 7 };
  expect(world.raycast(ray).distance).toBeCloseTo(4 * Math.sqrt(3), 12);
});

describe('bad input', () => {
  const nan = Number.NaN;
  test.each([
    ['INVALID_POSE', /pose.position/, (world, a) => world.move(a, { position: [9, nan, 0] })],
    ['INVALID_POSE', /pose.rotation/, (world, a) => world.move(a, { position: [9, 9, 9], rotation: [0, 0, 0, 0] })],
    ['INVALID_POSE', /pose must be an object/, (world, a) => world.move(a, [9, 9, 9])],
    ['INVALID_POSE', /pose must be an object/, (world, a) => world.move(a, { x: 9, y: 9, z: 9 })],
    ['INVALID_POSE', /body.position/, (world) => world.add({ shape: ball, position: [0, Infinity, 0] })],
    ['INVALID_POSE', /poses\[4\]/, (world, a, b) => world.moveMany([a, b], [9, 9, 9, 0, nan, 0])],
    ['INVALID_POSE', /not zero/, (world, a, b) => world.moveMany([a, b], new Float64Array(14).fill(9, 0, 7))],
    ['INVALID_ARGUMENT', /poses.length/, (world, a) => world.moveMany([a], [9, 9, 9, 9])],
    ['INVALID_BODY', /bodies\[1\]/, (world, a) => world.moveMany([a, row(1)[1]], [9, 9, 9, 0, 0, 0])],
    ['INVALID_BODY', /another world/, (world) => world.remove(row(1)[1])],
    ['INVALID_BODY', /was removed/, (world, _a, _b, gone) => world.move(gone, { position: [9, 9, 9] })],
    ['INVALID_BODY', /was removed/, (world, _a, _b, gone) => world.remove(gone)],
    ['INVALID_BODY', /world.add returned/, (world, a) => world.remove({ ...a })],
    ['INVALID_SHAPE', /body.shape/, (world) => world.add({ shape: { type: 'sphere', radius: 1 } })],
    ['INVALID_SHAPE', /body must be a collider/, (world) => world.add(ball)],
    ['INVALID_SHAPE', /shape/, (world) => world.add({ shape: { dimensions: 3 } })],
    ['UNSUPPORTED', /a 2D circle, but the world is 3D/, (world) => world.add({ shape: circle({ radius: 1 }) })],
    ['INVALID_ARGUMENT', /body.layer/, (world) => world.add({ shape: ball, layer: 2 ** 32 })],
    ['INVALID_ARGUMENT', /body.fixed/, (world) => world.add({ shape: ball, fixed: 'no' })],
    ['INVALID_ARGUMENT', /margin/, (world) => world.events({ margin: -1 })],
    ['INVALID_ARGUMENT', /filter/, (world) => world.pairs({ filter: 1 })],
    ['INVALID_ARGUMENT', /ray.direction/, (world) => world.raycast({ origin: [9, 9, 9], direction: [0, 0, 0] })],
    ['INVALID_POSE', /position/, (world) => world.nearest({ shape: ball, position: [nan, 0, 0] })],
    ['INVALID_POSE', /moving.to.position/, (world, a) => world.cast({ ...a, to: { position: [nan, 0, 0] } })],
    ['INVALID_ARGUMENT', /broadPhase/, () => new World({ broadPhase: 'bvh' })],
  ])('is refused with %s %s, and changes nothing', (code, message, act) => {
    const [world, a, b, gone] = row(3);
    world.remove(gone);
    world.add({ shape: ball, position: [3, 0, 0] });
    const before = JSON.stringify(world);
    expect(() => act(world, a, b, gone)).toThrow(refusal(code, message));
    expect(JSON.stringify(world)).toBe(before);
    expect(ids(world.events().began)).toEqual(['0-1', '1-3']);
  });
});

describe('callbacks', () => {
  test('may query the world', () => {
    const [world, ...bodies] = row(30);
    const plain = ids(world.pairs());
    const down = (body) => ({ origin: [body.position[0], 5, 0], direction: [0, -1, 0] });
    const probe = (body) => world.raycast(down(body)).body === body && world.pairs({ margin: 1.2 }).length === 57;
    expect(ids(world.pairs({ filter: probe }))).toEqual(plain);
    const along = world.raycastAll({ origin: [-5, 0, 0], direction: [1, 0, 0] }, { filter: probe });
    expect(along.map((hit) => hit.body)).toEqual(bodies);
  });

  test('may not change it, and leave it working when they throw', () => {
    const [world, a] = row(3);
    const changes = [
      () => world.remove(a),
      () => world.move(a, {}),
      () => world.moveMany([], []),
      () => world.add({ shape: ball }),
    ];
    for (const filter of changes) {
      expect(() => world.pairs({ filter })).toThrow(refusal('INVALID_STATE', /callback/));
      expect(() => world.overlapping(a, { filter })).toThrow(refusal('INVALID_STATE'));
    }
    world.remove(a);
    expect(ids(world.pairs())).toEqual(['1-2']);
  });

  test('of a shape may fail once, without a move being lost', () => {
    let failing = false;
    const support = (direction, out) => {
      if (failing) throw new Error('not now');
      for (let i = 0; i < 3; i++) out[i] = Math.sign(direction[i]) * (i === 0 ? 5 : 0.1);
    };
    const world = new World();
    const rod = world.add({ shape: customConvex({ support }) });
    world.add({ shape: ball, position: [0, 4, 0] });
    world.move(rod, { rotation: [0, 0, 1, 1] });
    failing = true;
    expect(() => world.pairs()).toThrow('not now');
    failing = false;
    expect(ids(world.pairs())).toEqual(['0-1']);
  });
});

test('an empty world answers every query', () => {
  const world = new World();
  const ray = { origin: [0, 0, 0], direction: [1, 0, 0] };
  const lists = [world.pairs(), world.collisions(), world.overlapping({ shape: ball }), world.raycastAll(ray)];
  expect(lists.flat()).toEqual([]);
  expect([world.nearest({ shape: ball }), world.raycast(ray), world.cast({ shape: ball })]).toEqual([null, null, null]);
});

test('of bodies that tie, the one added first wins', () => {
  const world = new World();
  const bodies = Array.from({ length: 40 }, (_, i) => world.add({ shape: ball, fixed: i > 0 }));
  expect(world.raycast({ origin: [0, 0, 7], direction: [0, 0, -1] }).body).toBe(bodies[0]);
  expect(world.nearest({ shape: ball, position: [7, 0, 0] }).body).toBe(bodies[0]);
});

test.each(KINDS)('%s takes a heap at one point, a giant, a stray and exactly touching boxes', (broadPhase) => {
  const world = new World({ broadPhase });
  const cube = (half) => box({ halfExtents: [half, half, half] });
  const [point, unit] = [cube(0), cube(0.5)];
  for (let i = 0; i < 300; i++) world.add({ shape: point, position: [0, 9, 0] });
  for (let i = 0; i < 50; i++) world.add({ shape: unit, position: [i, 0, 0], fixed: i % 2 === 0 });
  world.add({ shape: cube(1e6), position: [0, -1e6, 0] });
  world.add({ shape: unit, position: [1e9, 0, 0] });
  expect(world.pairs().length).toBe((300 * 299) / 2 + 49 + 50);
});
