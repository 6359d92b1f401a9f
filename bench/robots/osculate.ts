// Meshes are surfaces, as the peer's are, unless the first argument is "solid". "no depth" asks what the peer answers.
import { loadRobot } from '../../dist/robot/index.js';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { answerAll, readArm } from './arms.ts';

const WARM_UP_MILLISECONDS = 1000;

serve(async (row) => {
  const [name, query] = row.split(' ');
  const arm = readArm(name);
  const robot = await loadRobot(arm.urdf, { srdf: arm.srdf, solid: process.argv[2] === 'solid' ? undefined : false });
  const options = { depth: process.argv[2] !== 'no depth' };
  const job = answering(() =>
    answerAll(arm, query, (joints) =>
      query === 'collisions' ? robot.collisions(joints).length : Math.max(robot.clearance(joints, options).distance, 0),
    ),
  );
  // A round is too short for the compiler to settle; the peer's rounds are many times longer.
  for (const start = performance.now(); performance.now() - start < WARM_UP_MILLISECONDS; ) job.run();
  return job;
});
