import { circle, convexHull, World } from '../../dist/planar/index.js';
import { serve } from '../harness/race.ts';
import { crowd } from './crowd.ts';

serve(() => {
  const { shapes, nextFrames } = crowd();
  const world = new World();
  const bodies = shapes.map((shape) =>
    world.add({ shape: typeof shape === 'number' ? circle({ radius: shape }) : convexHull({ points: shape }) }),
  );
  let found = 0;
  const frame = (poses: Float64Array): void => {
    world.moveMany(bodies, poses);
    found = world.collisions().length;
  };
  return { run: () => nextFrames().forEach(frame), answer: () => found };
});
