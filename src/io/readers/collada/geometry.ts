// One COLLADA <mesh> as triangles.
import { CUT_OFF } from '../../model/faults.ts';
import { type Geometry, VertexPool } from '../../model/model.ts';
import { Polygons } from '../../model/polygons.ts';
import type { XMLElement } from '../xml.ts';
import { findInput, follow, indexById, readList, readWhole, strideOf } from './lists.ts';

const SURFACES = new Set(['triangles', 'polylist', 'polygons', 'trifans', 'tristrips']);

/** Null for a mesh of lines or points alone. `deform` moves the positions. */
export function readGeometry(mesh: XMLElement, deform = (positions: Float64Array) => positions): Geometry | null {
  const primitives = mesh.children.filter(({ tag }) => SURFACES.has(tag));
  if (primitives.length === 0) return null;
  const positions = follow(findInput(mesh.needChild('vertices'), 'POSITION'), 'source', indexById(mesh.all('source')));
  const vertices = deform(readPositions(positions));
  const polygons = new Polygons();
  const addFace = (corners: ArrayLike<number>): void => {
    if (corners.length < 3) return;
    for (let i = 0; i < corners.length; i++) polygons.corners.push(corners[i]);
    polygons.close();
  };
  for (const primitive of primitives) {
    if (primitive.child('ph')) primitive.refuse('polygons with holes (<ph>) are not read. Export triangles.');
    for (const corners of readCorners(primitive, vertices.length / 3)) splitFaces(primitive, corners, addFace);
  }
  return polygons.count > 0 ? new VertexPool(vertices).extract(polygons.triangulate(vertices)) : null;
}

function readPositions(source: XMLElement): Float64Array {
  const numbers = readList(source.needChild('float_array'));
  const accessor = source.child('technique_common')?.child('accessor') ?? source;
  const [offset, stride] = [readWhole(accessor, 'offset', 0), readWhole(accessor, 'stride', 3)];
  // A <param> with no name marks a number to skip.
  const named = accessor.all('param').flatMap(({ attributes }, i) => (attributes.name ? i : []));
  const axes = named.length >= 3 ? named : [0, 1, 2];
  if (stride <= axes[2]) accessor.refuse(`positions need a stride of ${axes[2] + 1} or more, but it is ${stride}.`);
  const count = readWhole(accessor, 'count', Math.max(Math.floor((numbers.length - offset) / stride), 0));
  if (offset + stride * (count - 1) + axes[2] >= numbers.length) {
    accessor.refuse(`${count} positions are promised, but there are only ${numbers.length} numbers. ${CUT_OFF}`);
  }
  return new Float64Array(3 * count).map((_, i) => numbers[offset + stride * Math.floor(i / 3) + axes[i % 3]]);
}

/** The vertex of each corner, for each `<p>`. */
function readCorners(primitive: XMLElement, vertexCount: number): Uint32Array[] {
  const lists = primitive.all('p');
  if (lists.length === 0) return [];
  const offset = readWhole(findInput(primitive, 'VERTEX'), 'offset', 0);
  const stride = strideOf(primitive);
  return lists.map((list) => {
    const indices = readList(list);
    if (indices.length % stride !== 0) list.refuse(`<p> must hold ${stride} indices for each corner.`);
    return new Uint32Array(indices.length / stride).map((_, i) => {
      const index = indices[stride * i + offset];
      if (Number.isInteger(index) && index >= 0 && index < vertexCount) return index;
      return list.refuse(`<p> names vertex ${index}, but there are ${vertexCount}.`);
    });
  });
}

function splitFaces(primitive: XMLElement, corners: Uint32Array, add: (face: ArrayLike<number>) => void): void {
  const { tag } = primitive;
  if (tag === 'polygons') add(corners);
  else if (tag === 'trifans') for (let i = 2; i < corners.length; i++) add([corners[0], corners[i - 1], corners[i]]);
  else if (tag === 'tristrips') {
    for (let i = 2; i < corners.length; i++) add([corners[i - 2 + (i % 2)], corners[i - 1 - (i % 2)], corners[i]]);
  } else {
    const isList = tag === 'polylist';
    if (isList && primitive.all('p').length > 1) primitive.refuse('<polylist> may hold only one <p>.');
    const sizes = isList ? readList(primitive.needChild('vcount')) : new Uint8Array(corners.length / 3).fill(3);
    let start = 0;
    for (const size of sizes) {
      if (!Number.isInteger(size) || size < 0) primitive.refuse(`<vcount> holds ${size}, which is not a count.`);
      add(corners.subarray(start, start + size));
      start += size;
    }
    if (start !== corners.length) primitive.refuse(`the faces need ${start} corners, but <p> holds ${corners.length}.`);
  }
}
