import { OsculateError } from '../../base/errors.ts';
import { convexHull } from '../../index.ts';
import type { Assembly, AssemblyPart } from './assembly.ts';

export function buildHulls(assembly: Assembly): Promise<AssemblyPart[]> {
  return assembly.build(({ vertices }) => convexHull({ points: vertices }));
}

export function buildMeshes(_assembly: Assembly, _solid?: boolean): Promise<AssemblyPart[]> {
  throw new OsculateError('UNSUPPORTED', 'only hulls can be checked. Add --hull.');
}
