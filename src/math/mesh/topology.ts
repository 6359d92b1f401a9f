import { Vector } from '../vector.ts';
import { type Edges, matchEdges } from './edges.ts';
import { pairPinchedSides } from './pinches.ts';
import { weldExactly, weldNearby } from './weld.ts';

/** The widest seam that welding closes, as a part of the mesh's size: a few steps of single precision. */
export const SEAM = 2 ** -22;
/** A volume that is a smaller part of the terms that were summed for it is none, as of a two-sided sheet. */
export const NO_VOLUME = 1e-12;

/** How a mesh's triangles join, once its vertices are welded. Every field is a number or a flat array. */
export interface Topology extends Edges {
  /** The first triangle of each shell. */
  readonly shellStarts: Uint32Array;
  /** Positive for a shell that is wound outward, and 0 for a flat one. Only a closed shell's means much. */
  readonly shellVolumes: Float64Array;
  /** A vertex of each shell, and of each collapsed triangle that lies apart from them. */
  readonly anchors: Uint32Array;
  readonly volume: number;
  readonly weldedVertices: number;
}

/** `size` is half the diagonal of the mesh's bounding box. */
export function findTopology(vertices: Float64Array, indices: Uint32Array, size: number): Topology {
  const welded = weldExactly(vertices);
  let corners = renumber(indices, welded);
  let edges = matchEdges(corners);
  if (edges.rim.length > 0 && weldNearby(vertices, distinct(edges.rim, welded.length), SEAM * size, welded)) {
    corners = renumber(indices, welded);
    edges = matchEdges(corners);
  }
  if (edges.nonManifold > 0) pairPinchedSides(vertices, corners, edges);
  const survey = surveyVertices(indices, corners, welded.length, edges);
  return { ...edges, ...measureShells(vertices, indices, edges.shells), ...survey };
}

/** `corners` are the `indices` once welded. */
function surveyVertices(
  indices: Uint32Array,
  corners: Uint32Array,
  vertexCount: number,
  { shells }: Edges,
): Pick<Topology, 'anchors' | 'weldedVertices'> {
  const used = new Uint8Array(vertexCount);
  const anchors: number[] = [];
  const use = (at: number): void => {
    used[corners[at]] = used[corners[at + 1]] = used[corners[at + 2]] = 1;
  };
  for (let triangle = 0; triangle < shells.length; triangle++) {
    if (shells[triangle] === triangle) anchors.push(indices[3 * triangle]);
    if (shells[triangle] >= 0) use(3 * triangle);
  }
  for (let triangle = shells.indexOf(-1); triangle >= 0; triangle = shells.indexOf(-1, triangle + 1)) {
    if (used[corners[3 * triangle]] === 0) anchors.push(indices[3 * triangle]);
    use(3 * triangle);
  }
  let weldedVertices = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) weldedVertices += used[vertex];
  return { anchors: Uint32Array.from(anchors), weldedVertices };
}

/** The very `indices` if nothing was welded. */
function renumber(indices: Uint32Array, welded: Uint32Array): Uint32Array {
  let unchanged = 0;
  while (unchanged < welded.length && welded[unchanged] === unchanged) unchanged++;
  if (unchanged === welded.length) return indices;
  const corners = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) corners[i] = welded[indices[i]];
  return corners;
}

/** The first of each number, all of which are below `range`. */
export function distinct(list: Uint32Array, range: number): Uint32Array {
  const seen = new Uint8Array(range);
  return list.filter((item) => seen[item] === 0 && ++seen[item]);
}

export function measureShells(
  vertices: Float64Array,
  indices: Uint32Array,
  shells: Int32Array,
): Pick<Topology, 'shellStarts' | 'shellVolumes' | 'volume'> {
  const sums = new Float64Array(shells.length);
  const sizes = new Float64Array(shells.length);
  const [apex, a, b, c] = [new Vector(), new Vector(), new Vector(), new Vector()];
  const starts: number[] = [];
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const shell = shells[triangle];
    if (shell < 0) continue;
    if (shell === triangle) starts.push(shell);
    // Tetrahedra stand on a corner of the shell itself, so that one far from the origin keeps its digits.
    apex.load(vertices, 3 * indices[3 * shell]);
    a.load(vertices, 3 * indices[3 * triangle]);
    b.subtract(b.load(vertices, 3 * indices[3 * triangle + 1]), a);
    c.subtract(c.load(vertices, 3 * indices[3 * triangle + 2]), a);
    sums[shell] += a.subtract(a, apex).dot(b.cross(b, c)) / 6;
    sizes[shell] += a.length() * b.length();
  }
  const shellVolumes = Float64Array.from(starts, (shell) =>
    Math.abs(sums[shell]) > NO_VOLUME * sizes[shell] ? sums[shell] : 0,
  );
  return {
    shellStarts: Uint32Array.from(starts),
    shellVolumes,
    volume: shellVolumes.reduce((sum, volume) => sum + volume, 0),
  };
}
