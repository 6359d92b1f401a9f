// A capsule wanders a game level, and balls are cast through it: Osculate against Rapier.
import { mesh } from '../../dist/index.js';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { CASTS, FRAMES, loadLevel, type Walk } from '../motion/dungeon.ts';
import { judge } from '../motion/judge.ts';

const SPEEDS = ['6', '150'];
const NAMES = ['Osculate', 'Rapier'];

const level = { shape: mesh(await loadLevel()) };
const module = new URL('../motion/contender.ts', import.meta.url);
const contenders = NAMES.map((name) => ({ name, module, args: [name.toLowerCase()] }));
const results = await race(contenders, [...SPEEDS, 'casts'], Number(process.argv[2] ?? 3));

const walks = SPEEDS.flatMap((speed) =>
  NAMES.map((name) => {
    const { milliseconds, answer } = results[speed][name];
    return { speed, name, micros: (1000 * milliseconds) / FRAMES, ...judge(level, answer as Walk) };
  }),
);
printTable(
  ['m/s', 'controller', 'µs a frame', 'tunnels', 'sinks', 'stalls'],
  walks.map(({ speed, name, micros, tunnels, sinks, stalls }) => [speed, name, micros, tunnels, sinks, stalls]),
);

const [ours, theirs] = NAMES.map((name) => results.casts[name].answer as Float64Array);
const differing = ours.filter((time, i) => Math.abs(time - theirs[i]) > 1e-3).length;
printTable(
  ['sphere casts', 'µs a cast', 'hits'],
  NAMES.map((name, i) => [
    name,
    (1000 * results.casts[name].milliseconds) / CASTS,
    [ours, theirs][i].filter((time) => time >= 0).length,
  ]),
);

for (const { speed, name, tunnels, sinks, stalls } of walks) {
  if (name === 'Osculate') checkTarget(`faulty frames at ${speed} m/s`, tunnels + sinks + stalls, 'at most', 0);
}
for (const [row, { Osculate, Rapier }] of Object.entries(results)) {
  const label = row === 'casts' ? 'sphere casts' : `frames at ${row} m/s`;
  checkTarget(
    `${label}, times as fast as Rapier`,
    Rapier.milliseconds / Osculate.milliseconds,
    'at least',
    row === 'casts' ? 1 : 2,
  );
}
checkTarget('casts whose hit differs from Rapier’s by over 1 cm', differing, 'at most', CASTS / 1000);
