import { type Entrant, timed } from './workload.ts';

export const OSCULATE = 'Osculate';
export const WITHOUT_OUT = 'without `out`';
export const NPM_PEERS = ['Rapier', 'Jolt', 'crashcat'];

/** Loads a JavaScript library by name, and that one alone. Runs in browsers too. */
export async function loadEntrant(name: string): Promise<Entrant> {
  if (name === 'Rapier') return timed((await import('./libraries/rapier.ts')).library);
  if (name === 'Jolt') return timed((await import('./libraries/jolt.ts')).library);
  if (name === 'crashcat') return timed((await import('./libraries/crashcat.ts')).library);
  const { library, withoutOut } = await import('./libraries/osculate.ts');
  (await import('./every-shape.ts')).useEveryShapeKind();
  return timed(name === WITHOUT_OUT ? withoutOut : library);
}
