import { findFaces } from '../../math/mesh/faces.ts';
import { SEAM } from '../../math/mesh/topology.ts';
import { measureBounds } from '../geometry.ts';
import { buildMeshParts, type MeshParts } from '../triangle-mesh.ts';
import { orient } from './orient.ts';
import { stitch } from './stitch.ts';

/** Triangles that bound what some others enclose, and how they differ from those. */
export interface Repair {
  readonly parts: MeshParts;
  /** For each triangle, the given one that it is all or part of. */
  readonly sources: Uint32Array;
  /** The farthest that closing cracks has moved the surface. */
  readonly moved: number;
  /** Triangles that were wound the wrong way, copies that were dropped, and open edges that were closed. */
  readonly flipped: number;
  readonly repeated: number;
  readonly stitched: number;
}

/** Closes cracks and T-junctions, drops repeated faces and orients the rest. Null if the triangles need none of that. */
export function repairMesh({ vertices, indices, tree, topology }: MeshParts): Repair | null {
  if (topology.rim.length === 0 && topology.nonManifold === 0 && topology.shellVolumes.every((volume) => volume > 0))
    return null;
  const [size] = measureBounds(tree.bounds);
  const { corners, sources, moved, closed: stitched } = stitch(vertices, indices, size);
  const faces = findFaces(corners);
  const weights = orient(vertices, faces, 4 * SEAM * size + moved);

  const [kept, keptSources]: number[][] = [[], []];
  let [flipped, repeated] = [0, 0];
  for (const [face, weight] of weights.entries()) {
    const { [3 * face]: a, [3 * face + 1]: b, [3 * face + 2]: c } = faces.corners;
    // A sheet that bounds nothing can still be hit, so it stays, wound both ways to cancel itself.
    const [alike, reversed] = weight === 0 ? [1, 1] : [Math.max(weight, 0), Math.max(-weight, 0)];
    for (let copy = 0; copy < alike + reversed; copy++) {
      kept.push(a, copy < alike ? b : c, copy < alike ? c : b);
      keptSources.push(sources[faces.firsts[face]]);
    }
    if (weight < 0 && faces.reversed[face] === 0) flipped++;
    repeated += Math.max(faces.alike[face] + faces.reversed[face] - alike - reversed, 0);
  }
  const isSame = flipped + repeated + stitched === 0 && keptSources.length <= sources.length;
  if (isSame || kept.length === 0) return null;
  const parts = buildMeshParts(vertices, Uint32Array.from(kept));
  return { parts, sources: Uint32Array.from(keptSources), moved, flipped, repeated, stitched };
}
