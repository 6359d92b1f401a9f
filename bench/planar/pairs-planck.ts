// Proxies and transforms are made beforehand, so planck pays for no trigonometry. Its depth is its manifold's.
import * as planck from 'planck';
import { serve } from '../harness/race.ts';
import { POSES, pairCase, REPEATS } from './pair-cases.ts';

planck.Settings.maxPolygonVertices = 64;

serve((row) => {
  const { query, a, b, poses } = pairCase(row);
  const [shapeA, shapeB] = [a, b].map((points) => new planck.PolygonShape(points.map(([x, y]) => ({ x, y }))));
  const transforms = poses.map((pair) =>
    pair.map(({ position: [x, y], rotation }) => new planck.Transform({ x, y }, rotation)),
  );
  const input: { -readonly [K in keyof planck.DistanceInput]: planck.DistanceInput[K] } = new planck.DistanceInput();
  input.proxyA.set(shapeA, 0);
  input.proxyB.set(shapeB, 0);
  const output = new planck.DistanceOutput();
  const cache = new planck.SimplexCache();
  const manifold = new planck.Manifold();
  const placed = new planck.WorldManifold();
  const found = new Float64Array(POSES);
  const measure = (): void => {
    for (let i = 0; i < POSES; i++) {
      input.transformA = transforms[i][0];
      input.transformB = transforms[i][1];
      cache.count = 0;
      planck.Distance(output, cache, input);
      found[i] = output.distance;
    }
  };
  const collide = (): void => {
    for (let i = 0; i < POSES; i++) {
      const first = transforms[i][0];
      const second = transforms[i][1];
      planck.CollidePolygons(manifold, shapeA, first, shapeB, second);
      manifold.getWorldManifold(placed, first, 0, second, 0);
      found[i] =
        manifold.pointCount > 1 ? Math.min(placed.separations[0], placed.separations[1]) : placed.separations[0];
    }
  };
  const pass = query === 'distance' ? measure : collide;
  return {
    run: (): void => {
      for (let repeat = 0; repeat < REPEATS; repeat++) pass();
    },
    answer: () => found,
  };
});
