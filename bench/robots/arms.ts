// The three real arms, and the configurations on which their reference answers were taken.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const DATA = fileURLToPath(new URL('../../../shared/data/', import.meta.url));
export const ARMS = ['panda', 'ur5', 'iiwa'];

/** How many times a round goes through the configurations, so that each takes long enough to time. */
export const REPEATS = { collisions: 4, clearance: 1 };

export interface Arm {
  urdf: string;
  srdf: string | undefined;
  configurations: Record<string, number>[];
}

/** Every third configuration, which keeps the slowest contender's rounds short, and its share of collisions. */
export function readArm(name: string): Arm {
  const { urdf, srdf, configurations } = JSON.parse(readFileSync(`${DATA}reference/${name}.json`, 'utf8'));
  return {
    urdf: DATA + urdf,
    srdf: srdf ? DATA + srdf : undefined,
    configurations: configurations.flatMap(({ joints }: { joints: object }, i: number) => (i % 3 === 0 ? joints : [])),
  };
}

/** Answers the configurations as often as the query asks. */
export function answerAll(
  { configurations }: Arm,
  query: string,
  answer: (joints: Record<string, number>) => number,
): number[] {
  for (let i = 1; i < REPEATS[query as keyof typeof REPEATS]; i++) configurations.map(answer);
  return configurations.map(answer);
}
