// Compares the robots in a data folder with the answers of Pinocchio and Coal that lie beside them.
// Usage: tsx scripts/check-reference-robots.ts FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRobot } from '../dist/robot/index.js';

interface Configuration {
  joints: Record<string, number>;
  colliding: string[][];
  minDistance: number | null;
  distances: (number | null)[];
}

const ALLOWED = 1e-6;
const folder = process.argv[2];
const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

for (const name of ['panda', 'ur5', 'iiwa', 'anymal_c']) {
  const reference = JSON.parse(readFileSync(join(folder, 'reference', `${name}.json`), 'utf8'));
  const srdf = reference.srdf ? join(folder, reference.srdf) : undefined;
  const robot = await loadRobot(join(folder, reference.urdf), { srdf, solid: false });
  const configurations: Configuration[] = reference.configurations;
  let wrong = 0;
  let worst = 0;
  for (const { joints, colliding, minDistance, distances } of configurations) {
    const collides = colliding.length > 0;
    const { distance } = robot.clearance(joints);
    const agrees = same(robot.collisions(joints), colliding) && robot.collides(joints) === collides;
    if (!agrees || distance <= 0 !== collides) wrong++;
    if (minDistance !== null) worst = Math.max(worst, Math.abs(distance - minDistance));
    for (const [i, found] of robot.distances(joints).entries()) {
      const expected = distances[i];
      worst = Math.max(worst, expected === null ? found : Math.abs(found - expected));
    }
  }
  const samePairs = same(robot.pairs, reference.pairs);
  console.log(
    `${name}: ${robot.pairs.length} pairs (${samePairs ? 'the same' : 'DIFFERENT'}), ${wrong} of ${configurations.length} configurations wrong, distances within ${worst.toExponential(1)} m`,
  );
  if (!samePairs || wrong > 0 || !(worst <= ALLOWED)) process.exitCode = 1;
}
