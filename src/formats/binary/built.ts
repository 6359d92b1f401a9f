// What is stored beside a hull's or mesh's own numbers so that it loads without rebuilding. The checksum catches
// accidents; the checks here keep any other bytes from sending a query out of its arrays or round in circles.
import { isCoordinate, readPoints } from '../../base/checks.ts';
import { fitTree, MAX_TREE_DEPTH, NodeField } from '../../bvh/tree.ts';
import { triangleBoxes } from '../../concave/mesh/mesh-body.ts';
import type { Topology } from '../../concave/mesh/topology.ts';
import { Mesh, type MeshOptions, readMesh } from '../../concave/shapes/mesh.ts';
import { BOX_SIZE, LEAF_SIZE } from '../../hull/field/crowd.ts';
import { CELL_SLOTS, CROWDED, type FieldTable } from '../../hull/field/table.ts';
import type { Hull } from '../../hull/hull.ts';
import { SupportField } from '../../hull/support-field.ts';
import { ConvexHull } from '../../shapes/convex-hull.ts';
import { damaged } from './container.ts';

/** Raise this when a tree, topology or field changes its layout: older ones are then rebuilt from the shape itself. */
export const LAYOUT = 1;

type Indices = Uint32Array | Int32Array | Uint16Array;

function check(sound: unknown, what: string): asserts sound {
  if (!sound) damaged(`its ${what} does not fit it`);
}

function isIndexList(list: unknown, Type: new () => Indices, limit: number, least = 0): list is Indices {
  if (!(list instanceof Type)) return false;
  for (let i = 0; i < list.length; i++) if (!(list[i] >= least && list[i] < limit)) return false;
  return true;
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

export function storeHull({ parts: { points, nested, hull, field } }: ConvexHull): StoredHull {
  const { dimension, sources, volume, faces } = hull;
  const faceSizes = Uint32Array.from(faces, (face) => face.length);
  const table = field && { side: field.side, slots: field.slots, boxes: field.boxes };
  return {
    points,
    nested,
    built: { dimension, sources, volume, faceSizes, corners: Uint32Array.from(faces.flat()), field: table },
  };
}

export function loadHull({ points: given, nested, built }: StoredHull): ConvexHull {
  const points = readPoints(given, 'convexHull points', 3);
  const { dimension, sources, volume, faceSizes, corners, field } = built;
  check(
    isIndexList(sources, Uint32Array, points.length / 3) && sources.length > 0 && typeof volume === 'number',
    'hull',
  );
  check(
    isIndexList(corners, Uint32Array, sources.length) && isIndexList(faceSizes, Uint32Array, corners.length + 1, 3),
    'hull',
  );
  const vertices = new Float64Array(3 * sources.length).map((_, i) => points[3 * sources[Math.floor(i / 3)] + (i % 3)]);
  let end = 0;
  const faces = Array.from(faceSizes, (size) => {
    end += size;
    return Array.from(corners.subarray(end - size, end));
  });
  check(end === corners.length && (!field || isSoundField(field, sources.length)), 'hull');
  const hull = { dimension, vertices, sources, faces, volume };
  return new ConvexHull({
    points,
    nested: nested === true,
    hull,
    field: field ? new SupportField(vertices, field) : null,
  });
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

export interface StoredMesh extends MeshOptions {
  built: { nodes: Uint32Array; order: Uint32Array; topology: Topology };
}

export function storeMesh({ parts: { vertices, indices, tree, topology }, givenSolid }: Mesh): StoredMesh {
  return { vertices, indices, solid: givenSolid, built: { nodes: tree.nodes, order: tree.order, topology } };
}

export function loadMesh(stored: StoredMesh): Mesh {
  const { vertices, indices, solid } = readMesh(stored, 'mesh');
  const { nodes, order, topology } = stored.built;
  const count = indices.length / 3;
  check(isIndexList(order, Uint32Array, count) && order.length === count && isSoundTree(nodes, count), 'tree');
  check(topology && isSoundTopology(topology, vertices.length / 3, count), 'topology');
  return new Mesh(
    { vertices, indices, tree: fitTree(nodes, order, triangleBoxes(vertices, indices), 3), topology },
    solid,
  );
}

/** Each node must cut its run in two, down to single triangles, with the nodes in depth-first order. */
function isSoundTree(nodes: Uint32Array, count: number): boolean {
  const holds = (node: number, start: number, end: number, depth: number): boolean => {
    const link = node * NodeField.Count;
    const second = nodes[link + NodeField.Second];
    if (nodes[link + NodeField.Start] !== start || nodes[link + NodeField.End] !== end || depth > MAX_TREE_DEPTH)
      return false;
    if (end - start === 1) return second === 0;
    const middle = start + (second - node) / 2;
    const cuts = middle > start && middle < end;
    return cuts && holds(node + 1, start, middle, depth + 1) && holds(second, middle, end, depth + 1);
  };
  return nodes instanceof Uint32Array && nodes.length === (2 * count - 1) * NodeField.Count && holds(0, 0, count, 0);
}

function isSoundTopology(topology: Topology, vertexCount: number, count: number): boolean {
  const { twins, rim, shells, shellStarts, shellVolumes, anchors } = topology;
  const { boundary, nonManifold, miswound, weldedVertices, volume } = topology;
  return (
    isIndexList(twins, Int32Array, 3 * count, -1) &&
    isIndexList(shells, Int32Array, count, -1) &&
    isIndexList(shellStarts, Uint32Array, count) &&
    [rim, anchors].every((list) => isIndexList(list, Uint32Array, vertexCount)) &&
    shellVolumes instanceof Float64Array &&
    twins.length === 3 * count &&
    shells.length === count &&
    rim.length % 2 === 0 &&
    shellVolumes.length === shellStarts.length &&
    typeof volume === 'number' &&
    [boundary, nonManifold, miswound, weldedVertices].every(isCoordinate)
  );
}
