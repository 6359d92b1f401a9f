import { compound, halfSpace, heightfield, mesh, rounded, scaled } from 'osculate';
import { createBatch } from 'osculate/batch';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { convexShapes, firstDifference, randomPairs, randomPoses, singly } from './cases.ts';

const convex = convexShapes();
const wedge = {
  vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};
const shapes = [
  convex[2],
  convex[5],
  mesh(wedge),
  scaled({ shape: mesh({ ...wedge, solid: false }), scale: [1, -2, 1] }),
  rounded({
    shape: compound({ children: [{ shape: convex[0] }, { shape: convex[4], position: [1, 0, 0] }] }),
    radius: 0.1,
  }),
  heightfield({ rows: 3, columns: 3, heights: [0, 0.2, 0, 0.1, 0.5, 0, 0, 0.3, 0.1], size: [2, 2] }),
  halfSpace({ normal: [0, 1, 0] }),
];
const FLOOR = shapes.length - 1;

const { pairs, poses } = randomPairs(100, shapes.length, { reach: 1.5 });
const request = { pairs: pairs.map((index, i) => (index === FLOOR && i % 2 ? 0 : index)), poses };

describe.each(['cpu', 'threads'])("'%s' on shapes that are not convex", (backend) => {
  let batch;
  beforeAll(async () => {
    batch = await createBatch({ shapes, backend });
  });
  afterAll(() => batch.close());

  test.each([
    ['intersects', request],
    ['distance', request],
    ['penetration', request],
    ['collide', { bodies: [...shapes.keys()], poses: randomPoses(5 * shapes.length, { reach: 2 }) }],
  ])('%s equals the single queries bit for bit', async (kind, given) => {
    expect(firstDifference(await batch[kind](given), singly[kind](shapes, given))).toBeNull();
  });

  test('passes on their refusals, with the number of the query', async () => {
    const floors = batch.intersects({ pairs: request.pairs.slice().fill(FLOOR, 80, 82), poses });
    await expect(floors).rejects.toMatchObject({ code: 'UNSUPPORTED', message: expect.stringMatching(/query 40/) });
    const support = batch.support({ shapes: [0, 2], poses: randomPoses(2), directions: [1, 0, 0, 1, 0, 0] });
    await expect(support).rejects.toThrow(/query 1: .*mesh/);
  });
});
