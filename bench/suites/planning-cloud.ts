// A robot's pose against a cloud of 100,000 points, beside the same pose in the scene that the cloud was sampled from.
import { existsSync } from 'node:fs';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { DATA } from '../robots/arms.ts';

const ROUNDS = 15;

if (!existsSync(DATA)) {
  console.log('Skipped: the planning problems of ../shared/data are not here.');
  process.exit();
}

const module = new URL('../robots/cloud.ts', import.meta.url);
const contenders = [
  { name: 'boxes and cylinders', module, args: ['no cloud'] },
  { name: 'points', module, args: ['0'] },
  { name: 'points of radius 2.5 mm', module, args: ['0.0025'] },
];
const { collides } = await race(contenders, ['collides'], ROUNDS);
const table = contenders.map(({ name }) => {
  const { milliseconds, answer } = collides[name];
  const { poses, asked, hits, wrong } = answer as Record<string, number>;
  return { name, poses, hits, wrong, time: (1000 * milliseconds) / asked };
});
const [scene, ...clouds] = table;
printTable(
  ['obstacles', 'poses', 'in collision', 'wrong', 'µs a pose', 'times the scene'],
  table.map(({ name, poses, hits, wrong, time }) => [name, poses, hits, wrong, time, time / scene.time]),
);
checkTarget('wrong answers', Math.max(...table.map(({ wrong }) => wrong)), 'at most', 0);
for (const { name, time } of clouds) checkTarget(`${name}, times the scene`, time / scene.time, 'at most', 3);
