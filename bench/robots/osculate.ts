// With default options, unless told "surfaces", which the peer's meshes are, or "no depth", which is all that it answers.
import { loadRobot } from '../../dist/robot/index.js';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { answerAll, readArm } from './arms.ts';

const WARM_UP_MILLISECONDS = 1000;

serve(async (row) => {
  const [name, query] = row.split(' ');
  const arm = readArm(name);
  const robot = await loadRobot(arm.urdf, {
    srdf: arm.srdf,
    solid: process.argv.includes('surfaces') ? false : undefined,
  });
  const options = process.argv.includes('no depth') ? { depth: false } : undefined;
  const job = answering(() =>
    answerAll(arm, query, (joints) =>
      query === 'collisions' ? robot.collisions(joints).length : Math.max(robot.clearance(joints, options).distance, 0),
    ),
  );
  // A round is too short for the compiler to settle; the peer's rounds are many times longer.
  for (const start = performance.now(); performance.now() - start < WARM_UP_MILLISECONDS; ) job.run();
  return job;
});
