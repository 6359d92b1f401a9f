// Broad phases: against box-intersect, against each other on every type of scene, and up to a million boxes.
import { type BroadPhaseKind, createBroadPhase } from '../../dist/index.js';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { MovingBoxes, SCENE_TYPES, type SceneType } from '../scenes/scenes.ts';
import { medianTime, memoryInUse } from '../scenes/timing.ts';

const KINDS: BroadPhaseKind[] = ['auto', 'sweep', 'grid', 'morton', 'octree', 'kdtree', 'tree', 'brute'];
const COUNTS = [10_000, 100_000];

async function raceBoxIntersect(): Promise<void> {
  const module = new URL('../scenes/find-pairs.ts', import.meta.url);
  const names = ['osculate', 'box-intersect'];
  const contenders = names.map((name) => ({ name, module, args: [name] }));
  const results = await race(contenders, COUNTS.map(String), 8);
  const rows = Object.entries(results).map(([count, outcomes]) => {
    const [ours, theirs] = names.map((name) => outcomes[name]);
    if (ours.answer !== theirs.answer) throw new Error(`The pairs of ${count} boxes differ.`);
    return [Number(count), ours.milliseconds, theirs.milliseconds, theirs.milliseconds / ours.milliseconds];
  });
  printTable(['boxes', "'auto', ms", 'box-intersect, ms', 'ratio'], rows);
  for (const [count, , , ratio] of rows) checkTarget(`times box-intersect at ${count}`, ratio, 'at least', 15);
}

/** The time of a frame, the memory that the broad phase keeps, and the pairs of the last frame. */
function measure(kind: BroadPhaseKind, type: SceneType, count: number, rounds: number): number[] {
  const scene = new MovingBoxes(type, count);
  const boxes = scene.boxes();
  const before = memoryInUse();
  const phase = createBroadPhase(kind);
  let pairs = 0;
  const time = medianTime(
    rounds,
    () => (pairs = phase.findPairs(boxes).length / 2),
    () => {
      scene.step();
      scene.boxes();
    },
  );
  // Using both afterwards keeps them from being collected.
  return [time, memoryInUse() - before, pairs, phase.dimensions, scene.count];
}

function compareKinds(count: number): void {
  let worst = 0;
  const rows = SCENE_TYPES.map((type) => {
    const rounds = Math.max(2, Math.min(1000, 100_000 / count));
    const results = KINDS.map((kind) => (kind === 'brute' && count > 1000 ? null : measure(kind, type, count, rounds)));
    const pairs = new Set(results.flatMap((result) => (result ? [result[2]] : [])));
    if (pairs.size > 1) throw new Error(`The kinds disagree on the ${type} scene of ${count}.`);
    const times = results.map((result) => result?.[0] ?? Number.POSITIVE_INFINITY);
    worst = Math.max(worst, times[0] / Math.min(...times));
    return [type, ...pairs, ...times];
  });
  console.log(`\nMilliseconds a frame, ${count} boxes\n`);
  printTable(['scene', 'pairs', ...KINDS], rows);
  checkTarget(`'auto' over the best kind at ${count}, worst scene`, worst, 'at most', 1.5);
}

function growToAMillion(): void {
  const [small, large] = [100_000, 1_000_000].map((count) => [count, ...measure('auto', 'uniform', count, 5)]);
  console.log();
  printTable(
    ['boxes', 'ms', 'MB'],
    [small, large].map(([count, time, bytes]) => [count, time, bytes / 1e6]),
  );
  checkTarget('growth of time', large[1] / small[1], 'at most', 15);
  checkTarget('growth of memory', large[2] / small[2], 'at most', 15);
}

await raceBoxIntersect();
for (const count of [100, ...COUNTS]) compareKinds(count);
growToAMillion();
