import { nextEdge, type Shell, triangleOf } from './shell.ts';

const enum Edge {
  /** Between two triangles of one plane. */
  Flat,
  Crease,
  Traced,
}

/** Merges a convex shell's exactly coplanar triangles into polygons of true corners, as indices into its cloud. */
export function mergeFaces(shell: Shell): number[][] {
  const { corners, twins } = shell;
  const edges = new Uint8Array(shell.end);
  const creasesAt = new Uint32Array(shell.points.length / 3);
  for (let triangle = 0; triangle < shell.end; triangle += 4) {
    if (!shell.has(triangle)) continue;
    for (let edge = triangle; edge < triangle + 3; edge++) {
      const twin = twins[edge];
      if (twin < edge || shell.height(triangleOf(twin), corners[nextEdge(nextEdge(edge))]) === 0) continue;
      edges[edge] = edges[twin] = Edge.Crease;
      creasesAt[corners[edge]]++;
      creasesAt[corners[twin]]++;
    }
  }

  const faces: number[][] = [];
  const outline: number[] = [];
  for (let first = 0; first < shell.end; first++) {
    let count = 0;
    for (let edge = first; edges[edge] === Edge.Crease; ) {
      edges[edge] = Edge.Traced;
      // A point where only two creases meet lies along a straight edge.
      if (creasesAt[corners[edge]] > 2) outline[count++] = corners[edge];
      edge = nextEdge(edge);
      while (edges[edge] === Edge.Flat) edge = nextEdge(twins[edge]);
    }
    if (count > 0) faces.push(outline.slice(0, count));
  }
  return faces;
}
