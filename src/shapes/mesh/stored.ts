// What a serialized mesh keeps beside its triangles, so that it loads without rebuilding.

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
