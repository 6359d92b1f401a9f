// Makes a part of each connected shell, for assemblies that were exported as one mesh.
import { bounds, closestPoint, intersects, type Mesh, mesh } from '../../index.ts';
import { type Geometry, mergeGeometry, VertexPool } from '../../io/model/model.ts';
import { nextSide } from '../../math/mesh/edges.ts';
import { Vector } from '../../math/vector.ts';
import { repairOf } from '../../shapes/mesh/mesh.ts';
import { DisjointSets, groupBy } from '../collections.ts';
import { isWithin, meetingBoxes } from './part.ts';
import { withInside } from './repair.ts';
import { twinsOf, weldCracks } from './rims.ts';

/** The shells of a mesh, each with its cavities. A mesh that is all one is returned as it is. */
export function splitShells(whole: Mesh): Mesh[] {
  const groups = connectTriangles(whole);
  if (groups.length < 2) return [whole];
  const pool = new VertexPool(whole.vertices);
  const shellOf = (triangles: number[]): Geometry =>
    pool.extract(
      new Uint32Array(3 * triangles.length).map((_, i) => whole.indices[3 * triangles[(i / 3) | 0] + (i % 3)]),
    );
  const make = ({ vertices, indices }: Geometry): Mesh => mesh({ vertices, indices, solid: whole.givenSolid });
  const shells = groups.map((triangles) => make(shellOf(triangles)));
  const solids = adoptCavities(shells).groups();
  if (solids.length === 1) return [whole];
  return solids.map((own) => (own.length === 1 ? shells[own[0]] : make(mergeGeometry(own.map((i) => shells[i])))));
}

/** Triangles are connected across an edge that they alone share. Open pieces are connected at their corners too. */
function connectTriangles(geometry: Geometry): number[][] {
  const { twins, corners } = twinsOf(geometry);
  const sets = new DisjointSets(corners.length / 3);
  const loose: number[] = [];
  for (let side = 0; side < twins.length; side++) {
    if (twins[side] < 0) loose.push(side);
    else sets.join((side / 3) | 0, (twins[side] / 3) | 0);
  }
  const open = sidesOfOpenPieces(loose, corners, sets);
  const welded = weldCracks(
    geometry.vertices,
    open.map((side) => corners[side]),
  );
  const firstUsers = new Map<number, number>();
  for (const side of open) {
    const [point, triangle] = [welded[corners[side]], (side / 3) | 0];
    if (!firstUsers.has(point)) firstUsers.set(point, triangle);
    sets.join(triangle, firstUsers.get(point) as number);
  }
  // A triangle with two corners in one place is no shell.
  return sets
    .groups()
    .filter(([first, ...rest]) => rest.length > 0 || new Set(corners.subarray(3 * first, 3 * first + 3)).size === 3);
}

/** Two solids that share an edge leave sides without a twin, but each still has every such edge both ways. */
function sidesOfOpenPieces(loose: number[], corners: Uint32Array, sets: DisjointSets): number[] {
  const edgeOf = (from: number, to: number): string => `${corners[from]} ${corners[to]}`;
  return groupBy(loose, (side) => sets.find((side / 3) | 0)).flatMap((sides) => {
    const edges = new Set(sides.map((side) => edgeOf(side, nextSide(side))));
    return sides.every((side) => edges.has(edgeOf(nextSide(side), side))) ? [] : sides;
  });
}

/** Joins each closed shell to the smallest one round it, if they are wound opposite ways. */
function adoptCavities(shells: Mesh[]): DisjointSets {
  const sets = new DisjointSets(shells.length);
  const solids = shells.map((shell) => repairOf(withInside(shell, true)));
  const closed = [...shells.keys()].filter((i) => solids[i].closed);
  const isOutward = shells.map(isWoundOutward);
  if (closed.every((i) => isOutward[i] === isOutward[closed[0]])) return sets;
  closed.sort((i, j) => solids[j].volume - solids[i].volume);
  const boxes = closed.map((i) => bounds({ shape: shells[i] }));
  const hosts = new Map<number, number>();
  // The larger of each pair comes first, so it is known by then whether that is a cavity, and the smallest comes last.
  for (const [larger, smaller] of meetingBoxes(boxes)) {
    const [outer, inner] = [closed[larger], closed[smaller]];
    if (hosts.has(outer) || isOutward[outer] === isOutward[inner]) continue;
    if (isWithin(boxes[smaller], boxes[larger]) && encloses(shells[outer], shells[inner])) hosts.set(inner, outer);
  }
  for (const [cavity, host] of hosts) sets.join(cavity, host);
  return sets;
}

function encloses(outer: Mesh, inner: Mesh): boolean {
  if (closestPoint({ shape: withInside(outer, true) }, inner.vertices.subarray(0, 3)).distance >= 0) return false;
  return !intersects({ shape: withInside(outer, false) }, { shape: withInside(inner, false) });
}

/** By the sign of its volume, which is summed from a corner of its own so that a far shell keeps its digits. */
function isWoundOutward({ vertices, indices }: Geometry): boolean {
  const [apex, a, b, c] = [new Vector().load(vertices, 0), new Vector(), new Vector(), new Vector()];
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    a.subtract(a.load(vertices, 3 * indices[at]), apex);
    b.subtract(b.load(vertices, 3 * indices[at + 1]), apex);
    c.subtract(c.load(vertices, 3 * indices[at + 2]), apex);
    volume += a.dot(b.cross(b, c));
  }
  return volume >= 0;
}
