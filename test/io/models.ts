// Small files made by hand, and measures of what was read from them. The measures share no code with the library.
import assert from 'node:assert';
import { readModel } from '../../build/io/readers/read.js';
import { openSource } from '../../build/io/sources/source.js';
import { isRefusal } from '../support/errors.ts';
import { cross, dot, length, subtract, toWorld } from '../support/vectors.ts';

export const bytesOf = (data) => (typeof data === 'string' ? new TextEncoder().encode(data) : data);

export const read = async (data, format?, resolve?) => readModel(await openSource(bytesOf(data), resolve), { format });

export async function refusal(promise) {
  const error = await promise.then(
    () => null,
    (thrown) => thrown,
  );
  assert(isRefusal(error), `Expected a refusal, but got ${error?.stack ?? 'a result'}.`);
  return `${error.code} ${error.message}`;
}

/** A part's triangles in world space, as lists of three points. */
export function triangles(part) {
  const { vertices, indices } = part.geometry ?? part.shape;
  const corner = (at) => toWorld(part, [...vertices.slice(3 * indices[at], 3 * indices[at] + 3)]);
  return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((k) => corner(3 * i + k)));
}

export const volume = (part) => triangles(part).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
export const normal = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));
export const area = (part) => triangles(part).reduce((sum, triangle) => sum + length(normal(triangle)) / 2, 0);

/** The most that `gap` gives at the corners, the middles of the edges and the centres of a shape's triangles. */
export function straying(shape, gap, pose = {}) {
  const mean = (points) =>
    points[0].map((_, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const samples = triangles({ ...pose, shape }).flatMap(([a, b, c]) =>
    [[a], [a, b], [b, c], [c, a], [a, b, c]].map(mean),
  );
  return samples.reduce((most, point) => Math.max(most, Math.abs(gap(point))), 0);
}

export function boundsOf(parts) {
  const points = parts.flatMap(triangles).flat();
  const extreme = (pick) => [0, 1, 2].map((axis) => points.reduce((m, point) => pick(m, point[axis]), points[0][axis]));
  return [...extreme(Math.min), ...extreme(Math.max)];
}

/** The unit cube, wound outward. */
export const CORNERS = Array.from({ length: 8 }, (_, i) => [i & 1, (i >> 1) & 1, i >> 2]);
export const QUADS = ['0231', '4576', '0154', '2673', '0462', '1375'].map((quad) => [...quad].map(Number));
export const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);

const placed = (min, size) => CORNERS.map((corner) => corner.map((x, axis) => min[axis] + x * size));

export function cubeOBJ(name, min = [0, 0, 0], size = 1, quads = QUADS) {
  const vertices = placed(min, size).map((corner) => `v ${corner.join(' ')}\n`);
  return `o ${name}\n${vertices.join('')}${quads.map((quad) => `f ${quad.map((i) => i - 8).join(' ')}\n`).join('')}`;
}

export function cubeSTL(name, min = [0, 0, 0], size = 1) {
  const corners = placed(min, size);
  const loop = (triangle) => triangle.map((i) => `   vertex ${corners[i].join(' ')}\n`).join('');
  const facets = TRIANGLES.map(
    (triangle) => ` facet normal 0 0 0\n  outer loop\n${loop(triangle)}  endloop\n endfacet\n`,
  );
  return `solid ${name}\n${facets.join('')}endsolid ${name}\n`;
}

export function cubeBinarySTL(header = '') {
  const bytes = Buffer.alloc(84 + 50 * 12);
  bytes.write(header.padEnd(80));
  bytes.writeUInt32LE(12, 80);
  TRIANGLES.forEach((triangle, i) => {
    for (const [k, x] of triangle.flatMap((corner) => CORNERS[corner]).entries())
      bytes.writeFloatLE(x, 96 + 50 * i + 4 * k);
  });
  return bytes;
}

const plyHeader = (encoding) => `ply
format ${encoding} 1.0
comment a cube
element vertex 8
property uchar scan number
property double x
property float y
property short z
element face 6
property list uchar int vertex_indices
property list ushort float texcoord
element edge 1
property int vertex1
end_header
`;

export const cubePLY = () =>
  `${plyHeader('ascii')}${CORNERS.map((corner) => `10 ${corner.join(' ')}\n`).join('')}${QUADS.map((quad) => `4 ${quad.join(' ')} 1 0.5\n`).join('')}7\n`;

export function cubeBinaryPLY(littleEndian, lineEnd = '\n') {
  const number = (Type, value) => {
    const bytes = Buffer.from(Type.of(value).buffer);
    return littleEndian ? bytes : bytes.reverse();
  };
  return Buffer.concat([
    Buffer.from(plyHeader(`binary_${littleEndian ? 'little' : 'big'}_endian`).replaceAll('\n', lineEnd)),
    // The first byte of data is a line feed.
    ...CORNERS.flatMap(([x, y, z]) => [
      Buffer.of(10),
      number(Float64Array, x),
      number(Float32Array, y),
      number(Int16Array, z),
    ]),
    ...QUADS.flatMap((quad) => [
      Buffer.of(4),
      ...quad.map((i) => number(Int32Array, i)),
      number(Uint16Array, 1),
      number(Float32Array, 0.5),
    ]),
    number(Int32Array, 7),
  ]);
}

/** LZF with back-references, found by trying each distance. */
function packLZF(bytes) {
  const packed = [];
  for (let at = 0; at < bytes.length; ) {
    let [length, back] = [0, 0];
    for (let from = Math.max(at - 8192, 0); from < at; from++) {
      let run = 0;
      while (run < 264 && at + run < bytes.length && bytes[from + run] === bytes[at + run]) run++;
      if (run > length) [length, back] = [run, at - from - 1];
    }
    if (length < 3) packed.push(0, bytes[at]);
    else packed.push((Math.min(length - 2, 7) << 5) | (back >> 8), ...(length >= 9 ? [length - 9] : []), back & 255);
    at += length < 3 ? 1 : length;
  }
  return Buffer.from(packed);
}

/** Each point has a label of two numbers before its coordinates. */
export function cloudPCD(encoding, points = CORNERS) {
  const header = `# .PCD v0.7\nVERSION 0.7\nFIELDS label x y z\nSIZE 2 4 4 4\nTYPE U F F F\nCOUNT 2 1 1 1
WIDTH ${points.length}\nHEIGHT 1\nVIEWPOINT 5 0 0 1 0 0 0\nPOINTS ${points.length}\nDATA ${encoding}\n`;
  if (encoding === 'ascii') return Buffer.from(header + points.map((point) => `10 7 ${point.join(' ')}\n`).join(''));
  const rows = points.map((point) => [Uint16Array.of(10, 7), ...point.map((x) => Float32Array.of(x))]);
  const join = (fields) => Buffer.concat(fields.map(({ buffer }) => Buffer.from(buffer)));
  if (encoding === 'binary') return Buffer.concat([Buffer.from(header), join(rows.flat())]);
  const columns = join([0, 1, 2, 3].flatMap((i) => rows.map((row) => row[i])));
  const packed = packLZF(columns);
  return Buffer.concat([Buffer.from(header), join([Uint32Array.of(packed.length, columns.length)]), packed]);
}

const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };

/** A glTF document with one cube. Accessors 0 and 1 are the cube's; each of `arrays` is a further `[type, data]`. */
export function cubeGLTF(changes = {}, arrays = []) {
  const all = [['VEC3', Float32Array.from(CORNERS.flat())], ['SCALAR', Uint16Array.from(TRIANGLES.flat())], ...arrays];
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'cube', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: all.map(([type, data], bufferView) => ({
      bufferView,
      type,
      componentType: COMPONENT_TYPES[data.constructor.name],
      count: data.length / { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 }[type],
    })),
    bufferViews: all.map(([, data], buffer) => ({ buffer, byteLength: data.byteLength })),
    buffers: all.map(([, data]) => ({
      byteLength: data.byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(data.buffer).toString('base64')}`,
    })),
    ...changes,
  };
}
