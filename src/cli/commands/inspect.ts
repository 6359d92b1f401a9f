import type { Command } from 'commander';
import { mesh } from '../../index.ts';
import { inspectParts } from '../inspect/inspect.ts';
import { inspectionLines } from '../inspect/print.ts';
import { FILES_HELP, openAssembly, UNIT_HELP } from '../shared/assembly.ts';
import { printJSON, printLines, printWarnings } from '../shared/terminal.ts';

const EXAMPLES = `
Examples:
  osculate inspect bracket.stl
  osculate inspect assembly.glb --unit mm --json`;

export function define(command: Command): void {
  command
    .description("Lists each part's triangles, bounds, closedness, volume and defects.")
    .argument('<file...>', FILES_HELP)
    .option('--unit <unit>', UNIT_HELP)
    .option('--json', 'print JSON instead of a table')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

async function run(files: string[], options: { unit?: string; json?: boolean }): Promise<void> {
  const { build, unit, warnings } = await openAssembly(files, options.unit);
  const inspection = inspectParts(await build(mesh), unit);
  printWarnings(warnings);
  if (options.json) printJSON(inspection);
  else printLines(await inspectionLines(inspection));
}
