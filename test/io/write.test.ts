import { validateBytes } from 'gltf-validator';
import { box, OsculateError, sphere } from 'osculate';
import { loadScene, writeGLB, writeOBJ, writeSTL } from 'osculate/io';
import { expect, test } from 'vitest';
import { boundsOf, normal, triangles, volume } from './models.ts';
import { near } from './near.ts';

const brick = box({ halfExtents: [1, 2, 3] });
const parts = [
  { name: 'Ziegel ä #1', shape: brick, position: [0.1, 0, 0] },
  { name: '砖', shape: brick, position: [10, 0, 0], rotation: [0, 0, 2, 2] },
];
const writeText = (colliders) => writeSTL(colliders, { ascii: true });

test.each([
  ['GLB', writeGLB, 12],
  ['OBJ', writeOBJ, 12],
  ['text STL', writeText, 12],
  ['binary STL', writeSTL, 4],
])('%s keeps poses and winding, and names where it can', async (format, write, digits) => {
  const { colliders, warnings } = await loadScene(write(parts));
  expect(boundsOf(colliders)).toEqual(near([-0.9, -2, -3, 12, 2, 3], digits));
  expect([colliders.reduce((sum, part) => sum + volume(part), 0)]).toEqual(near([96], digits - 1));
  expect(colliders.map(({ name }) => name)).toEqual(format === 'binary STL' ? ['part'] : parts.map(({ name }) => name));
  expect(warnings).toEqual([]);
});

test("GLB passes Khronos's validator, shares meshes, and is in metres", async () => {
  const bytes = writeGLB([...parts, { shape: sphere({ radius: 1 }) }], { unit: 'mm' });
  expect((await validateBytes(bytes)).issues.messages).toEqual([]);
  const { colliders } = await loadScene(bytes);
  expect(colliders[0].shape).toBe(colliders[1].shape);
  expect(boundsOf([colliders[1]])).toEqual(near([0.008, -0.001, -0.003, 0.012, 0.001, 0.003]));
});

test('binary STL has unit normals that agree with the winding', async () => {
  const bytes = writeSTL([{ shape: box({ halfExtents: [0.5, 0.5, 0.5] }) }]);
  const written = (i) => [0, 4, 8].map((at) => Buffer.from(bytes).readFloatLE(84 + 50 * i + at));
  for (const [i, triangle] of triangles((await loadScene(bytes)).colliders[0]).entries()) {
    expect(written(i)).toEqual(near(normal(triangle)));
  }
});

test.each([writeOBJ, writeText])('a name cannot add statements (%#)', async (write) => {
  const { colliders } = await loadScene(write([{ name: 'a\nv 9 9 9\r\nendsolid \\', shape: brick }]));
  expect(colliders.map(({ name }) => name)).toEqual(['a v 9 9 9 endsolid /']);
});

test.each([
  [undefined],
  [[]],
  [[brick]],
  [[{ shape: brick, position: [0, Number.NaN, 0] }]],
  [[{ shape: brick, rotation: [0, 0, 0, 0] }]],
  [[{ shape: brick, name: 5 }]],
  [[{ shape: box({ halfExtents: [1e50, 1, 1] }) }]],
])('refuses what cannot be written (%#)', (colliders) => {
  expect(() => writeGLB(colliders)).toThrow(OsculateError);
  expect(() => writeSTL(colliders)).toThrow(OsculateError);
});

test.each(['Bolt # 2', 'Bolt # A', '#A', 'a \\# b', 'a \\# 2', 'C#'])('the name %s comes back whole', async (name) => {
  const parts = [{ name, shape: box({ halfExtents: [1, 1, 1] }) }];
  for (const bytes of [writeOBJ(parts), writeSTL(parts, { ascii: true })]) {
    expect((await loadScene(bytes)).colliders[0].name).toBe(name);
  }
});
