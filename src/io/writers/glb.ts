import type { Geometry, Part } from '../model/model.ts';
import { Glb } from '../readers/gltf/container.ts';
import { joinBytes, toFloat32 } from './encode.ts';

const [UINT32, FLOAT32] = [5125, 5126];
const [VERTEX_BUFFER, INDEX_BUFFER] = [34962, 34963];

/** A node for each part, and one mesh for each distinct geometry. `metres` is the length of the parts' unit. */
export function encodeGLB(parts: Part[], metres = 1): Uint8Array {
  const geometries = [...new Set(parts.map((part) => part.geometry))];
  const meshNumbers = new Map(geometries.map((geometry, i) => [geometry, i]));
  const arrays = geometries.flatMap((geometry) => arraysOf(geometry, metres));
  let byteLength = 0;
  const bufferViews = arrays.map(({ data, target }) => {
    byteLength += data.byteLength;
    return { buffer: 0, byteOffset: byteLength - data.byteLength, byteLength: data.byteLength, target };
  });
  const json = JSON.stringify({
    asset: { version: '2.0', generator: 'Osculate' },
    scene: 0,
    scenes: [{ nodes: parts.map((_, i) => i) }],
    nodes: parts.map(({ name, geometry, position, rotation }) => ({
      name,
      mesh: meshNumbers.get(geometry),
      translation: position.map((coordinate) => coordinate * metres),
      rotation,
    })),
    meshes: geometries.map((_, i) => ({ primitives: [{ attributes: { POSITION: 2 * i }, indices: 2 * i + 1 }] })),
    accessors: arrays.map(({ accessor }, bufferView) => ({ bufferView, ...accessor })),
    bufferViews,
    buffers: [{ byteLength }],
  });
  const text = new TextEncoder().encode(json);
  const padding = ' '.repeat(-text.length & 3);
  const textLength = text.length + padding.length;
  const total = Glb.Header + 2 * Glb.ChunkHeader + textLength + byteLength;
  return joinBytes([
    bytesOf(Uint32Array.of(Glb.Magic, 2, total, textLength, Glb.JsonChunk)),
    text,
    padding,
    bytesOf(Uint32Array.of(byteLength, Glb.BinaryChunk)),
    ...arrays.map(({ data }) => bytesOf(data)),
  ]);
}

function arraysOf(geometry: Geometry, metres: number): { data: ArrayBufferView; target: number; accessor: object }[] {
  const { indices } = geometry;
  const vertices = toFloat32(
    geometry.vertices.map((coordinate) => coordinate * metres),
    'GLB',
  );
  const [min, max] = [[...vertices.subarray(0, 3)], [...vertices.subarray(0, 3)]];
  vertices.forEach((coordinate, i) => {
    min[i % 3] = Math.min(min[i % 3], coordinate);
    max[i % 3] = Math.max(max[i % 3], coordinate);
  });
  const count = vertices.length / 3;
  return [
    { data: vertices, target: VERTEX_BUFFER, accessor: { type: 'VEC3', componentType: FLOAT32, count, min, max } },
    { data: indices, target: INDEX_BUFFER, accessor: { type: 'SCALAR', componentType: UINT32, count: indices.length } },
  ];
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
