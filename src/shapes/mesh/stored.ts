// What a serialized mesh keeps beside its triangles, so that it loads without rebuilding.

import { LEAF_SIZE } from '../../bvh/splitters.ts';
import { fitTree, MAX_TREE_DEPTH, NodeField } from '../../bvh/tree.ts';
import { isCoordinate } from '../../core/checks.ts';
import { checkStored, isIndexList } from '../../core/stored.ts';
import { type MeshParts, triangleBoxes } from '../../geometry/triangle-mesh.ts';
import type { Topology } from '../../math/mesh/topology.ts';

export interface BuiltMesh {
  nodes: Uint32Array;
  order: Uint32Array;
  topology: Topology;
}

export function storeMeshParts({ tree, topology }: MeshParts): BuiltMesh {
  return { nodes: tree.nodes, order: tree.order, topology };
}

export function loadMeshParts(
  vertices: Float64Array,
  indices: Uint32Array,
  { nodes, order, topology }: BuiltMesh,
): MeshParts {
  const count = indices.length / 3;
  checkStored(isIndexList(order, Uint32Array, count) && order.length === count && isSoundTree(nodes, count), 'tree');
  checkStored(topology && isSoundTopology(topology, vertices.length / 3, count), 'topology');
  return { vertices, indices, tree: fitTree(nodes, order, triangleBoxes(vertices, indices), 3), topology };
}

/** Each branch must cut its run in two, down to small leaves, with the nodes in depth-first order. */
function isSoundTree(nodes: Uint32Array, count: number): boolean {
  let next = 0;
  const holds = (start: number, end: number, depth: number): boolean => {
    const link = next++ * NodeField.Count;
    const second = nodes[link + NodeField.Second];
    if (nodes[link + NodeField.Start] !== start || nodes[link + NodeField.End] !== end) return false;
    if (second === 0) return end - start <= LEAF_SIZE && depth + (end - start - 1) <= MAX_TREE_DEPTH;
    const middle = nodes[second * NodeField.Count + NodeField.Start];
    const cuts = middle > start && middle < end && depth < MAX_TREE_DEPTH;
    return cuts && holds(start, middle, depth + 1) && next === second && holds(middle, end, depth + 1);
  };
  return nodes instanceof Uint32Array && holds(0, count, 0) && nodes.length === next * NodeField.Count;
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
