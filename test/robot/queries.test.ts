import { box, distance, halfSpace, intersects, mesh, sphere, World } from 'osculate';
import { loadRobot } from 'osculate/robot';
import { describe, expect, test } from 'vitest';
import { boxMesh, torusMesh } from '../support/meshes.ts';
import { between, everyPair, randomCell } from './cells.ts';
import { ball, collision, joint, link, loadArm, meshOBJ, urdf } from './models.ts';

test.each([false, true])('pruning changes no answer (solid: %s)', async (solid) => {
  const seen = new Set();
  for (let seed = 0; seed < 12; seed++) {
    const { robot, pose } = await randomCell(seed, solid);
    for (let i = 0; i < 12; i++) {
      const joints = pose();
      const pairs = everyPair(robot, joints);
      const gaps = pairs.map(([, a, b]) => distance(a, b).distance);
      const least = Math.min(...gaps);
      for (const margin of [0, 0.05]) {
        const expected = pairs.filter(([, a, b]) => intersects(a, b, { margin })).map(([names]) => names);
        expect(robot.collisions(joints, { margin }).sort()).toEqual(expected.sort());
        expect(robot.collides(joints, { margin })).toBe(expected.length > 0);
      }
      const measured = robot.distances(joints);
      expect(measured).toHaveLength(robot.pairs.length);
      for (const [k, gap] of measured.entries()) {
        expect(Math.abs(gap - gaps[k])).toBeLessThan(1e-6 + (solid ? 0.06 * Math.max(-gap, 0) : 0));
      }
      const found = robot.clearance(joints);
      const slack = 1e-6 + (solid ? 0.06 * Math.max(-least, 0) : 0);
      expect(Math.abs(found.distance - least)).toBeLessThan(slack);
      expect(gaps[pairs.findIndex(([names]) => `${names}` === `${found.links}`)]).toBeLessThan(least + slack);
      const quick = robot.clearance(joints, { depth: false });
      if (least > 0) expect(quick).toEqual(found);
      else expect([quick.distance <= 0, quick.error]).toEqual([true, Number.POSITIVE_INFINITY]);
      expect(robot.clearance(joints, { maxDistance: 0.02 }).links.length).toBe(least <= 0.02 ? 2 : 0);
      seen.add(least > 0);
    }
  }
  expect(seen.size).toBe(2);
});

test('surfaces that only just touch have a clearance of zero', async () => {
  const cube = collision('<mesh filename="cube.obj"/>');
  const joints = [joint('mount', 'fixed', 'a', 'b'), joint('slide', 'prismatic', 'b', 'c')];
  const resolve = () => Buffer.from(meshOBJ(boxMesh([1, 1, 1])));
  const robot = await loadRobot(urdf(link('a', cube), link('b'), link('c', cube), joints), { resolve, solid: false });
  for (const options of [{}, { maxDistance: 0 }, { depth: false }]) {
    expect(robot.clearance([2], options)).toMatchObject({ distance: expect.closeTo(0, 14), links: ['a', 'c'] });
  }
});

test('a depth does not depend on the options of the query before it', async () => {
  const ring = torusMesh(1, 0.3, 12, 6);
  const obstacles = new World();
  obstacles.add({ shape: mesh(ring), position: [2.3, 0.1, 0.2] });
  const text = urdf(link('arm', collision('<mesh filename="ring.obj"/>')));
  const robot = await loadRobot(text, { resolve: () => Buffer.from(meshOBJ(ring)), obstacles });
  const first = robot.clearance({});
  expect(first.local).toBe(true);
  // `check` asks with this option, to tell which side of its tolerance a depth is on.
  const probe = { shape: sphere({ radius: 1 }) };
  distance(probe, probe, { settle: -1.01 * first.distance });
  expect(robot.clearance({})).toEqual(first);
});

describe('firstContact', () => {
  test('is never later than dense sampling, and stops within 0.1 mm', async () => {
    const outcomes = { clear: 0, hit: 0 };
    for (let seed = 0; seed < Number(process.env.ROBOTS ?? 25); seed++) {
      const { robot, pose } = await randomCell(seed);
      for (let i = 0; i < 8; i++) {
        const from = pose();
        if (robot.collides(from)) continue;
        const to = between(from, pose(), i % 2 ? 1 : 0.2);
        const contact = robot.firstContact(from, to);
        expect(robot.moveCollides(from, to)).toBe(contact !== null);
        const times = Array.from({ length: 301 }, (_, step) => ((contact?.time ?? 1) * step) / 300);
        expect(times.find((time) => robot.collides(between(from, to, time)))).toBeUndefined();
        outcomes[contact ? 'hit' : 'clear']++;
        if (!contact) continue;
        expect(robot.collisions(between(from, to, contact.time), { margin: 1e-4 })).toContainEqual(contact.links);
      }
    }
    expect(Math.min(outcomes.clear, outcomes.hit)).toBeGreaterThan(15);
  });

  const swinging = urdf(
    link('post'),
    ball('tip', 0.002, 'xyz="1 0 0"'),
    joint('swing', 'continuous', 'post', 'tip', '<axis xyz="0 0 1"/>'),
  );

  test('catches a thin plate that 100 samples miss', async () => {
    const obstacles = new World();
    obstacles.add({ name: 'plate', shape: box({ halfExtents: [0.1, 5e-5, 0.1] }), position: [1, 0, 0] });
    const robot = await loadRobot(swinging, { obstacles });
    for (let i = 0; i < 100; i++) expect(robot.collides([-1 + (2 * i) / 99])).toBe(false);
    const { time, links } = robot.firstContact([-1], [1]);
    const exact = (1 - Math.asin(0.00205)) / 2;
    expect(links).toEqual(['tip', 'plate']);
    expect(time).toBeLessThanOrEqual(exact);
    expect(time).toBeGreaterThan(exact - 5e-5);
  });

  test('passes a move that keeps 1 mm clear all the way, unless the margin is wider', async () => {
    const obstacles = new World();
    obstacles.add({ shape: halfSpace({ normal: [0, 0, 1] }), position: [0, 0, -0.003] });
    const robot = await loadRobot(swinging, { obstacles });
    expect(robot.firstContact([-3], [3])).toBeNull();
    expect(robot.firstContact([-3], [3], { margin: 0.0011 }).time).toBe(0);
    expect(() => robot.firstContact([0], [1e9])).toThrow(/Split it into shorter moves/);
  });

  test('sees a contact at either end, and on a move of no length', async () => {
    const robot = await loadArm();
    const folded = { elbow: 2.7, wrist_pitch: 1 };
    expect(robot.firstContact(folded, {}).time).toBe(0);
    expect(robot.firstContact(folded, folded).time).toBe(0);
    expect(robot.firstContact({}, {})).toBeNull();
    const obstacles = new World();
    obstacles.add({ shape: sphere({ radius: 1 }), position: [3, 0, 0] });
    const slider = await loadRobot(urdf(link('a'), ball('b', 1), joint('j', 'prismatic', 'a', 'b')), { obstacles });
    expect(slider.firstContact([0], [1]).time).toBeCloseTo(1, 4);
  });
});

test('obstacles and the base can move, and pairs can be ignored', async () => {
  const obstacles = new World();
  const floor = obstacles.add({ shape: halfSpace({ normal: [0, 0, 1] }), data: 'floor' });
  const robot = await loadArm({ obstacles });
  expect(robot.collisions({})).toEqual([['base', 'floor']]);
  expect((await loadArm({ obstacles, ignore: [['floor', 'base']] })).collides({})).toBe(false);
  robot.moveBase({ position: [0, 0, 0.03] });
  expect(robot.clearance({})).toMatchObject({ distance: expect.closeTo(0.03, 12), links: ['base', 'floor'] });
  obstacles.move(floor, { position: [0, 0, 0.04] });
  expect(robot.clearance({}).distance).toBeCloseTo(-0.01, 12);
  expect(() => robot.moveBase({ position: [9, 9, 9], rotation: [0, 0, 0, 0] })).toThrow(/base.rotation/);
  expect(robot.linkPose('base', {}).position).toEqual([0, 0, 0.03]);
});

test('a held part follows its link, and may touch only what it is told to', async () => {
  const robot = await loadArm();
  const before = robot.pairs;
  const part = { shape: sphere({ radius: 0.02 }), position: [0, 0, 0.07] };
  robot.attach('hand', part, { touching: ['left_finger'] });
  expect(robot.collisions({})).toEqual([['right_finger', 'hand:held']]);
  expect(robot.collides({ grip: 0.03 })).toBe(false);
  expect(robot.colliders({ shoulder: Math.PI / 2 }).at(-1).position[0]).toBeCloseTo(0.79, 12);
  expect(() => robot.attach('hand', part)).toThrow(/attached already/);
  expect(() => robot.attach('hnad', { ...part })).toThrow(/unknown link, "hnad"/);
  expect(() => robot.attach('hand', { ...part }, { touching: ['thumb'] })).toThrow(/unknown link, "thumb"/);
  expect(() => robot.attach('hand', { shape: halfSpace({ normal: [0, 0, 1] }) })).toThrow(/no end/);
  robot.detach(part);
  expect(robot.pairs).toEqual(before);
  expect(() => robot.detach(part)).toThrow(/one that is attached/);
});

test('joint values are checked, and those beyond a limit warn once', async () => {
  const heard = [];
  const robot = await loadArm({ onWarning: (message) => heard.push(message) });
  expect(robot.distances({ elbow: 1, grip_follower: 5 })).toEqual(robot.distances(Float32Array.of(0, 0, 1, 0, 0, 0)));
  expect(() => robot.collides({ elbo: 1 })).toThrow(/unknown joint, "elbo"/);
  expect(() => robot.collides([1, 2])).toThrow(/must hold 6 numbers/);
  expect(() => robot.collides({ elbow: Number.NaN })).toThrow(/joints.elbow must be a number/);
  expect(() => robot.collides(new Map([['elbow', 1]]))).toThrow(/\{ name: value \}/);
  expect(heard).toEqual([]);
  robot.collides({ elbow: 90 });
  robot.collides({ elbow: 45 });
  expect(heard).toEqual([expect.stringMatching(/"elbow" is at 90, beyond its limits of -2.7 to 2.7/)]);
  expect(robot.warnings).toEqual(heard);
});

test('with nothing to check, the clearance is infinite', async () => {
  const robot = await loadRobot(urdf(link('only', collision('<box size="1 1 1"/>'))));
  expect(robot.clearance([])).toMatchObject({ distance: Number.POSITIVE_INFINITY, links: [] });
  expect(robot.firstContact([], [])).toBeNull();
});
