// Each body is updated once a frame, and each pair tested once, where `checkAll` would test it from both sides.
import { type Body, System } from 'check2d';
import { serve } from '../harness/race.ts';
import { BODIES, crowd } from './crowd.ts';

serve((row) => {
  const { shapes, start, nextFrames } = crowd();
  const system = new System();
  const options = (index: number): { padding: number; userData: { index: number } } => ({
    padding: Number(row),
    userData: { index },
  });
  const bodies: Body[] = shapes.map((shape, i) => {
    const at = { x: start[3 * i], y: start[3 * i + 1] };
    if (typeof shape === 'number') return system.createCircle(at, shape, options(i));
    return system.createPolygon(
      at,
      shape.map(([x, y]) => ({ x, y })),
      options(i),
    );
  });
  let found = 0;
  const frame = (poses: Float64Array): void => {
    for (let i = 0; i < BODIES; i++) {
      bodies[i].setPosition(poses[3 * i], poses[3 * i + 1], false);
      if (typeof shapes[i] !== 'number') bodies[i].setAngle(poses[3 * i + 2], false);
      bodies[i].updateBody();
    }
    found = 0;
    for (let i = 0; i < BODIES; i++) {
      for (const other of system.search(bodies[i])) {
        if (other.userData.index > i && system.checkCollision(bodies[i], other)) found++;
      }
    }
  };
  return { run: () => nextFrames().forEach(frame), answer: () => found };
});
