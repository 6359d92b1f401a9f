// The two contenders of the SIMD suites: today's lanes, and the first release's scalar batches, each on one thread.
import type { Batch } from '../../dist/batch/index.js';
import type { ShapeJSON } from '../../dist/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';

export const SIMD = "'simd'";
export const FIRST_CPU = "'cpu', first release";

export async function openBatch(name: string, shapes: ShapeJSON[]): Promise<Batch> {
  const file = (path: string): URL =>
    name === SIMD ? new URL(`../../dist/${path}`, import.meta.url) : firstReleaseFile(path);
  const { shapeFromJSON }: typeof import('../../dist/index.js') = await import(file('index.js').href);
  const { createBatch }: typeof import('../../dist/batch/index.js') = await import(file('batch/index.js').href);
  return createBatch({
    shapes: shapes.map((shape) => shapeFromJSON(shape)),
    backend: name === SIMD ? 'simd' : 'cpu',
    threads: 1,
  });
}
