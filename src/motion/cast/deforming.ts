// Casts with `to.vertices`. A vertex, an edge or a face whose corners go in straight lines is a convex leaf like any
// other, and the plane that proves a step of a turning cast safe proves one of theirs too.
import { OsculateError } from '../../base/errors.ts';
import type { Feature } from '../../concave/deforming/features.ts';
import type { Morph } from '../../concave/deforming/morph.ts';
import type { DeformableMesh } from '../../concave/shapes/deformable-mesh.ts';
import type { Motion } from './motion.ts';
import type { PieceCast } from './pieces.ts';
import { type Sweep, Verdict } from './sweep.ts';
import type { TurningCast } from './turning.ts';

export function castDeforming(sweep: Sweep, pieces: PieceCast, turning: TurningCast): void {
  const { a, b } = sweep;
  a.morph = morphOf(a.motion);
  b.morph = morphOf(b.motion);
  sweep.turning = true;
  if (a.morph && b.morph && isOneMesh(sweep, a.morph, b.morph)) castAgainstItself(sweep, a.morph, b.morph, turning);
  else pieces.run();
}

function morphOf({ name, shape, vertices }: Motion): Morph | null {
  if (vertices === undefined) return null;
  if (shape.type === 'deformableMesh') return (shape as DeformableMesh).morph(vertices, `${name}.to.vertices`);
  throw new OsculateError(
    'UNSUPPORTED',
    `${name}.to.vertices moves the vertices of a deformableMesh, but ${name}.shape is a ${shape.type}. Leave it out.`,
  );
}

/** Whether both sides are the same mesh, in the same place throughout. */
function isOneMesh({ a, b, offset, velocity }: Sweep, morphA: Morph, morphB: Morph): boolean {
  const turns = [a, b].map(({ motion: { frame, spin } }) => JSON.stringify([frame, spin]));
  return (
    morphA.shape === morphB.shape &&
    offset.length() + velocity.length() === 0 &&
    turns[0] === turns[1] &&
    morphA.end.every((coordinate, i) => coordinate === morphB.end[i])
  );
}

/** Triangles that are apart can first meet only vertex to face or edge to edge. */
function castAgainstItself(sweep: Sweep, morphA: Morph, morphB: Morph, turning: TurningCast): void {
  const { pairs, crossings } = morphA.againstItself(sweep.margin);
  const { pair, finding } = sweep;
  const cast = (a: Feature, b: Feature, from: number): void => {
    pair.a = morphA.select(...a);
    pair.b = morphB.select(...b);
    turning.time = from;
    const verdict = turning.run();
    if (verdict < Verdict.Hit || !sweep.isFirst(turning.time)) return;
    sweep.record(turning.time, verdict === Verdict.Hit);
    finding.triangleA = a[0];
    finding.triangleB = b[0];
  };
  if (!sweep.ignoreSeparating) for (const [a, b] of crossings()) cast([a, 0, 3], [b, 0, 3], 0);
  for (let span = 0; span < pairs.spans && !sweep.found; span++) {
    const from = span / pairs.spans;
    sweep.time = (span + 1) / pairs.spans;
    pairs.list(from, sweep.time, () => cast(pairs.a, pairs.b, from));
  }
}
