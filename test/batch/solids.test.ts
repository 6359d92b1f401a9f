import { bakeDistanceField, deformableMesh } from 'osculate';
import { createBatch } from 'osculate/batch';
import { describe, expect, test } from 'vitest';
import { cloth } from '../deforming/cloth.ts';
import { at, ball, block, difference, rod, union } from '../solids/parts.ts';
import { hoop, torus } from '../splines/shapes.ts';
import { firstDifference, randomPoses, singly } from './cases.ts';

const sheet = deformableMesh(cloth(8, 0));
sheet.update(cloth(8, 0.6).vertices);
const shapes = [
  difference(block(0.6), rod(0.3, 1)),
  union(ball(0.4), at(block(0.3), [0.4, 0, 0])),
  bakeDistanceField(rod(0.4, 0.5), { resolution: 8 }),
  torus(0.5, 0.2, { solid: true, tolerance: 1e-3 }),
  hoop(0.5, 0.1),
  sheet,
  block(0.3),
];
const pairs = Uint32Array.from(shapes.flatMap((_, a) => shapes.slice(a).flatMap((_, past) => [a, a + past])));
const request = { pairs, poses: randomPoses(pairs.length, { reach: 0.9 }) };

// What a spline has worked out differs from thread to thread, and must not show in its answers.
describe.each([
  ['intersects', request],
  ['distance', request],
  ['penetration', request],
  ['collide', { bodies: [...shapes.keys()], poses: randomPoses(shapes.length, { reach: 1 }) }],
])('%s of CSG, fields, splines and a deformed mesh', (kind, given) => {
  test("equals the single queries bit for bit, on 'cpu' and 'threads'", async () => {
    const expected = singly[kind](shapes, given);
    for (const backend of ['cpu', 'threads']) {
      const batch = await createBatch({ shapes, backend });
      expect(firstDifference(await batch[kind](given), expected), backend).toBeNull();
      await batch.close();
    }
  });
});
