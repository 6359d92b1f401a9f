// The files that `osculate check` writes beside its table.
import { extname, resolve } from 'node:path';
import type { Outcome } from '../../check/run.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import { reservePage } from '../report/write.ts';
import { checkOutput, writeOutput } from '../shared/output.ts';

export interface OutputOptions {
  html?: string;
  junit?: string;
  bcf?: string;
}

/** Were these taken, `--junit a.stl b.stl` would overwrite a model. */
const MODEL = /^\.(ste?p|ifc(zip)?|3mf|gl(b|tf)|bin|stl|obj|ply|pcd|dae|json)$/i;

/** Refuses what cannot be written before the long work, and returns what writes it all afterwards. */
export async function reserveOutputs(
  { html, junit, bcf }: OutputOptions,
  inputs: string[],
): Promise<(outcome: Outcome, files: string[]) => Promise<void>> {
  const writePage = await reservePage(html, inputs);
  for (const [option, path, ending] of [
    ['--junit', junit, '.xml'],
    ['--bcf', bcf, '.bcf'],
  ] as const) {
    if (path === undefined) continue;
    if (!path || MODEL.test(extname(path))) refuse('INVALID_ARGUMENT', option, `a name such as clashes${ending}`, path);
    await checkOutput(path, inputs);
  }
  const paths = [html, junit, bcf].flatMap((path) => (path === undefined ? [] : resolve(path)));
  if (new Set(paths).size < paths.length) {
    throw new OsculateError('INVALID_ARGUMENT', '--html, --junit and --bcf must each name a file of its own.');
  }

  // Each writer is loaded only if it is asked for, since a small check takes no longer than loading them.
  return async (outcome, files) => {
    if (junit) await writeOutput(junit, (await import('../../check/output/junit.ts')).toJUnit(outcome.report));
    if (bcf) await writeOutput(bcf, await (await import('../../check/output/bcf.ts')).toBCF(outcome.report));
    await writePage?.((await import('../report/pages.ts')).checkPage(files, outcome));
  };
}
