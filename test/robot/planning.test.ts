// What planners and optimisers ask, judged by the library's own queries on every pair, with no pruning.
import { box, distance, intersects, sphere, World } from 'osculate';
import { loadRobot } from 'osculate/robot';
import { describe, expect, test } from 'vitest';
import { between, clutteredCell, everyPair, flatten, randomCell, startLanes } from './cells.ts';
import { ball, joint, link, loadArm, urdf } from './models.ts';

const ROBOTS = Number(process.env.ROBOTS ?? 12);
const isObstacle = ([, b]) => b.startsWith('obstacle');

test('poses are judged as by testing every pair, one at a time or many at once', async () => {
  const outcomes = [0, 0];
  for (let seed = 0; seed < ROBOTS; seed++) {
    const { robot, pose, allowed } = await clutteredCell(seed, seed % 4 === 0 ? 40 : 12);
    if (seed % 5 > 0) startLanes(robot, pose());
    const poses = Array.from({ length: 37 }, pose);
    const rows = Float64Array.from(poses.flatMap((joints) => flatten(robot, joints)));
    for (const options of [
      undefined,
      { margin: { self: 0.01, obstacles: 0.04 } },
      { only: 'self' },
      { only: 'obstacles' },
    ]) {
      const hits = poses.map((joints) => {
        const expected = everyPair(robot, joints).flatMap(([names, a, b]) => {
          const kind = isObstacle(names) ? 'obstacles' : 'self';
          const isChecked = !allowed(names) && (options?.only ?? kind) === kind;
          return isChecked && intersects(a, b, { margin: options?.margin?.[kind] }) ? [names] : [];
        });
        expect(robot.collisions(joints, options)).toEqual(expected);
        expect(robot.collides(joints, options)).toBe(expected.length > 0);
        outcomes[+(expected.length > 0)]++;
        return +(expected.length > 0);
      });
      expect([...robot.collidesMany(rows, options)]).toEqual(hits);
    }
  }
  expect(Math.min(...outcomes)).toBeGreaterThan(20 * ROBOTS);
});

test('a move is clear only if dense samples are, and both queries agree', async () => {
  const outcomes = [0, 0];
  for (let seed = 0; seed < ROBOTS; seed++) {
    const { robot, pose } = await clutteredCell(seed);
    if (seed % 5 > 0) startLanes(robot, pose());
    for (let i = 0; i < 16; i++) {
      const options = { margin: { self: i % 3 ? 0 : 0.01, obstacles: i % 4 ? 0 : 0.03 } };
      const from = pose();
      if (robot.collides(from, options)) continue;
      const to = between(from, pose(), i % 2 ? 1 : 0.3);
      const contact = robot.firstContact(from, to, options);
      expect(robot.moveCollides(from, to, options)).toBe(contact !== null);
      const samples = Array.from({ length: 301 }, (_, k) => between(from, to, ((contact?.time ?? 1) * k) / 300));
      expect(samples.findIndex((joints) => robot.collides(joints, options))).toBe(-1);
      outcomes[+(contact !== null)]++;
      if (!contact) continue;
      const margin = { self: options.margin.self + 1e-4, obstacles: options.margin.obstacles + 1e-4 };
      expect(robot.collisions(samples[300], { margin })).toContainEqual(contact.links);
    }
  }
  expect(Math.min(...outcomes)).toBeGreaterThan(2 * ROBOTS);
});

test('a move that grazes an obstacle gets the same answer from both queries', async () => {
  const arm = urdf(
    link('post'),
    ball('tip', 0.1, 'xyz="1 0 0"'),
    joint('swing', 'continuous', 'post', 'tip', '<axis xyz="0 0 1"/>'),
  );
  const obstacles = new World();
  const wall = obstacles.add({ shape: box({ halfExtents: [1, 1, 1] }) });
  const robot = await loadRobot(arm, { obstacles });
  for (let microns = -10; microns <= 40; microns++) {
    obstacles.move(wall, { position: [2.1 + 1e-6 * microns, 0, 0] });
    const collides = robot.moveCollides([-1], [0.7]);
    expect(collides).toBe(robot.firstContact([-1], [0.7]) !== null);
    if (microns <= 0 || microns > 10) expect(collides).toBe(microns <= 0);
  }
});

test('the nearest obstacle is found however far off it is, in a world of any size', async () => {
  for (const count of [1, 50, 3000]) {
    const obstacles = new World();
    const shape = sphere({ radius: 1 });
    for (let i = 0; i < count; i++) obstacles.add({ shape, position: [1000 - i / 4, 0, 0] });
    const robot = await loadRobot(urdf(ball('only', 0.1)), { obstacles });
    const nearest = { distance: expect.closeTo(998.9 - (count - 1) / 4, 9), links: ['only', `obstacle ${count - 1}`] };
    expect(robot.clearance([])).toMatchObject(nearest);
    for (let i = 0; i < 3 * count; i++) robot.collides([]);
    expect(robot.clearance([], { only: 'obstacles' })).toMatchObject(nearest);
    expect(robot.clearance([], { only: 'self' }).links).toEqual([]);
    obstacles.move(obstacles.bodies[0], { position: [1, 0, 0] });
    expect(robot.collisions([])).toEqual([['only', 'obstacle 0']]);
    obstacles.remove(obstacles.bodies[0]);
    expect(robot.collides([])).toBe(false);
  }
});

describe('proximity', () => {
  test('lists every near pair, with gradients that agree with finite differences', async () => {
    const counts = { agree: 0, all: 0 };
    for (let seed = 0; seed < ROBOTS; seed++) {
      const { robot, pose } = await randomCell(seed);
      const values = flatten(robot, pose());
      const found = robot.proximity(values, { maxDistance: 0.3 });
      const expected = everyPair(robot, values).filter(([, a, b]) => distance(a, b).distance <= 0.3);
      expect(found.map(({ links }) => links).sort()).toEqual(expected.map(([names]) => names).sort());
      expect(found.map((pair) => pair.distance)).toEqual(found.map((pair) => pair.distance).sort((p, q) => p - q));
      const gapsAt = (k, step) =>
        new Map(
          everyPair(robot, values.with(k, values[k] + step)).map(([names, a, b]) => [
            `${names}`,
            () => distance(a, b, { tolerance: 1e-12 }).distance,
          ]),
        );
      for (const k of values.keys()) {
        const [after, before] = [gapsAt(k, 1e-5), gapsAt(k, -1e-5)];
        for (const { links, gradient } of found.filter((pair) => pair.distance > 0)) {
          counts.agree += +(Math.abs(gradient[k] - (after.get(`${links}`)() - before.get(`${links}`)()) / 2e-5) < 2e-3);
          counts.all++;
        }
      }
    }
    expect(counts.all).toBeGreaterThan(500);
    expect(counts.agree / counts.all).toBeGreaterThan(0.99);
  });

  test('a joint that moves both links changes no bit of their distance or depth', async () => {
    const robot = await loadArm();
    const [first, second] = [0.3, -1.9].map((turn) => ({ [robot.joints[0]]: turn, elbow: 2.7, wrist_pitch: 1 }));
    const aboveBase = ({ links }) => !links.includes('base');
    const [before, after] = [first, second].map((joints) => robot.proximity(joints).filter(aboveBase));
    expect(before[0].distance).toBeLessThan(0);
    expect(after.map((pair) => pair.distance)).toEqual(before.map((pair) => pair.distance));
    for (const { gradient } of after) expect(gradient[0]).toBe(0);
    const [gaps, others] = [first, second].map((joints) =>
      robot.distances(joints).filter((_, i) => !robot.pairs[i].includes('base')),
    );
    expect(others).toEqual(gaps);
    expect(robot.clearance(second).distance).toBe(robot.clearance(first).distance);
  });
});

test('pairs are allowed and disallowed at run time, and a name that matches nothing is warned of', async () => {
  const obstacles = new World();
  obstacles.add({ name: 'table', shape: box({ halfExtents: [0.01, 0.01, 0.01] }), position: [0, 0, 1.05] });
  const robot = await loadArm({ obstacles, ignore: [['base', 'tabel']] });
  expect(robot.warnings).toEqual([expect.stringMatching(/^ignore names "tabel".*Did you mean "table"/)]);
  robot.attach('hand', { name: 'can', shape: sphere({ radius: 0.02 }), position: [0, 0, 0.15] });
  obstacles.move(obstacles.bodies[0], { position: robot.colliders({}).at(-1).position });
  expect(robot.collisions({})).toEqual([['can', 'table']]);
  robot.allow('table', 'can');
  expect(robot.moveCollides({}, { elbow: 0.1 })).toBe(false);
  robot.disallow('can', 'table');
  expect(robot.collidesMany(new Float64Array(60))).toEqual(new Uint8Array(10).fill(1));

  const before = robot.pairs;
  robot.disallow('turret', 'base');
  expect(robot.pairs).toContainEqual(['base', 'turret']);
  robot.allow('base', 'turret');
  expect(robot.pairs).toEqual(before);
  robot.allow('can', 'shelf');
  expect(robot.warnings.at(-1)).toMatch(/^allow names "shelf"/);
  expect(() => robot.allow('can')).toThrow(/two names/);
});

test('bad rows and options are refused by name', async () => {
  const robot = await loadArm();
  expect(() => robot.collidesMany(new Float64Array(7))).toThrow(/6 numbers a row/);
  expect(() => robot.collidesMany(new Float64Array(600).fill(Number.NaN, 77, 78))).toThrow(/rows\[77\]/);
  expect(() => robot.collides({}, { only: 'obstacle' })).toThrow(/options.only/);
  expect(() => robot.collides({}, { margin: { obstacle: 1 } })).toThrow(/options.margin/);
  expect(() => robot.moveCollides({}, {}, { margin: { self: -1 } })).toThrow(/options.margin.self/);
  expect(robot.collidesMany(new Float64Array(0))).toEqual(new Uint8Array(0));
});

test('the depth of convex meshes agrees with the general search, within both bounds', async () => {
  const kindsOf = ({ partA, partB, triangleA, triangleB }) =>
    [partA, partB, triangleA, triangleB].map((index) => index >= 0);
  let locals = 0;
  for (let seed = 0; seed < ROBOTS; seed += 2) {
    const { robot, pose } = await clutteredCell(seed, 60, true);
    for (let i = 0; i < 6; i++) {
      const joints = pose();
      const pairs = new Map(everyPair(robot, joints).map(([names, a, b]) => [`${names}`, [a, b]]));
      const found = robot.proximity(joints, { maxDistance: 0 });
      for (const { links, distance: depth, error, local, normal, pointA, pointB, ...parts } of found) {
        const [a, b] = pairs.get(`${links}`);
        const expected = distance(a, b);
        expect([local, ...kindsOf(parts)]).toEqual([expected.local, ...kindsOf(expected)]);
        expect(Math.abs(depth - expected.distance)).toBeLessThan(error + expected.error + 1e-9);
        expect(pointB).toEqual(pointA.map((x, axis) => expect.closeTo(x + depth * normal[axis], 9)));
        locals += +(local && error < -0.01 * depth);
      }
      const { distance: deepest, error } = robot.clearance(joints);
      expect(error).toBeLessThan(1);
      if (found.length > 0) expect(Math.abs(deepest - found[0].distance)).toBeLessThan(error + found[0].error + 1e-9);
    }
  }
  expect(locals).toBeGreaterThan(ROBOTS);
});
