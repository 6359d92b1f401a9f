// Shapes and poses cross into WebAssembly once, beforehand, and only the distance is read back.
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { serve } from '../harness/race.ts';
import { POSES, pairCase, REPEATS } from './pair-cases.ts';

await RAPIER.init();

serve((row) => {
  const { a, b, poses } = pairCase(row);
  const [shapeA, shapeB] = [a, b].map((points) =>
    new RAPIER.ConvexPolygon(new Float32Array(points.flat()), false).intoRaw(),
  );
  const placed = poses.map((pair) =>
    pair.map(({ position: [x, y], rotation }) => ({
      at: RAPIER.VectorOps.intoRaw({ x, y }),
      turn: RAPIER.RotationOps.intoRaw(rotation),
    })),
  );
  const found = new Float64Array(POSES);
  const pass = (): void => {
    for (let i = 0; i < POSES; i++) {
      const first = placed[i][0];
      const second = placed[i][1];
      const contact = shapeA.contactShape(first.at, first.turn, shapeB, second.at, second.turn, 1);
      found[i] = contact ? contact.distance() : Number.NaN;
      contact?.free();
    }
  };
  return {
    run: (): void => {
      for (let repeat = 0; repeat < REPEATS; repeat++) pass();
    },
    answer: () => found,
  };
});
