import { bounds, createRayHit, createSeparation, distance, intersects, mesh, raycast } from '../../dist/index.js';
import { type Job, serve } from '../harness/race.ts';
import { CLEARANCE, nearPairs, once, readParts } from './assembly.ts';
import { answering } from './job.ts';
import { COUNTS, type Geometry, hillyBall, posesFor, rays } from './scene.ts';

async function clash(): Promise<Job> {
  const parts = await readParts();
  return answering(() => {
    const shapeOf = once((geometry: Geometry) => mesh(geometry));
    const colliders = parts.map(({ geometry, position, rotation }) => ({
      shape: shapeOf(geometry),
      position,
      rotation,
    }));
    return nearPairs(colliders.map((collider) => bounds(collider))).map(([i, j]) => {
      const found = distance(colliders[i], colliders[j], { maxDistance: CLEARANCE });
      return { a: parts[i].name, b: parts[j].name, distance: found.distance, error: found.error };
    });
  });
}

serve((row) => {
  if (row === 'clash') return clash();
  const geometry = hillyBall(100, 50);
  const fixed = { shape: mesh(geometry) };
  if (row === 'build') return { run: () => mesh(geometry) };
  if (row === 'build and first ray') return { run: () => raycast({ shape: mesh(geometry) }, rays(1)[0]) };
  if (row.endsWith('rays')) {
    const [list, options] = [rays(COUNTS.rays, row !== 'rays'), { out: createRayHit() }];
    return answering(() => list.map((ray) => raycast(fixed, ray, options)?.distance ?? -1));
  }
  const moved = posesFor(row, geometry).map((pose) => ({ shape: fixed.shape, ...pose }));
  if (row === 'boolean') return answering(() => moved.map((other) => Number(intersects(fixed, other))));
  const options = { out: createSeparation() };
  return answering(() => moved.map((other) => distance(fixed, other, options).distance));
});
