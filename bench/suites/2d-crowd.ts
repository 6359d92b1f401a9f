// A frame of moving circles and polygons, against check2d: move every body, then find each overlap and its depth.
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { BODIES, FRAMES } from '../planar/crowd.ts';

const ROUNDS = Number(process.argv[2] ?? 10);
/** The rows are check2d's settings of `padding`, which spares it re-inserting bodies that move little. */
const PADDINGS = ['0', '0.5', '1'];

const names = ['osculate', 'check2d'];
const contenders = names.map((name) => ({ name, module: new URL(`../planar/crowd-${name}.ts`, import.meta.url) }));
const results = await race(contenders, PADDINGS, ROUNDS);
const best = (name: string): number => Math.min(...PADDINGS.map((row) => results[row][name].milliseconds)) / FRAMES;

printTable(
  [`${BODIES} bodies`, 'ms a frame', 'overlaps found'],
  [
    ['Osculate', best('osculate'), results[0].osculate.answer as number],
    ...PADDINGS.map((row) => {
      const { milliseconds, answer } = results[row].check2d;
      return [`check2d, padding ${row}`, milliseconds / FRAMES, answer as number];
    }),
  ],
);
checkTarget('the lead over check2d at its best', best('check2d') / best('osculate'), 'at least', 5);
