import type { Command } from 'commander';
import { plural } from '../../check/text.ts';
import { findDisabledPairs, type Reason, writeSRDF } from '../../robot/suggest-srdf.ts';
import { addRobotFileOptions, openRobot, type RobotFileOptions } from '../robot/files.ts';
import { parseCount } from '../shared/options.ts';
import { checkOutput, writeOutput } from '../shared/output.ts';
import { printLines, printWarnings } from '../shared/terminal.ts';

interface Options extends RobotFileOptions {
  output: string;
  samples?: string;
  seed?: string;
}

const MORE_HELP = `
A pair is disabled if its links are adjacent, rigidly joined, in collision in 95% of the
poses, or near each other in none. Sampling proves nothing, so read the result.

Examples:
  osculate srdf arm.urdf -o arm.srdf
  osculate srdf ur.urdf.xacro --xacro-arg ur_type:=ur5e -o ur5e.srdf`;

export function define(command: Command): void {
  addRobotFileOptions(command.description('Writes an SRDF that disables the pairs of links which need no checking.'))
    .requiredOption('-o, --output <file>', 'the SRDF to write')
    .option('--samples <count>', 'how many random poses to try (default: 20000)')
    .option('--seed <number>', 'another whole number gives other poses (default: 0)')
    .addHelpText('after', MORE_HELP)
    .action(run);
}

async function run(file: string, options: Options): Promise<void> {
  const { output } = options;
  const samples = options.samples === undefined ? undefined : parseCount(options.samples, '--samples');
  const seed = options.seed === undefined || options.seed === '0' ? 0 : parseCount(options.seed, '--seed');
  const { description, warnings, listInputs } = await openRobot(file, options);
  await checkOutput(output, await listInputs());
  const disabled = await findDisabledPairs(description, { samples, seed });
  await writeOutput(output, writeSRDF(description.name, disabled));

  const count = (wanted: Reason): number => disabled.filter(({ reason }) => reason === wanted).length;
  const reasons = `${count('Adjacent')} adjacent, ${count('Always')} always in collision and ${count('Never')} never near`;
  printWarnings(warnings);
  printLines([`Wrote ${output}, which disables ${plural(disabled.length, 'pair')}: ${reasons}.`]);
}
