import { convexHull, createPenetration, createSeparation, distance, penetration } from '../../dist/planar/index.js';
import { serve } from '../harness/race.ts';
import { POSES, pairCase, REPEATS } from './pair-cases.ts';

serve((row) => {
  const { query, a, b, poses } = pairCase(row);
  const [shapeA, shapeB] = [a, b].map((points) => convexHull({ points }));
  const firsts = poses.map(([{ position, rotation }]) => ({ shape: shapeA, position, rotation }));
  const seconds = poses.map(([, { position, rotation }]) => ({ shape: shapeB, position, rotation }));
  const apart = { out: createSeparation() };
  const deep = { out: createPenetration() };
  const found = new Float64Array(POSES);
  const pass =
    query === 'distance'
      ? (): void => {
          for (let i = 0; i < POSES; i++) found[i] = distance(firsts[i], seconds[i], apart).distance;
        }
      : (): void => {
          for (let i = 0; i < POSES; i++) found[i] = penetration(firsts[i], seconds[i], deep) ? -deep.out.depth : 0;
        };
  return {
    run: (): void => {
      for (let repeat = 0; repeat < REPEATS; repeat++) pass();
    },
    answer: () => found,
  };
});
