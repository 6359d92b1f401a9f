import type { Command } from 'commander';
import { prepareParts } from '../../check/parts/prepare.ts';
import { inspectParts } from '../inspect/inspect.ts';
import { inspectionLines } from '../inspect/print.ts';
import { addInputOptions, FILES_HELP, type InputOptions, openAssembly } from '../shared/assembly.ts';
import { withProgress } from '../shared/progress.ts';
import { printJSON, printLines, printWarnings } from '../shared/terminal.ts';

interface Options extends InputOptions {
  splitShells?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  osculate inspect bracket.stl
  osculate inspect assembly.step --unit mm --json`;

export function define(command: Command): void {
  command
    .description("Lists each part's triangles, bounds, closedness, volume and defects.")
    .argument('<file...>', FILES_HELP);
  addInputOptions(command)
    .option('--split-shells', 'make a part of each connected shell')
    .option('--json', 'print JSON instead of a table')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

async function run(files: string[], options: Options): Promise<void> {
  const { build, unit, warnings } = await withProgress('Reading', (onProgress) =>
    openAssembly(files, { ...options, onProgress }),
  );
  // What `check` would warn of is in the table.
  const parts = prepareParts(await build(), { splitShells: options.splitShells ?? false }, []);
  const inspection = inspectParts(parts, unit);
  printWarnings(warnings);
  if (options.json) printJSON(inspection);
  else printLines(await inspectionLines(inspection));
}
