// A contender for the pairs of moving boxes. A row is a count, and the argument says whose code runs.
import { createRequire } from 'node:module';
import { createBroadPhase } from '../../dist/index.js';
import { type Job, serve } from '../harness/race.ts';
import { MovingBoxes } from './scenes.ts';

const FRAMES = 4;

/** Each run takes the next frame, which is made beforehand in the form that the contender wants. */
function job<Input>(count: number, convert: (boxes: Float64Array) => Input, find: (input: Input) => number): Job {
  const scene = new MovingBoxes('uniform', count);
  const frames = Array.from({ length: FRAMES }, () => {
    scene.step();
    return convert(scene.boxes());
  });
  let runs = 0;
  let pairs = 0;
  return { run: () => (pairs = find(frames[runs++ % FRAMES])), answer: () => pairs };
}

function osculate(count: number): Job {
  const phase = createBroadPhase('auto');
  return job(
    count,
    (boxes) => boxes.slice(),
    (boxes) => phase.findPairs(boxes).length / 2,
  );
}

function boxIntersect(count: number): Job {
  const intersect: (boxes: number[][], visit: () => void) => void = createRequire(import.meta.url)('box-intersect');
  const nest = (boxes: Float64Array): number[][] =>
    Array.from({ length: count }, (_, i) => Array.from(boxes.subarray(6 * i, 6 * i + 6)));
  // A visitor is its fastest form, since it then builds no list.
  let pairs = 0;
  const visit = (): void => {
    pairs++;
  };
  return job(count, nest, (boxes) => {
    pairs = 0;
    intersect(boxes, visit);
    return pairs;
  });
}

serve((row) => (process.argv[2] === 'osculate' ? osculate : boxIntersect)(Number(row)));
