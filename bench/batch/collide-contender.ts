// One process of the batch-collide race: node collide-contender.ts NAME
import type { BatchCollisions } from '../../dist/batch/index.js';
import { serve } from '../harness/race.ts';
import { pandaScene } from './panda.ts';
import { openBatch } from './release.ts';

const { shapes, request } = await pandaScene();
const batch = await openBatch(process.argv[2], shapes);

serve((row) => {
  let found: BatchCollisions;
  const run = async (): Promise<void> => {
    found = await batch.collide({ ...request, method: row === 'mpr' ? 'mpr' : undefined });
  };
  return { run, answer: () => found };
});
