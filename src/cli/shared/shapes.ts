import type { Part } from '../../check/parts/part.ts';
import { prepareParts } from '../../check/parts/prepare.ts';
import type { Assembly } from './assembly.ts';

/** The parts as `check` takes them: repaired, and with `solid` filled even if they have holes. Adds to the warnings. */
export async function buildMeshes(assembly: Assembly, solid = false, splitShells = false): Promise<Part[]> {
  return prepareParts(await assembly.build(), { solid, splitShells }, assembly.warnings);
}
