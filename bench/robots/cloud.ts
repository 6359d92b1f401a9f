// The Panda's poses among a scene's boxes and cylinders, or among a cloud that was sampled from them.
import { serve } from '../harness/race.ts';
import { seeded } from '../harness/random.ts';
import {
  loadAmong,
  loadLibrary,
  loadScene,
  obstaclesOf,
  readProblems,
  type Scene,
  sampleSurfaces,
} from './workload.ts';

const POINTS = 100_000;
/** Two scenes of each kind. */
const STRIDE = 50;
const REPEATS = 5;

const radius = Number(process.argv[2]);
const library = await loadLibrary(false);
const scenes: Scene[] = [];
for (const [i, problem] of readProblems().entries()) {
  const scene = i % STRIDE === 0 ? await loadScene(library, 'panda', problem, i) : null;
  if (scene && radius >= 0) {
    const points = sampleSurfaces(library, await obstaclesOf(library, problem), POINTS, seeded(i));
    scene.robot = await loadAmong(library, 'panda', [{ shape: library.core.pointCloud({ points, radius }) }]);
  }
  if (scene) scenes.push(scene);
}

/** Every link against the obstacles, by the library's own queries. */
function collidesPlainly({ robot }: Scene, pose: number[]): boolean {
  return (
    robot.collides(pose, { only: 'self' }) ||
    robot.colliders(pose).some((link) => robot.obstacles?.overlapping(link).length)
  );
}

serve(() => ({
  run(): void {
    for (const { robot, poses } of scenes)
      for (let i = 0; i < REPEATS; i++) for (const pose of poses) robot.collides(pose);
  },
  answer() {
    const answers = scenes.flatMap((scene) =>
      scene.poses.map((pose) => [scene.robot.collides(pose), collidesPlainly(scene, pose)]),
    );
    const [hits, wrong] = [answers.filter(([hit]) => hit), answers.filter(([hit, expected]) => hit !== expected)];
    return { poses: answers.length, asked: REPEATS * answers.length, hits: hits.length, wrong: wrong.length };
  },
}));
