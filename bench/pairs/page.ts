// The pair race's side in a browser. Each library is loaded into a page of its own.
import { loadEntrant } from './entrants.ts';
import { createHeat, type Heat, type Score } from './heat.ts';
import type { ShapeData, Workload } from './workload.ts';

/** In JSON, where each pair would carry its own copy of the shapes, a row holds them once and its pairs hold none. */
export interface PackedWorkload extends Workload {
  shapes: ShapeData[];
}

const heats = new Map<string, Heat | null>();

export async function enter(name: string): Promise<void> {
  const entrant = await loadEntrant(name);
  const rows: Record<string, PackedWorkload> = await (await fetch('/workloads.json')).json();
  for (const [row, workload] of Object.entries(rows)) {
    for (const { a, b } of workload.pairs) [a.shape, b.shape] = workload.shapes;
    heats.set(row, await createHeat(entrant, workload));
  }
}

export async function run(row: string): Promise<Score | undefined> {
  await heats.get(row)?.run();
  return heats.get(row)?.answer();
}
