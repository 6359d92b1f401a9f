// Exporters use OBJ's groups both for whole parts and for patches of one part, such as the faces of one material.
// Shared vertices tell the two apart.
import type { Polygons } from '../model/polygons.ts';

/** The faces between one `o` or `g` statement and the next. */
export interface Run {
  /** One object for each `o` statement, even where names repeat. */
  object: { name: string } | null;
  group: string;
  first: number;
  end: number;
}

/**
 * An object is one part, unless its groups share no vertices: then each is a part. Outside objects each group is a
 * part, and a repeated name continues the earlier group only where the two share vertices.
 */
export function runsIntoParts(
  allRuns: Run[],
  faces: Polygons,
  vertices: Float64Array,
): { name: string; indices: Uint32Array }[] {
  const runs = allRuns.filter((run) => run.end > run.first);
  const leaders = joinRuns(runs, faces, vertices.length / 3);
  const members = new Map<number, Run[]>();
  const partsInObject = new Map<Run['object'], number>();
  runs.forEach((run, i) => {
    if (members.get(leaders[i])?.push(run)) return;
    members.set(leaders[i], [run]);
    partsInObject.set(run.object, (partsInObject.get(run.object) ?? 0) + 1);
  });
  return [...members.values()].map((joined) => {
    const { object, group } = joined[0];
    const name = (partsInObject.get(object) === 1 ? object?.name || group : group || object?.name) ?? '';
    return { name, indices: faces.triangulate(vertices, joined) };
  });
}

/** For each run, a number that it shares with the other runs of its part. */
function joinRuns(runs: Run[], faces: Polygons, vertexCount: number): number[] {
  const parents = runs.map((_, i) => i);
  const leader = (start: number): number => {
    let i = start;
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const patched = new Map<Run['object'], number>();
  const lastUser = new Int32Array(vertexCount).fill(-1);
  runs.forEach((run, i) => {
    for (let corner = faces.start(run.first); corner < faces.start(run.end); corner++) {
      const vertex = faces.corners.items[corner];
      const other = lastUser[vertex];
      lastUser[vertex] = i;
      if (other < 0 || other === i || runs[other].object !== run.object) continue;
      if (runs[other].group === run.group) parents[leader(i)] = leader(other);
      else if (run.object) patched.set(run.object, i);
    }
  });
  return runs.map((run, i) => leader(patched.get(run.object) ?? i));
}
