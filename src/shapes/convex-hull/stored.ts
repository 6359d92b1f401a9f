// What a serialized hull keeps beside its points, so that it loads without rebuilding.

import { readPoints } from '../../core/checks.ts';
import { checkStored, isIndexList } from '../../core/stored.ts';
import { BOX_SIZE, LEAF_SIZE } from '../../math/hull/field/crowd.ts';
import { CELL_SLOTS, CROWDED, type FieldTable } from '../../math/hull/field/table.ts';
import type { Hull } from '../../math/hull/hull.ts';
import { gatherPoints } from '../../math/hull/hull.ts';
import { SupportField } from '../../math/hull/support-field.ts';

/** Everything that a hull shape holds; a stored one is rebuilt from this without any geometry. */
export interface HullParts {
  /** The caller's points, flat, and whether they came as a list of lists. */
  points: Float64Array;
  nested: boolean;
  hull: Hull;
  field: SupportField | null;
}

export interface StoredHull {
  points: Float64Array;
  nested: boolean;
  built: Pick<Hull, 'dimension' | 'sources' | 'volume'> & {
    faceSizes: Uint32Array;
    corners: Uint32Array;
    field: FieldTable | null;
  };
}

export function storeHull({ points, nested, hull, field }: HullParts): StoredHull {
  const { dimension, sources, volume, faces } = hull;
  const faceSizes = Uint32Array.from(faces, (face) => face.length);
  const table = field && { side: field.side, slots: field.slots, boxes: field.boxes };
  return {
    points,
    nested,
    built: { dimension, sources, volume, faceSizes, corners: Uint32Array.from(faces.flat()), field: table },
  };
}

export function loadHull({ points: given, nested, built }: StoredHull): HullParts {
  const points = readPoints(given, 'convexHull points', 3);
  const { dimension, sources, volume, faceSizes, corners, field } = built;
  checkStored(
    isIndexList(sources, Uint32Array, points.length / 3) && sources.length > 0 && typeof volume === 'number',
    'hull',
  );
  checkStored(
    isIndexList(corners, Uint32Array, sources.length) && isIndexList(faceSizes, Uint32Array, corners.length + 1, 3),
    'hull',
  );
  const vertices = gatherPoints(points, sources);
  let end = 0;
  const faces = Array.from(faceSizes, (size) => {
    end += size;
    return Array.from(corners.subarray(end - size, end));
  });
  checkStored(end === corners.length && (!field || isSoundField(field, sources.length)), 'hull');
  const hull = { dimension, vertices, sources, faces, volume };
  return {
    points,
    nested: nested === true,
    hull,
    field: field ? new SupportField(vertices, field) : null,
  };
}

function isSoundField({ side, slots, boxes }: FieldTable, vertexCount: number): boolean {
  const Slots = slots instanceof Uint16Array ? Uint16Array : Uint32Array;
  if (!(slots instanceof Slots && boxes instanceof Float64Array && Number.isInteger(side) && side > 0)) return false;
  const [lists, nodeCount] = [2 * side * side * CELL_SLOTS, boxes.length / BOX_SIZE];
  if (lists + (nodeCount / 2) * LEAF_SIZE > slots.length || nodeCount % 2 !== 0) return false;
  for (let cell = 0; cell < lists; cell += CELL_SLOTS) {
    const [a, b, c, d] = [slots[cell], slots[cell + 1], slots[cell + 2], slots[cell + 3]];
    const target = a | (b << 16);
    const listed = c === CROWDED ? target > 0 && target < nodeCount : target >= lists && target + c <= slots.length;
    if (!(c <= d ? Math.max(a, b, d) < vertexCount : listed)) return false;
  }
  return isIndexList(slots.subarray(lists), Slots, vertexCount);
}
