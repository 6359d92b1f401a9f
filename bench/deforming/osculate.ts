import { deformableMesh, raycast, selfIntersections, timeOfImpact } from '../../dist/index.js';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { frames, indices, origins } from './cloth.ts';

serve((row) => {
  const shape = deformableMesh({ vertices: frames[0], indices });
  const drop = (origin: number[]): number => raycast({ shape }, { origin, direction: [0, -1, 0] })?.distance ?? -1;
  if (row.startsWith('refit')) {
    return answering(() =>
      frames.flatMap((frame) => {
        shape.update(frame);
        return row === 'refit' ? [] : origins.map(drop);
      }),
    );
  }
  shape.update(frames[row === 'selfIntersections' ? 55 : 44]);
  const moving = { shape, to: { vertices: frames[45] } };
  return { run: () => (row === 'selfIntersections' ? selfIntersections(shape) : timeOfImpact(moving, moving)) };
});
