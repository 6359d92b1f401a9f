import { bounds, box, closestPoint, distance, mesh, raycast, scaled, timeOfImpact } from 'osculate';
import { expect, test } from 'vitest';
import { torusMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';

const ring = torusMesh(0.7, 0.25, 16, 8);
const original = mesh(ring);

test.each([[[2, 2, 2]], [[1, 0.4, 1.7]], [[-1, 2, 1]], [[30, 0.01, 1]]])(
  'a mesh scaled by %j answers as a scaled copy does',
  (scale) => {
    const random = seeded(3);
    const shared = scaled({ shape: original, scale });
    const copy = mesh({
      ...ring,
      vertices: ring.vertices.map((vertex) => vertex.map((x, axis) => x * scale[axis])),
      solid: true,
    });
    const brick = box({ halfExtents: [0.2, 0.1, 0.3] });
    for (let trial = 0; trial < 60; trial++) {
      const [rotation, position, turn, direction] = [
        random.rotation(),
        random.point(2),
        random.rotation(),
        random.point(1),
      ];
      const [found, expected] = [shared, copy].map((shape) => {
        const [one, other] = [
          { shape, rotation },
          { shape: trial % 2 ? brick : shape, position, rotation: turn },
        ];
        return [
          Math.max(distance(one, other).distance, 0),
          closestPoint(one, position).distance,
          raycast(one, { origin: position, direction })?.distance ?? -1,
          timeOfImpact(one, { ...other, to: { position: direction } })?.time ?? -1,
          ...bounds(one).max,
        ];
      });
      expect(found).toEqual(expected.map((value) => expect.closeTo(value, 6)));
    }
  },
);
