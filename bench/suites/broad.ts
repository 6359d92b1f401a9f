// Broad phases: against box-intersect, against each other on every type of scene, and up to a million boxes.
import { type BroadPhase, type BroadPhaseKind, createBroadPhase } from '../../dist/index.js';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { MovingBoxes, SCENE_TYPES } from '../scenes/scenes.ts';
import { medianTimes, memoryInUse } from '../scenes/timing.ts';

const KINDS: BroadPhaseKind[] = ['auto', 'sweep', 'grid', 'morton', 'octree', 'kdtree', 'tree', 'brute'];

async function raceBoxIntersect(): Promise<void> {
  const module = new URL('../scenes/find-pairs.ts', import.meta.url);
  const names = ['osculate', 'box-intersect'];
  const contenders = names.map((name) => ({ name, module, args: [name] }));
  // A frame of 2 ms needs more rounds to be as steady as a long one.
  const results = { ...(await race(contenders, ['10000'], 40)), ...(await race(contenders, ['100000'], 8)) };
  const rows = Object.entries(results).map(([count, outcomes]) => {
    const [ours, theirs] = names.map((name) => outcomes[name]);
    if (ours.answer !== theirs.answer) throw new Error(`The pairs of ${count} boxes differ.`);
    return [Number(count), ours.milliseconds, theirs.milliseconds, theirs.milliseconds / ours.milliseconds];
  });
  printTable(['boxes', "'auto', ms", 'box-intersect, ms', 'ratio'], rows);
  for (const [count, , , ratio] of rows) checkTarget(`times box-intersect at ${count}`, ratio, 'at least', 15);
}

/** The pairs of the last frame, and each broad phase's median time for a frame. */
function measure(phases: BroadPhase[], scene: MovingBoxes, rounds: number): [number, number[]] {
  const boxes = scene.boxes();
  const found = new Set<number>();
  const times = medianTimes(
    rounds,
    phases.map((phase) => () => found.add(phase.findPairs(boxes).length / 2)),
    () => {
      found.clear();
      scene.step();
      scene.boxes();
    },
  );
  if (found.size > 1) throw new Error(`The kinds disagree on a scene of ${scene.count}.`);
  return [[...found][0], times];
}

function compareKinds(count: number, rounds: number): void {
  const kinds = KINDS.filter((kind) => kind !== 'brute' || count <= 1000);
  let worst = 0;
  const rows = SCENE_TYPES.map((type) => {
    const phases = kinds.map((kind) => createBroadPhase(kind));
    const [pairs, times] = measure(phases, new MovingBoxes(type, count), rounds);
    worst = Math.max(worst, times[0] / Math.min(...times));
    return [type, pairs, ...times];
  });
  console.log(`\nMilliseconds a frame, ${count} boxes\n`);
  printTable(['scene', 'pairs', ...kinds], rows);
  checkTarget(`'auto' over the best kind at ${count}, worst scene`, worst, 'at most', 1.5);
}

function growToAMillion(): void {
  const scenes = [100_000, 1_000_000].map((count) => new MovingBoxes('uniform', count));
  const phases = scenes.map(() => createBroadPhase('auto'));
  const rows = scenes.map((scene, i) => {
    const before = memoryInUse();
    const [, [time]] = measure([phases[i]], scene, 7);
    return [scene.count, time, (memoryInUse() - before) / 1e6];
  });
  console.log();
  printTable(['boxes', 'ms', 'MB'], rows);
  checkTarget('growth of time', rows[1][1] / rows[0][1], 'at most', 15);
  checkTarget('growth of memory', rows[1][2] / rows[0][2], 'at most', 15);
}

await raceBoxIntersect();
compareKinds(100, 500);
compareKinds(10_000, 9);
compareKinds(100_000, 3);
growToAMillion();
