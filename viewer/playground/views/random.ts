import { MathUtils } from 'three';

/** The same numbers from 0 to 1 on every visit. Use one up before starting another: they share three.js's state. */
export function seeded(seed: number): () => number {
  MathUtils.seededRandom(seed);
  return () => MathUtils.seededRandom();
}
