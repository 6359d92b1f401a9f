import { type Affine, compose } from '../../model/placement.ts';
import { type Influences, skinVertices } from '../../model/skin.ts';
import type { XMLElement } from '../xml.ts';
import { affineOfRows, findInput, follow, indexById, readList, readWhole, strideOf } from './lists.ts';
import { localMap } from './transforms.ts';

/** Moves a mesh's positions into world space. Null if the skin lists no joints, or `jointMap` lacks one. */
export function readSkin(
  skin: XMLElement,
  rest: Affine,
  jointMap: (name: string) => Affine | undefined,
): ((positions: Float64Array) => Float64Array) | null {
  const [joints, table] = [skin.child('joints'), skin.child('vertex_weights')];
  if (!joints || !table) return null;
  const sources = indexById(skin.all('source'));
  const listOf = (holder: XMLElement, semantic: string): XMLElement => {
    const source = follow(findInput(holder, semantic), 'source', sources);
    return source.children.find(({ tag }) => tag.endsWith('_array')) ?? source.needChild('float_array');
  };
  const placed = (listOf(joints, 'JOINT').text.match(/\S+/g) ?? []).map(jointMap);
  if (!placed.every((map) => map !== undefined)) return null;
  const inverses = readList(listOf(joints, 'INV_BIND_MATRIX'), 16 * placed.length);
  // The joint -1 stands for the bind shape itself, which `rest` places.
  const maps = [rest, ...placed.map((map, i) => compose(map, affineOfRows(inverses.subarray(16 * i))))];
  const bound = maps.map((map) => compose(map, localMap(skin, 1)));
  const weights = readList(listOf(table, 'WEIGHT'));
  const [jointAt, weightAt] = ['JOINT', 'WEIGHT'].map((name) => readWhole(findInput(table, name), 'offset', 0));

  function* influences(holder: XMLElement, vertexCount: number): Influences {
    const [indices, stride] = [readList(holder.needChild('v')), strideOf(holder)];
    let at = 0;
    for (const [vertex, count] of readList(holder.needChild('vcount'), vertexCount).entries()) {
      for (let i = 0; i < count; i++, at += stride) {
        const [joint, weight] = [indices[at + jointAt] + 1, weights[indices[at + weightAt]]];
        if (!bound[joint] || weight === undefined) holder.refuse('<v> names a joint or a weight that the skin lacks.');
        yield [vertex, joint, weight];
      }
    }
  }
  return (positions) => skinVertices(positions, influences(table, positions.length / 3), bound, bound[0]);
}
