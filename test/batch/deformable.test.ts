import { deformableMesh } from 'osculate';
import { createBatch } from 'osculate/batch';
import { expect, test } from 'vitest';
import { convexShapes, randomPoses, singly } from './cases.ts';

const SIDE = 8;
const cloth = (phase) =>
  Array.from({ length: SIDE * SIDE }, (_, i) => [(i % SIDE) / 4, Math.sin(i + phase) / 8, Math.floor(i / SIDE) / 4]);
const indices = Array.from({ length: SIDE * (SIDE - 1) }, (_, i) =>
  i % SIDE === SIDE - 1 ? [] : [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1],
).flat();

test.each(['cpu', 'threads'])("'%s' sees each update of a deformableMesh", async (backend) => {
  const shapes = [deformableMesh({ vertices: cloth(0), indices }), convexShapes()[0]];
  const request = { pairs: Uint32Array.from({ length: 400 }, (_, i) => i % 2), poses: randomPoses(400) };
  const batch = await createBatch({ shapes, backend });
  for (const phase of [1, 2]) {
    shapes[0].update(cloth(phase));
    const [found, expected] = [await batch.distance(request), singly.distance(shapes, request)];
    // A worker builds a tree where this thread refits one, and of triangles that tie each may take another.
    for (const [i, distance] of expected.distance.entries()) {
      expect(Math.abs(found.distance[i] - distance)).toBeLessThanOrEqual(found.error[i] + expected.error[i] + 1e-14);
    }
  }
  await batch.close();
});
