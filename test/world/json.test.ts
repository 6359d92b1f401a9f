import { box, sphere, World } from 'osculate';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';

const ball = { type: 'sphere', radius: 1 };

/** Every release must open this text as it stands. */
const VERSION_1 = `{
  "version": 1, "dimensions": 3, "unit": "mm",
  "shapes": { "sphere1": { "type": "sphere", "radius": 2 }, "box2": { "type": "box", "halfExtents": [9, 1, 9] } },
  "colliders": [
    { "name": "left", "shape": "sphere1", "position": [0, 2, 0], "rotation": [0, 1, 0, 0], "data": { "hp": [3] } },
    { "shape": "sphere1", "position": [3, 2, 0], "rotation": [0, 0, 0, 1], "layer": 2, "mask": -3, "data": null },
    { "name": "floor", "shape": "box2", "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "fixed": true, "mask": 1 }
  ]
}`;

test('a version 1 scene opens whole, and is written back the same', () => {
  const world = World.fromJSON(`\uFEFF${VERSION_1}`, { broadPhase: 'grid' });
  const [left, right, floor] = world.bodies;
  expect(left.shape).toBe(right.shape);
  expect([world.unit, world.broadPhase, left.name, left.data]).toEqual(['mm', 'grid', 'left', { hp: [3] }]);
  expect(world.pairs()).toEqual([
    [left, right],
    [left, floor],
  ]);
  expect(world.toJSON()).toStrictEqual(JSON.parse(VERSION_1));
});

test('only version, colliders and shape are needed', () => {
  const [body] = World.fromJSON({ version: 1, colliders: [{ shape: ball }] }).bodies;
  expect(body).toMatchObject({ position: [0, 0, 0], rotation: [0, 0, 0, 1], fixed: false, mask: 0xffffffff });
});

test('a saved world gives the very same answers, in the same order', () => {
  const random = seeded(1);
  const world = new World();
  const shapes = [sphere({ radius: 0.7 }), box({ halfExtents: [1, 0.3, 0.5] })];
  for (let data = 0; data < 200; data++) {
    world.add({ shape: random.pick(shapes), position: random.point(4), rotation: random.point(5, 4), data });
    if (data % 3 === 0) world.remove(random.pick(world.bodies));
  }
  const copy = World.fromJSON(JSON.parse(JSON.stringify(world)));
  const answers = (one) => one.collisions().map(({ a, b, distance }) => [a.data, b.data, distance]);
  expect(JSON.stringify(copy)).toBe(JSON.stringify(world));
  expect(answers(copy)).toEqual(answers(world));
});

const withCollider = (collider) => ({ version: 1, colliders: [{ shape: ball }, collider] });

test.each([
  ['UNSUPPORTED_FORMAT', /version 2, but this release reads up to version 1/, { version: 2, bodies: 'anything' }],
  ['INVALID_FILE', /not valid JSON/, '{ "version": 1, '],
  ['INVALID_FILE', /scene must be an object/, []],
  ['INVALID_FILE', /scene.version/, { colliders: [] }],
  ['INVALID_FILE', /scene.colliders/, { version: 1 }],
  ['INVALID_FILE', /osculate\/2d/, { version: 1, dimensions: 2, colliders: [] }],
  ['INVALID_FILE', /scene.unit/, { version: 1, unit: 1, colliders: [] }],
  ['INVALID_FILE', /colliders\[1\] must be an object/, withCollider(null)],
  ['INVALID_FILE', /colliders\[1\].shape must be a key/, withCollider({ shape: 'constructor' })],
  ['INVALID_FILE', /colliders\[1\].mask/, withCollider({ shape: ball, mask: 0.5 })],
  ['INVALID_POSE', /colliders\[1\].position/, withCollider({ shape: ball, position: [0, null, 0] })],
  ['INVALID_SHAPE', /colliders\[1\].shape.*radius/, withCollider({ shape: { type: 'sphere', radius: -1 } })],
  [expect.any(String), /loadScene/, withCollider({ shape: { type: 'file', path: 'part.stl' } })],
])('a bad scene is refused with %s %s', (code, message, scene) => {
  expect(() => World.fromJSON(scene)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});
