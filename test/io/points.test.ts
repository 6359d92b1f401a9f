import { loadScene } from 'osculate/io';
import { PCDLoader } from 'three/addons/loaders/PCDLoader.js';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { CORNERS, cloudPCD, refusal } from './models.ts';

const random = seeded(5);
const POINTS = Array.from({ length: 200 }, (_, i) => (i % 3 ? random.point(3).map(Math.fround) : [1, 2, 3]));
const SENSED = [
  [0, 0, 1],
  [Number.NaN, Number.NaN, Number.NaN],
  [2, 0, 1],
];

async function cloudOf(data) {
  const { colliders, warnings } = await loadScene(Buffer.from(data));
  expect(colliders.map(({ shape }) => shape.type)).toEqual(['pointCloud']);
  return { points: [...colliders[0].shape.points], warnings };
}

describe.each(['ascii', 'binary', 'binary_compressed'])('%s PCD', (encoding) => {
  test('is a point cloud', async () => {
    expect(await cloudOf(cloudPCD(encoding, POINTS))).toEqual({ points: POINTS.flat(), warnings: [] });
  });

  test('loses the points that the sensor missed, with a warning', async () => {
    const warnings = [expect.stringContaining('1 points are not finite')];
    expect(await cloudOf(cloudPCD(encoding, SENSED))).toEqual({ points: [0, 0, 1, 2, 0, 1], warnings });
  });

  test('is refused wherever it is cut off', async () => {
    const bytes = cloudPCD(encoding);
    for (let end = 0; end < bytes.length - 1; end++)
      await refusal(loadScene(bytes.subarray(0, end), { format: 'pcd' }));
  });

  test('is refused when it counts more points than it holds', async () => {
    for (const count of [9, 2e7, 4e9]) {
      const text = cloudPCD(encoding).toString('latin1').replace('POINTS 8', `POINTS ${count}`);
      expect(await refusal(loadScene(Buffer.from(text, 'latin1')))).toMatch(/cut off|does not unpack|limit/);
    }
  });
});

test('three.js unpacks the compressed sample to the same points', () => {
  const { geometry } = new PCDLoader().parse(Uint8Array.from(cloudPCD('binary_compressed', POINTS)).buffer);
  expect([...geometry.attributes.position.array]).toEqual(POINTS.flat());
});

test('PCD may have an old header, other line endings, and padding after binary data', async () => {
  const old = 'columns z y x\r\nwidth 1\r\nheight 2\r\n\r\ndata ASCII\r\n1 2 3\r\n\r\n4\t5 6';
  expect((await cloudOf(old)).points).toEqual([3, 2, 1, 6, 5, 4]);
  expect((await cloudOf(Buffer.concat([cloudPCD('binary'), Buffer.alloc(999)]))).points).toEqual(CORNERS.flat());
});

test.each(['', 'element face 0\nproperty list uchar int vertex_indices\n'])(
  'a PLY without faces is a point cloud',
  async (faces) => {
    const header = `ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n${faces}end_header\n`;
    expect((await cloudOf(header + SENSED.map((point) => point.join(' ')).join('\n'))).points).toEqual([
      0, 0, 1, 2, 0, 1,
    ]);
  },
);
