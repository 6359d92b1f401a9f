import * as o from 'osculate';
import { seeded } from '../support/random.ts';

/** One of each way in which shapes are stored. */
export function sampleShapes() {
  const random = seeded(1);
  const ball = o.convexHull({ points: Array.from({ length: 30 }, () => random.direction()) });
  const prism = o.convexHull({
    points: Array.from({ length: 128 }, (_, i) => [
      Math.cos((i >> 1) / 10.186),
      i & 1,
      Math.sin((i >> 1) / 10.186),
    ]).flat(),
  });
  const { vertices, indices } = o.toMesh(o.cone({ halfHeight: 1, radius: 1 }), { tolerance: 0.1 });
  const tent = o.mesh({ vertices, indices });
  const terrain = o.heightfield({
    rows: 4,
    columns: 5,
    heights: Array.from({ length: 20 }, random.next),
    size: [3, 2],
  });
  const pill = { shape: o.capsule({ from: [0, 0, 0], to: [1, 1, 0], radius: 0.2 }), rotation: [0, 1, 0, 1] };
  const children = [
    { shape: tent, position: [2, 0, 0] },
    { shape: tent, position: [-2, 0, 0], rotation: [1, 0, 0, 1] },
    { shape: o.rounded({ shape: ball, radius: 0.1 }), position: [0, 3, 0] },
  ];
  return {
    ball,
    prism,
    tent,
    sheet: o.mesh({ vertices, indices: indices.slice(0, 12), solid: false }),
    terrain,
    ground: o.halfSpace({ normal: [0, 2, 1] }),
    sum: o.minkowskiSum({ a: pill, b: { shape: o.ellipsoid({ radii: [0.2, 0.3, 0.4] }) } }),
    group: o.scaled({ shape: o.compound({ children }), scale: [1, -0.5, 1] }),
  };
}
