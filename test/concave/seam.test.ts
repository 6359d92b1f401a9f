// What new kinds of shape, contacts and casts build on.
import { box, compound, distance, halfSpace, mesh, sphere } from 'osculate';
import { expect, it } from 'vitest';
import { assemble } from '../../dist/concave/assembly.js';
import { Body } from '../../dist/concave/bodies/body.js';
import { ConcaveShape } from '../../dist/concave/engine.js';
import { LeafPairs } from '../../dist/concave/pairs/leaf-pairs.js';
import { setAlignedBox } from '../../dist/concave/walk/box.js';
import { singleBox } from '../../dist/concave/walk/hierarchy.js';
import { createPlaced, readCollider } from '../../dist/shapes/collider.js';
import { blobMesh, boxMesh, trianglesOf } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { scale } from '../support/vectors.ts';
import { toTriangle } from './oracles.ts';

const random = seeded(5);
const IMPLICIT = 3;

/** A unit ball that is known only by its signed distances. */
class ImplicitBall extends Body {
  hierarchy = singleBox((out) => setAlignedBox([-1, -1, -1, 1, 1, 1], 0, out));
  anchors = Float64Array.of(1, 0, 0);

  probe(point, _limit, out) {
    if (!out.normal.copy(point).normalize()) out.normal.set(1, 0, 0);
    out.pointA.copy(out.normal);
    Object.assign(out, { distance: point.length() - 1, error: 0, triangleA: -1 });
    return true;
  }
}

it('measures a body that has only signed distances, within its error', () => {
  const implicit = {
    shape: new (class extends ConcaveShape {})(assemble(new ImplicitBall(IMPLICIT, true, Math.sqrt(3), Math.sqrt(3)))),
  };
  for (const shape of [box({ halfExtents: [0.5, 0.3, 0.4] }), mesh(boxMesh([0.5, 0.3, 0.4]))]) {
    for (const reach of [1.1, 1.3, 2, 3]) {
      const other = { shape, position: scale(random.direction(), reach), rotation: random.rotation() };
      const expected = distance({ shape: sphere({ radius: 1 }) }, other).distance;
      const found = distance(implicit, other, { tolerance: 1e-3 });
      expect(Math.abs(found.distance - expected)).toBeLessThanOrEqual(Math.min(found.error + 1e-12, 0.02));
    }
  }
});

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
