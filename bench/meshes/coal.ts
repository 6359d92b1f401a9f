// Native Coal, with the kind of bounding volume that is the first argument. Each row has a process of its own.
import { serve } from '../harness/race.ts';
import { startProgram } from '../pairs/libraries/coal.ts';
import { hillyBall, posesFor } from './scene.ts';

const [volume] = process.argv.slice(2);

serve(async (row) => {
  // Coal measures no distance with plain OBBs, and with plain RSSs its booleans take minutes.
  if (volume === (row === 'boolean' ? 'RSS' : 'OBB')) return null;
  const ask = startProgram('../meshes/coal.cpp', [volume]);
  const { vertices, indices } = hillyBall(100, 50);
  const poses = posesFor(row, { vertices, indices });
  await ask('mesh', vertices.length / 3, indices.length / 3, vertices.join(' '), indices.join(' '));
  await ask('poses', poses.length, poses.flatMap(({ position, rotation }) => [...position, ...rotation]).join(' '));
  let answers: number[] = [];
  return { run: async () => (answers = await ask('run', row)), answer: () => answers };
});
