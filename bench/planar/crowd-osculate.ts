import { circle, convexHull, World } from '../../dist/planar/index.js';
import { serve } from '../harness/race.ts';
import { BODIES, crowd } from './crowd.ts';

serve(() => {
  const { shapes, nextFrames } = crowd();
  const world = new World();
  const bodies = shapes.map((shape) =>
    world.add({ shape: typeof shape === 'number' ? circle({ radius: shape }) : convexHull({ points: shape }) }),
  );
  const pose = { position: [0.5, 0.5], rotation: 0.5 };
  let found = 0;
  const frame = (poses: Float64Array): void => {
    for (let i = 0; i < BODIES; i++) {
      pose.position[0] = poses[3 * i];
      pose.position[1] = poses[3 * i + 1];
      pose.rotation = poses[3 * i + 2];
      world.move(bodies[i], pose);
    }
    found = world.collisions().length;
  };
  return { run: () => nextFrames().forEach(frame), answer: () => found };
});
