import { Triangle } from '../triangle.ts';
import type { Topology } from './topology.ts';

/** What is sound and unsound about a mesh, once vertices at the same place are welded. */
export interface MeshReport {
  /** Whether every edge is run along as often one way as the other. */
  closed: boolean;
  /** Summed over the shells; negative when they are wound inward. It means little unless the mesh is closed. */
  volume: number;
  shells: number;
  weldedVertices: number;
  /** Edges of one triangle. */
  boundaryEdges: number;
  /** Edges of more than two. */
  nonManifoldEdges: number;
  /** Edges whose two triangles are wound against each other. */
  miswoundEdges: number;
  /** Triangles with two corners at the same place. */
  collapsedTriangles: number;
  /** Other triangles of no area: their corners are in a line. */
  flatTriangles: number;
}

export function reportOnMesh({
  vertices,
  indices,
  topology,
}: {
  vertices: Float64Array;
  indices: Uint32Array;
  topology: Topology;
}): MeshReport {
  const triangle = new Triangle();
  let collapsedTriangles = 0;
  let flatTriangles = 0;
  for (let i = 0; i < topology.shells.length; i++) {
    for (let corner = 0; corner < 3; corner++) triangle.corners[corner].load(vertices, 3 * indices[3 * i + corner]);
    triangle.prepare();
    if (topology.shells[i] < 0) collapsedTriangles++;
    else if (!triangle.hasArea) flatTriangles++;
  }
  return {
    closed: topology.rim.length === 0,
    volume: topology.volume,
    shells: topology.shellStarts.length,
    weldedVertices: topology.weldedVertices,
    boundaryEdges: topology.boundary,
    nonManifoldEdges: topology.nonManifold,
    miswoundEdges: topology.miswound,
    collapsedTriangles,
    flatTriangles,
  };
}
