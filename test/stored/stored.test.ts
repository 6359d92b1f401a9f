// What a release stored must open, whole, in every later one. Add a folder of fixtures for each new format version or shape,
// and never rewrite an old one. Each collider's `data.probe` is its shape's distance from PROBE when it was stored.
import { readdirSync, readFileSync } from 'node:fs';
import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { loadScene } from 'osculate/io';
import { describe, expect, test } from 'vitest';

const PROBE = [0.3, 3, 0.2];
const folder = new URL('fixtures/', import.meta.url);
const plain = (value) => JSON.parse(JSON.stringify(value));

function expectShape(library, shape, stored, probe) {
  expect(plain(shape)).toMatchObject(stored);
  const found = library.closestPoint({ shape }, PROBE.slice(0, shape.dimensions));
  expect(Math.abs(found.distance - probe), stored.type).toBeLessThanOrEqual(found.error + 1e-5);
}

describe.each(readdirSync(folder))('%s', (version) => {
  const read = (file) => readFileSync(new URL(`${version}/${file}`, folder));
  const shapeOf = ({ shapes }, { shape }) => (typeof shape === 'string' ? shapes[shape] : shape);

  const scenes = readdirSync(new URL(version, folder)).filter((file) => file.startsWith('scene-'));

  test.each(scenes)('%s opens as a world', (file) => {
    const library = file === 'scene-2d.json' ? planar : spatial;
    const scene = JSON.parse(read(file));
    const { bodies } = library.World.fromJSON(scene);
    expect(bodies).toHaveLength(scene.colliders.length);
    scene.colliders.forEach((collider, i) => {
      const { shape: _, ...traits } = collider;
      for (const [key, value] of Object.entries(traits)) expect(bodies[i][key], key).toEqual(value);
      expectShape(library, bodies[i].shape, shapeOf(scene, collider), collider.data.probe);
    });
  });

  test('scene-3d.json opens as a file', async () => {
    const { colliders, unit } = await loadScene(read('scene-3d.json'));
    const names = JSON.parse(read('scene-3d.json')).colliders.map(({ name }) => name);
    expect([unit, colliders.map(({ name }) => name)]).toEqual(['m', names]);
  });

  test('every serialized shape opens', () => {
    const scene = JSON.parse(read('scene-3d.json'));
    for (const collider of scene.colliders) {
      expectShape(
        spatial,
        spatial.deserialize(read(`${collider.name}.bin`)),
        shapeOf(scene, collider),
        collider.data.probe,
      );
    }
  });

  test('the same scene under a newer version is refused by name', () => {
    const newer = { ...JSON.parse(read('scene-3d.json')), version: 999 };
    expect(() => spatial.World.fromJSON(newer)).toThrow(
      expect.objectContaining({ code: 'UNSUPPORTED_FORMAT', message: expect.stringContaining('999') }),
    );
  });
});

// The first release stored these without a repair. Each is a cube of side 2; the last has another, 1.25 along x.
test.each([
  ['flipped', -0.5],
  ['two-sided', -0.5],
  ['t-junction', -0.5],
  ['overlapping', -0.9],
])('a stored %s mesh has the inside that its triangles enclose', (name, expected) => {
  const shape = spatial.deserialize(readFileSync(new URL(`version-1-damaged/${name}.bin`, folder)));
  expect(spatial.closestPoint({ shape }, [0.5, 0.1, 0]).distance).toBeCloseTo(expected, 9);
});
