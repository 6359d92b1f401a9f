// The face normals and edges of a box or hull, worked out the first time that a method needs them.
import { triangleNormal } from '../math/plane.ts';
import { Vector } from '../math/vector.ts';
import type { Core, Outline } from './core.ts';

export interface Features extends Outline {
  /** One outward unit normal for each face, flat; zero for a sliver that has none. */
  readonly normals: Float64Array;
  /** Four offsets into `vertices` for each edge: its two ends, then the next corner of the face on each side. */
  readonly edges: Int32Array;
  /** From the first corner to the one farthest from it. */
  readonly span: Vector;
}

const known = /* @__PURE__ */ new WeakMap<() => Outline, Features>();

/** For a core that has an `outline`. */
export function featuresOf(core: Core): Features {
  const outline = core.outline as () => Outline;
  let features = known.get(outline);
  if (!features) {
    const { vertices, faces } = outline();
    const [normals, edges] = [faceNormals(vertices, faces), listEdges(vertices, faces)];
    features = { vertices, faces, normals, edges, span: longestSpoke(vertices) };
    known.set(outline, features);
  }
  return features;
}

function longestSpoke(vertices: Float64Array): Vector {
  const [origin, spoke, longest] = [new Vector().load(vertices), new Vector(), new Vector()];
  for (let i = 3; i < vertices.length; i += 3) {
    if (spoke.subtract(spoke.load(vertices, i), origin).length() > longest.length()) longest.copy(spoke);
  }
  return longest;
}

export function faceNormals(vertices: Float64Array, faces: Outline['faces']): Float64Array {
  const normals = new Float64Array(3 * faces.length);
  const [origin, u, v] = [new Vector(), new Vector(), new Vector()];
  const spoke = (corner: number, out: Vector): Vector => out.subtract(out.load(vertices, 3 * corner), origin);
  faces.forEach((face, index) => {
    // The corners that span the most give the most accurate plane.
    origin.load(vertices, 3 * face[0]);
    const far = greatest(face, (corner) => spoke(corner, u).length());
    spoke(face[far], u);
    const wide = greatest(face, (corner) => v.cross(u, spoke(corner, v)).length());
    const [b, c] = [face[Math.min(far, wide)], face[Math.max(far, wide)]];
    if (triangleNormal(vertices, 3 * face[0], 3 * b, 3 * c, u)) u.store(normals, 3 * index);
  });
  return normals;
}

function greatest(items: readonly number[], score: (item: number) => number): number {
  const scores = items.map(score);
  return scores.reduce((best, value, index) => (value > scores[best] ? index : best), 0);
}

function listEdges(vertices: Float64Array, faces: Outline['faces']): Int32Array {
  const count = vertices.length / 3;
  if (count === 2) return Int32Array.of(0, 3, 0, 0);
  const edges: number[] = [];
  const slots = new Map<number, number>();
  for (const face of faces) {
    face.forEach((from, i) => {
      const [to, wing] = [face[(i + 1) % face.length], face[(i + 2) % face.length]];
      const slot = slots.get(to * count + from);
      if (slot === undefined) slots.set(from * count + to, edges.push(3 * from, 3 * to, 3 * wing, 3 * wing) - 1);
      else edges[slot] = 3 * wing;
    });
  }
  return Int32Array.from(edges);
}
