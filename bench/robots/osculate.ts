// Meshes are surfaces, as the peer's are, unless the first argument is "solid".
import { loadRobot } from '../../dist/robot/index.js';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { answerAll, readArm } from './arms.ts';

serve(async (row) => {
  const [name, query] = row.split(' ');
  const arm = readArm(name);
  const robot = await loadRobot(arm.urdf, { srdf: arm.srdf, solid: process.argv[2] === 'solid' ? undefined : false });
  const job = answering(() =>
    answerAll(arm, query, (joints) =>
      query === 'collisions' ? robot.collisions(joints).length : Math.max(robot.clearance(joints).distance, 0),
    ),
  );
  // A round is too short for the compiler to settle; the peer's rounds are hundreds of times longer.
  for (let i = 0; i < 10; i++) job.run();
  return job;
});
