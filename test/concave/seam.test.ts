// What new kinds of shape, contacts and casts build on.

import { expect, it } from 'vitest';
import { LeafPairs } from '../../build/concave/pairs/leaf-pairs.js';
import { compound, halfSpace, mesh, sphere } from '../../build/index.js';
import { createPlaced, readCollider } from '../../build/shapes/collider.js';
import { blobMesh, trianglesOf } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { toTriangle } from './oracles.ts';

const random = seeded(5);

it('lists every pair of leaves within a margin, once', () => {
  const data = blobMesh(12, 9, 0.2);
  const place = { position: [0, 0.1, 0], rotation: random.rotation() };
  const children = [
    { shape: sphere({ radius: 0.3 }), position: [1, 0, 0] },
    { shape: halfSpace({ normal: [0, 1, 0] }), position: [0, -0.8, 0] },
  ];
  const [blob, others] = [{ shape: mesh(data), ...place }, { shape: compound({ children }) }].map((collider) => {
    const placed = createPlaced();
    readCollider(collider, 'collider', placed);
    return placed;
  });
  const expected = trianglesOf(data, place).flatMap((triangle, i) => [
    ...(toTriangle([1, 0, 0], triangle) < 0.4 ? [`${i} 0`] : []),
    ...(triangle.some((corner) => corner[1] < -0.7) ? [`${i} 1`] : []),
  ]);
  for (const swapped of [false, true]) {
    const pairs = Object.assign(new LeafPairs(), { limit: 0.1 });
    const [onBlob, onOthers] = swapped ? [pairs.b, pairs.a] : [pairs.a, pairs.b];
    const listed = [];
    pairs.start(...(swapped ? [others, blob] : [blob, others]));
    while (pairs.next()) listed.push(`${onBlob.leaf} ${onOthers.piece.part}`);
    expect(listed).toEqual(expect.arrayContaining(expected));
    expect(new Set(listed).size).toBe(listed.length);
    expect(listed.length).toBeLessThan(2 * expected.length);
  }
});
