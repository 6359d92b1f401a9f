// Exporters often write one solid as several groups, one for each face or material. This finds the open parts of a
// file that together close a solid, and makes one part of them.
import { mesh } from '../../index.ts';
import { type Geometry, mergeGeometry } from '../../io/model/model.ts';
import { affineOf, transformGeometry } from '../../io/model/placement.ts';
import { Mesh } from '../../shapes/mesh/mesh.ts';
import { DisjointSets, groupBy, memoize } from '../collections.ts';
import { isGlobalId, type Part } from './part.ts';
import { isOpen, repaired } from './repair.ts';
import { rimOf, weldCracks } from './rims.ts';

type Patch = Part & { shape: Mesh };

/** Instances are copied to be joined, so a field of open tiles must not grow without limit. */
const MOST_TRIANGLES = 5_000_000;

const NO_INDICES = /* @__PURE__ */ new Uint32Array();

/** The elements of a building and the solids of a CAD file are whole parts, whatever their meshes lack. */
function isPatch(part: Part): part is Patch {
  return part.shape instanceof Mesh && !part.meshing && !isGlobalId(part.id) && isOpen(part.shape);
}

/** Each joined part takes the place of its first member. */
export function joinPatches(parts: Part[]): Part[] {
  const joined = new Map<Part, Part | null>();
  const ownRim = memoize(rimOf);
  for (const patches of groupBy(parts.filter(isPatch), ({ file, isAgainst }) => `${isAgainst} ${file}`)) {
    // Whole edges first, so that two solids that share a corner stay two.
    for (const link of [linkByEdges, linkByCorners]) {
      const left = patches.filter((patch) => !joined.has(patch));
      if (left.length < 2) break;
      const rims = left.map((patch) => placed(patch, { vertices: ownRim(patch.shape), indices: NO_INDICES }));
      const points = mergeGeometry(rims).vertices;
      const owners = rims.flatMap(({ vertices }, patch) => Array<number>(vertices.length / 3).fill(patch));
      const sets = new DisjointSets(left.length);
      link(weldCracks(points, owners.keys()), owners, sets);
      for (const group of sets.groups().filter(({ length }) => length > 1)) {
        const members = group.map((patch) => left[patch]);
        const whole = solidOf(members);
        if (whole) for (const member of members) joined.set(member, member === members[0] ? whole : null);
      }
    }
  }
  return parts.flatMap((part) => (joined.has(part) ? (joined.get(part) ?? []) : part));
}

/** Links the patches that share an edge which no third has. `ends` holds two welded points for each open edge. */
function linkByEdges(ends: Uint32Array, owners: number[], sets: DisjointSets): void {
  const starts = Array.from({ length: ends.length / 2 }, (_, edge) => 2 * edge);
  const keyOf = (at: number): number =>
    Math.min(ends[at], ends[at + 1]) * ends.length + Math.max(ends[at], ends[at + 1]);
  for (const sides of groupBy(starts, keyOf)) if (sides.length === 2) sets.join(owners[sides[0]], owners[sides[1]]);
}

/** Across a T-junction, patches share only corners. */
function linkByCorners(ends: Uint32Array, owners: number[], sets: DisjointSets): void {
  for (const [at, point] of ends.entries()) sets.join(owners[at], owners[point]);
}

function placed({ position, rotation }: Part, geometry: Geometry): Geometry {
  return transformGeometry(geometry, affineOf(position, rotation));
}

function solidOf(members: Patch[]): Part | null {
  if (members.reduce((sum, { shape }) => sum + shape.indices.length / 3, 0) > MOST_TRIANGLES) return null;
  const shape = mesh(mergeGeometry(members.map((member) => placed(member, member.shape))));
  if (isOpen(shape)) return null;
  // The least id does not depend on the order of the groups.
  const first = members.reduce((least, member) => (member.id < least.id ? member : least));
  const givenNames = members.flatMap((member) => member.givenNames);
  const name = `${members[0].name} (+${members.length - 1})`;
  return { ...first, name, givenNames, shape: repaired(shape), position: [0, 0, 0], rotation: [0, 0, 0, 1] };
}
