import { execFileSync } from 'node:child_process';
import { box, sphere, World } from 'osculate';
import { expect, test } from 'vitest';
import { between, clutteredCell, flatten, startLanes } from './cells.ts';
import { ARM, loadArm } from './models.ts';

test('float32 changes no answer a hair from contact, near the origin or far from it', async () => {
  let instances = 0;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct: (made, given) => ++instances && new made(...given),
  });
  let boundaries = 0;
  for (let seed = 0; seed < 6; seed++) {
    const { robot, pose } = await clutteredCell(seed);
    const shift = seed % 2 ? 1e5 : 0;
    const moved = ({ position }) => ({ position: position.map((x) => x + shift) });
    startLanes(robot, pose());
    robot.moveBase(moved(robot.linkPose('l0', {})));
    for (const body of robot.obstacles.bodies) robot.obstacles.move(body, moved(body));
    for (let i = 0; i < 30; i++) {
      const [from, to] = [pose(), pose()];
      if (robot.collides(from) || !robot.collides(to)) continue;
      let [free, hit] = [0, 1];
      while (hit - free > 1e-9) {
        const middle = (free + hit) / 2;
        [free, hit] = robot.collides(between(from, to, middle)) ? [free, middle] : [middle, hit];
      }
      const near = [-1e-4, -1e-6, -1e-8, 1e-8, 1e-6, 1e-4].map((step) => between(from, to, hit + step));
      expect([...robot.collidesMany(near.flatMap((joints) => flatten(robot, joints)))]).toEqual(
        near.map((joints) => +robot.collides(joints)),
      );
      boundaries++;
    }
  }
  expect([instances, boundaries > 15]).toEqual([6, true]);
});

test('the lanes follow changes to the world, the rules and the held parts', async () => {
  const obstacles = new World();
  const robot = await loadArm({ obstacles });
  const rows = new Float64Array(6 * 200);
  const hits = () => new Set(robot.collidesMany(rows));
  expect(hits()).toEqual(new Set([0]));
  const block = obstacles.add({ name: 'block', shape: box({ halfExtents: [0.01, 0.01, 0.01] }) });
  expect(hits()).toEqual(new Set([1]));
  robot.allow('base', 'block');
  expect(hits()).toEqual(new Set([0]));
  obstacles.move(block, { position: [0, 0, 2] });
  robot.attach('hand', { shape: sphere({ radius: 0.3 }), position: [0, 0, 1] });
  expect(hits()).toEqual(new Set([1]));
  obstacles.update(block, { sensor: true });
  expect(hits()).toEqual(new Set([0]));
  expect(robot.collidesMany(rows.fill(1e50, 0, 1))[0]).toBe(+robot.collides(rows.subarray(0, 6)));
});

test('without WebAssembly the scalar code answers', () => {
  const program = `delete globalThis.WebAssembly;
    const robot = await (await import('osculate/robot')).loadRobot(process.argv[1]);
    const rows = new Float64Array(30000).fill(0.01).fill(2.7, 2, 3).fill(1, 3, 4);
    console.log(robot.collidesMany(rows).reduce((a, b) => a + b), robot.moveCollides({ grip: 0.01 }, rows.slice(0, 6)));`;
  expect(
    String(execFileSync(process.execPath, ['--input-type=module', '-e', program, `${ARM}/urdf/arm.urdf`])),
  ).toMatch(/^1 true/);
});
