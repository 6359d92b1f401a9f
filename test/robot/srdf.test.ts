import { loadRobot, suggestSrdf } from 'osculate/robot';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { ARM, ball, joint, link, loadArm, urdf } from './models.ts';

const rulesOf = (srdf) =>
  Array.from(srdf.matchAll(/link1="(.*)" link2="(.*)" reason="(.*)"/g), (found) => found.slice(1).join(' '));

test('each pair gets its reason, and one that collides only near zero is kept', async () => {
  const about = '<axis xyz="0 0 1"/>';
  const text = urdf(
    [ball('base'), ball('post', 0.1, 'xyz="1 0 0"'), ball('sign', 0.1, 'xyz="0 0 9"'), link('flange')],
    [ball('arm', 0.1, 'xyz="1 0 0"'), ball('cap&amp;&quot;', 0.1, 'xyz="1 0 0"'), ball('rail')],
    joint('a', 'fixed', 'base', 'post'),
    joint('b', 'fixed', 'base', 'sign'),
    joint('c', 'continuous', 'base', 'flange', about),
    joint('d', 'fixed', 'flange', 'arm'),
    joint('e', 'revolute', 'post', 'cap&amp;&quot;', `${about}<limit lower="-0.01" upper="0.01"/>`),
    joint('f', 'prismatic', 'sign', 'rail', '<origin xyz="-99 0 0"/>'),
  );
  const robot = await loadRobot(text);
  const srdf = await suggestSrdf(robot, { samples: 2000 });
  expect(rulesOf(srdf)).toEqual(expect.arrayContaining(['arm base Adjacent', 'post sign Adjacent', 'arm sign Never']));
  const kept = (await loadRobot(text, { srdf })).pairs.map((pair) => pair.join(' '));
  expect(kept).toEqual(['arm cap&"', 'arm post', 'arm rail', 'base rail', 'cap&" rail', 'post rail']);

  const wrist = urdf(
    ball('a'),
    link('b'),
    ball('c'),
    joint('j', 'continuous', 'a', 'b'),
    joint('k', 'continuous', 'b', 'c'),
  );
  expect(rulesOf(await suggestSrdf(await loadRobot(wrist)))).toEqual(['a c Always']);
});

test("the sample arm's real collisions are kept, and a seed repeats itself", async () => {
  const known = await loadArm();
  const srdf = await suggestSrdf(known, { seed: 3 });
  expect(await suggestSrdf(await loadRobot(`${ARM}/urdf/arm.urdf`), { seed: 3 })).toBe(srdf);
  const robot = await loadArm({ srdf });
  const random = seeded(1);
  const poses = Array.from({ length: 3000 }, () =>
    known.limits.map(([lower, upper]) => random.between(Math.max(lower, -4), Math.min(upper, 4))),
  );
  const folded = poses.filter((pose) => known.collides(pose));
  expect(folded.length).toBeGreaterThan(20);
  expect([robot.collides({ grip: 0.01 }), folded.every((pose) => robot.collides(pose))]).toEqual([false, true]);
  await expect(suggestSrdf(known, { samples: 0 })).rejects.toThrow(/options.samples/);
  await expect(suggestSrdf('arm.urdf')).rejects.toThrow(/loadRobot/);
});
