// The 3D conformance pairs, which have proven distances and are kept beside the repository.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { KnownPair, Pair } from './workload.ts';

const FOLDER = new URL('../../../shared/conformance/', import.meta.url);

export interface Case extends KnownPair {
  id: string;
  family: string;
  /** Half the diagonal of the larger shape's box. */
  size: number;
  /** The distance is proven only to within this. */
  doubt: number;
}

type Stored = Pair & { id: string; expect: { low: number; high: number; size: number } };

/** Ends the process, saying why, where the cases are not to be had. */
export async function loadCases(): Promise<Case[]> {
  if (!existsSync(FOLDER)) {
    console.log('Skipped: there is no ../shared/conformance.');
    process.exit();
  }
  const { readFamilies } = await import(new URL('load.mjs', FOLDER).href);
  const families: [string, Stored[]][] = readFamilies(fileURLToPath(new URL('3d', FOLDER)));
  return families.flatMap(([family, cases]) =>
    cases.map(({ id, a, b, expect: { low, high, size } }) => ({
      id,
      family,
      a,
      b,
      size,
      distance: (low + high) / 2,
      doubt: (high - low) / 2,
    })),
  );
}
