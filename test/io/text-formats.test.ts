import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { dot, rotate } from '../support/vectors.ts';
import {
  area,
  boundsOf,
  CORNERS,
  cubeBinaryPLY,
  cubeBinarySTL,
  cubeOBJ,
  cubePLY,
  cubeSTL,
  normal,
  QUADS,
  read,
  refusal,
  triangles,
  volume,
} from './models.ts';

const TEXTS = { obj: cubeOBJ('CUBE'), stl: cubeSTL('CUBE'), ply: cubePLY() };
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const names = (model) => model.parts.map((part) => part.name);

describe.each(Object.entries(TEXTS))('text %s', (format, text) => {
  test('reads a cube, knowing the format from the contents', async () => {
    const { parts, unit, warnings } = await read(text);
    expect([parts.length, triangles(parts[0]).length, unit, warnings]).toEqual([1, 12, null, []]);
    expect(volume(parts[0])).toBeCloseTo(1, 12);
  });

  test.each(
    Object.entries({
      CRLF: text.replaceAll('\n', '\r\n'),
      CR: text.replaceAll('\n', '\r'),
      'a byte order mark': `\ufeff${text}`,
      'UTF-16': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      'upper case': text.toUpperCase(),
      tabs: text.replaceAll(' ', '\t \t'),
      'blank lines and indents': `\n${text.replaceAll('\n', ' \n\n  ')}`,
      comments: text.replaceAll('\n', '\n# größe, 1,5\n'),
      'no last line break': text.trimEnd(),
      'a DOS end mark': `${text}\x1a`,
    }),
  )('reads the same with %s', async (_, variant) => {
    expect(await read(variant)).toEqual(await read(text));
  });

  test.each([
    ['0,5', /INVALID_FILE .*line \d+: .*"0,5".*decimal comma/],
    ['NaN', /line \d+: expected a finite number, but got "NaN"/],
    ['1.#QNAN', /line \d+: expected/],
    ['1e999', /line \d+: .*finite/],
    ['1.2.3', /line \d+: /],
    ['0x10', /line \d+: /],
    ['1e', /line \d+: /],
  ])('refuses the coordinate %s', async (word, message) => {
    expect(await refusal(read(text.replace(/ 1 1 1\n/, ` 1 1 ${word}\n`), format))).toMatch(message);
  });
});

test('numbers are rounded as JavaScript rounds them', async () => {
  const spelt = fc
    .tuple(fc.double({ min: -1e30, max: 1e30, noNaN: true }), fc.integer({ min: 0, max: 20 }))
    .chain(([x, digits]) => fc.constantFrom(String(x), x.toExponential(digits).toUpperCase(), x.toFixed(digits)));
  const words = [
    ...fc.sample(spelt, { seed: 1, numRuns: 2994 }),
    '+.5',
    '5.',
    '-0',
    '1e+005',
    '007',
    '9007199254740993',
  ];
  const lines = Array.from({ length: 1000 }, (_, i) => `v ${words.slice(3 * i, 3 * i + 3).join(' ')}\nf -1 -1 -1\n`);
  expect([...(await read(lines.join(''))).parts[0].geometry.vertices]).toEqual(words.map(Number));
});

test.each([
  ['text STL', Buffer.from(cubeSTL('').trimEnd()), 'stl'],
  ['binary STL', cubeBinarySTL('solid cube'), 'stl'],
  ['text PLY', Buffer.from(cubePLY().trimEnd()), 'ply'],
  ['binary PLY', cubeBinaryPLY(true), 'ply'],
])('%s is refused wherever it is cut off', async (_, bytes, format) => {
  for (let end = 0; end < bytes.length; end++) await refusal(read(bytes.subarray(0, end), format));
});

describe('STL', () => {
  test.each(['', 'solid cube', 'solid cube\nfacet normal'])('reads binary with the header %j', async (header) => {
    expect(volume((await read(cubeBinarySTL(header))).parts[0])).toBeCloseTo(1, 12);
    const padded = Buffer.concat([cubeBinarySTL(header), Buffer.alloc(100)]);
    expect(triangles((await read(padded, 'stl')).parts[0])).toHaveLength(12);
  });

  test.each([4e9, 13, 11, 0])('refuses the wrong count %d', async (count) => {
    const bytes = cubeBinarySTL();
    bytes.writeUInt32LE(count, 80);
    expect(await refusal(read(bytes, 'stl'))).toContain(`byte 80: the header counts ${count} triangles`);
  });

  test('refuses a NaN corner, but not a NaN normal', async () => {
    const bytes = cubeBinarySTL();
    bytes.writeFloatLE(Number.NaN, 84);
    await read(bytes);
    await read(cubeSTL('a').replace('normal 0 0 0', 'normal nan -1.#IND00 -nan(ind)'));
    bytes.writeFloatLE(Number.NaN, 146);
    expect(await refusal(read(bytes))).toMatch(/byte 146: triangle 1 .*NaN/);
  });

  test('gives a part for each solid, and keeps names as written', async () => {
    const model = await read(`${cubeSTL('Gehäuse #2')}solid void\nendsolid\n${cubeSTL('轴')}${cubeSTL('轴')}`);
    expect(names(model)).toEqual(['Gehäuse #2', '轴', '轴']);
    expect(model.warnings).toEqual([expect.stringContaining('"void" has no triangles')]);
    expect(names(await read(Buffer.from(cubeSTL('Gehäuse'), 'latin1')))).toEqual(['Gehäuse']);
  });
});

describe('OBJ', () => {
  test('takes every form of corner, continued lines, colours and faces before their vertices', async () => {
    const text = `f 1 2/1 \\\r\n 3//1 # first\n${TRIANGLE.replace('0 0 0', '0 0 0 1 0.5 0')}vt 0 0\nvn 0 0 1\nf 1/1/1 -2/-1/-1 -1\n`;
    expect([...(await read(text)).parts[0].geometry.indices]).toEqual([0, 1, 2, 0, 1, 2]);
  });

  test.each([
    ['f 1 2 4', /line 4: vertex index 4 is out of range: there are 3/],
    ['f 1 2 0', /line 4: vertex index 0/],
    ['f 1 2 -4', /line 4: vertex index -4/],
    ['f 1 2 4294967299', /line 4: vertex index 4294967299/],
    ['f 1 2 2.5', /line 4: expected a vertex index/],
    ['f 1 2', /line 4: .*cut off/],
    ['f 1/1 2/2 3/', /line 4: .*cut off/],
    ['v 1 2\nf 1 2 3', /line 4: .*line ends/],
    ['v1 2 3\nf 1 2 3', /line 4: expected an OBJ statement/],
    ['l 1 2', /no triangles/],
  ])('refuses %j', async (tail, message) => {
    expect(await refusal(read(TRIANGLE + tail))).toMatch(message);
  });

  test('warns of what it leaves out', async () => {
    expect((await read(`${TRIANGLE}f 1 2 3\nl 1 2\nl 2 3\n`)).warnings).toEqual([expect.stringMatching(/line 5: "l"/)]);
    expect((await read(`${cubeOBJ('a')}o b\n${TRIANGLE}`)).warnings).toEqual([expect.stringMatching(/cut off/)]);
  });

  test('keeps repeated names apart, and only the vertices that each part uses', async () => {
    const text = `v 9 9 9\n${cubeOBJ('bolt')}${cubeOBJ('bolt', [2, 0, 0])}`;
    for (const variant of [text, text.replaceAll('o ', 'g ')]) {
      const { parts } = await read(variant);
      expect(parts.map((part) => [part.name, part.geometry.vertices.length])).toEqual(Array(2).fill(['bolt', 24]));
      expect(boundsOf([parts[1]])).toEqual([2, 0, 0, 3, 1, 1]);
    }
  });

  test('tells groups that are parts from groups that are patches', async () => {
    const patches = cubeOBJ('cube').replace(/^f/gm, (_, at) => `g side${at}\nf`);
    expect(names(await read(patches))).toEqual(['cube']);
    expect(names(await read(patches.replace('o cube', '')))).toHaveLength(6);
    expect(names(await read(patches.replace('o cube', '').replace(/side\d+/g, 'resumed')))).toEqual(['resumed']);
    expect(names(await read(`o all\n${(cubeOBJ('a') + cubeOBJ('b')).replaceAll('o ', 'g ')}`))).toEqual(['a', 'b']);
  });

  test('covers concave polygons exactly, in any plane and from any first corner', async () => {
    const random = seeded(3);
    const comb = '00 10 20 30 50 53 43 41 31 33 23 23 21 11 13 03 02'.split(' ').map(([x, y]) => [+x, +y, 0]);
    for (let run = 0; run < 200; run++) {
      const rotation = run < 34 ? [run % 2, 0, 0, 1 - (run % 2)] : random.rotation();
      const ring = comb.map((_, i) => rotate(rotation, comb[(i + run) % comb.length]));
      const text = `${ring.map((point) => `v ${point.join(' ')}\n`).join('')}f ${ring.map((_, i) => i + 1).join(' ')}`;
      const [part] = (await read(text)).parts;
      expect(area(part)).toBeCloseTo(11, 9);
      // Corners on straight edges are kept, or the faces beside them would be left with cracks.
      expect(part.geometry.vertices).toHaveLength(3 * comb.length);
      expect(triangles(part)).toHaveLength(comb.length - 2);
      for (const triangle of triangles(part)) {
        expect(dot(normal(triangle), rotate(rotation, [0, 0, 1]))).toBeGreaterThan(-1e-9);
      }
    }
  });

  test('refuses a polygon past the limit', async () => {
    expect(await refusal(read(`${TRIANGLE}f${' 1 2 3'.repeat(7000)}`))).toMatch(/LIMIT_EXCEEDED .*corners/);
  });
});

describe('PLY', () => {
  test.each([
    [true, '\n'],
    [false, '\n'],
    [true, '\r\n'],
    [false, '\r'],
  ])('reads binary (little-endian: %s, lines end in %j)', async (littleEndian, lineEnd) => {
    expect(await read(cubeBinaryPLY(littleEndian, lineEnd))).toEqual(await read(cubePLY()));
  });

  const xyz = 'element vertex 8\nproperty float32 x\nproperty float32 y\nproperty float32 z';
  const rows = (lists) => lists.map((list) => `${list.join(' ')}\n`).join('');

  test('reads faces before vertices, and strips', async () => {
    const faces = `ply\nformat ascii 1.0\nelement face 6\nproperty list uint8 int32 vertex_index\n${xyz}\nend_header\n`;
    expect(await read(faces + rows(QUADS.map((quad) => [4, ...quad])) + rows(CORNERS))).toEqual(await read(cubePLY()));
    const strips = `ply\nformat ascii 1.0\n${xyz}\nelement tristrips 1\nproperty list int int vertex_indices\nend_header\n`;
    const list = QUADS.flatMap(([a, b, c, d]) => [a, b, d, c, -1]);
    expect(volume((await read(strips + rows([...CORNERS, [30, ...list]]))).parts[0])).toBeCloseTo(1, 12);
  });

  test('warns of values that the header leaves out', async () => {
    const model = await read(cubePLY().replaceAll(' 0.5\n', ' 0.5 9 9\n'));
    expect([volume(model.parts[0]), model.warnings]).toEqual([expect.closeTo(1), [expect.stringMatching(/line 23/)]]);
  });

  test.each([
    ['vertex 8', 'vertex 4000000000', /line 4: 4000000000 of "vertex" are more than the file can hold/],
    ['vertex 8', 'vertex 9', /line \d+: /],
    ['vertex 8', 'vertex 7', /line \d+: /],
    ['face 6', 'face 5', /more data than the header counts/],
    ['4 0 2 3 1', '4 0 2 3 8', /line 23: vertex index 8 is out of range/],
    ['double x', 'double u', /no property "x"/],
    ['double x', 'quad x', /line 6: expected a type/],
    ['ascii 1.0', 'ascii 2.0', /UNSUPPORTED_FORMAT .*version 2/],
  ])('refuses %s changed to %s', async (from, to, message) => {
    expect(await refusal(read(cubePLY().replace(from, to)))).toMatch(message);
  });
});

test.each([
  ['ISO-10303-21;\nHEADER;', /line 2: .*cut off/],
  [`${'x'.padEnd(72)}S      1\n`, /IGES .*Export it as GLB/],
  ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
  ['<!DOCTYPE html>', /web page/],
  ['hello', /UNSUPPORTED_FORMAT .*unknown/],
  ['', /empty/],
])('says what to do with %j', async (text, message) => {
  expect(await refusal(read(text))).toMatch(message);
});

describe('habits of exporters', () => {
  test('a comment after a name is no part of it', async () => {
    const model = await read(`o lid # the top\n${TRIANGLE}f 1 2 3\no Material #25\n${TRIANGLE}f 4 5 6\n`);
    expect(names(model)).toEqual(['lid', 'Material #25']);
  });

  test('an unknown OBJ statement is skipped with a warning, unless it may be a damaged vertex', async () => {
    const { warnings } = await read(`units mm\n${TRIANGLE}f 1 2 3\n`);
    expect(warnings).toEqual([expect.stringMatching(/line 1: "units" is not an OBJ statement/)]);
    await expect(read(`${TRIANGLE}vx 1 2 3\nf 1 2 3\n`)).rejects.toThrow(/line 4/);
  });

  test('text STL may end in a zero byte, and a PLY header may be signed', async () => {
    for (const text of [`${cubeSTL('a')}\0`, cubePLY().replace('element', 'Created by Blender3D 249\nelement')]) {
      expect(triangles((await read(text)).parts[0])).toHaveLength(12);
    }
  });

  test('a binary STL with a wild count is refused for its count', async () => {
    const bytes = new Uint8Array(cubeBinarySTL()).fill(255, 80, 84);
    await expect(read(bytes, 'stl')).rejects.toThrow(/counts 4294967295 triangles/);
  });
});

describe('OBJ as other programs write it', () => {
  const plain = `${TRIANGLE}f 1 2 3\n`;

  test.each([
    ['a continued normal', `vn 0 0 \\\r\n 1\n${plain}`],
    ['a continued comment', `# made \\\nby \\\nhand\n${plain}`],
    ['a comment that ends in a folder', `# C:\\parts\\\n${plain}`],
    ['a library that ends in a folder', `mtllib C:\\parts\\\r\n${plain}`],
    ['NaN in colours and normals', `vn nan nan nan\n${plain.replace('0 0 0', '0 0 0 nan -1.#IND00 -nan(ind)')}`],
    ['skin weights, creases and cameras', `vw 0 0 1.0\nt crease 2/1/0 1 2 4.7\nc -2 -1 -1\nKd 1 1 1\n${plain}`],
    ['a slash after every corner', `${TRIANGLE}f 1/1/ 2/2/ 3/3/`],
  ])('%s changes nothing', async (_, text) => {
    expect((await read(text, 'obj')).parts).toEqual((await read(plain)).parts);
  });

  test('a name may be continued', async () => {
    expect(names(await read(`g left \\\nwheel\n${plain}`))).toEqual(['left wheel']);
  });

  test('Windows-1252 has its own marks where Latin-1 has none', async () => {
    expect(names(await read(Buffer.from(`o \x80 \x96 caf\xe9\n${plain}`, 'latin1')))).toEqual(['€ – café']);
  });
});
