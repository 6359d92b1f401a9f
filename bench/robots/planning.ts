// Answers a planner's questions with default options. The first release has no `collidesMany` or `moveCollides`, so it
// answers those rows with `collides` and `firstContact`.
import { serve } from '../harness/race.ts';
import { loadLibrary, loadScenes, type Scene } from './workload.ts';

/** In collision a clearance takes a hundred times as long as the other questions. */
const CLEARANCES_A_SCENE = 20;

const isFirstRelease = process.argv[2] === 'first release';
const library = await loadLibrary(isFirstRelease);
const loaded = new Map<string, Scene[]>();

function prepare({ robot, poses, moves }: Scene, query: string): () => ArrayLike<unknown> {
  const rows = Float64Array.from(poses.flat());
  const few = poses.slice(0, CLEARANCES_A_SCENE);
  if (query === 'clearance') return () => few.map((pose) => robot.clearance(pose));
  if (query === 'collidesMany' && !isFirstRelease) return () => robot.collidesMany(rows);
  if (query === 'moveCollides' && !isFirstRelease) return () => moves.map(([from, to]) => robot.moveCollides(from, to));
  if (query.startsWith('collides')) return () => poses.map((pose) => robot.collides(pose));
  return () => moves.map(([from, to]) => robot.firstContact(from, to) !== null);
}

serve(async (row) => {
  const [name, query] = row.split(' ');
  const scenes = loaded.get(name) ?? (await loadScenes(library, name));
  loaded.set(name, scenes);
  const jobs = scenes.map((scene) => prepare(scene, query));
  let answers: ArrayLike<unknown>[] = [];
  return { run: () => (answers = jobs.map((job) => job())), answer: () => answers.flatMap((list) => Array.from(list)) };
});
