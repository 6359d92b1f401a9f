import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readBaseline } from '../../check/gate/baseline.ts';
import { type ParsedRule, readRules } from '../../check/gate/rules.ts';
import { type Length, parseLength } from '../../check/lengths.ts';
import { MOST_THREADS, planCheck } from '../../check/run.ts';
import { OsculateError } from '../../core/errors.ts';
import { inFile } from '../../io/model/faults.ts';
import { parseJSON } from '../../io/readers/json.ts';
import { openSource } from '../../io/sources/source.ts';
import { type OutputOptions, reserveOutputs } from '../check/outputs.ts';
import { reportLines } from '../check/print.ts';
import { HTML_HELP } from '../report/write.ts';
import { addInputOptions, FILES_HELP, type InputOptions, openAssembly } from '../shared/assembly.ts';
import { Exit } from '../shared/exit.ts';
import { IGNORE_HELP, readIgnoreRules } from '../shared/ignore.ts';
import { collect, parseCount } from '../shared/options.ts';
import { withProgress } from '../shared/progress.ts';
import { printJSON, printLines, printWarnings } from '../shared/terminal.ts';

interface Options extends InputOptions, OutputOptions {
  clearance?: string;
  tolerance?: string;
  hull?: boolean;
  solid?: boolean;
  splitShells?: boolean;
  against?: string[];
  rules?: string[];
  baseline?: string;
  ignore?: string[];
  ignoreFile?: string[];
  threads?: string;
  all?: boolean;
  hideTouching?: boolean;
  json?: boolean;
  exitZero?: boolean;
}

const MORE_HELP = `
Statuses:
  contained    one part is buried in the other
  overlapping  they go into each other by more than the tolerance
  touching     they meet within the tolerance; a fault only with --clearance
  near         they are apart, but closer than the clearance

Exit status: 0 when clean, 1 when there are faults, 2 for bad input.

Examples:
  osculate check assembly.step
  osculate check assembly.glb --clearance 0.5mm --unit mm --html report.html
  osculate check base.stl lid.stl --unit mm --tolerance 0.02mm
  osculate check assembly.step --ignore 'bolt*,housing' --rules rules.json
  osculate check building.ifc --json > accepted.json
  osculate check building.ifc --baseline accepted.json --bcf new.bcf
  osculate check ducts.ifc --against structure.ifc`;

const STAGES = { measuring: 'Checking', meshing: 'Meshing more finely' };

export function define(command: Command): void {
  command
    .description('Checks all parts of all files against each other.')
    .argument('<file...>', FILES_HELP)
    .option('--clearance <length>', 'the gap that parts must keep, such as 5mm')
    .option('--tolerance <length>', 'how much overlap or gap counts as touching (default: rounding and meshing)');
  addInputOptions(command)
    .option('--split-shells', 'make a part of each connected shell (implied when there is only one part)')
    .option('--hull', "check each part's convex hull")
    .option('--solid', 'take parts with holes in their surface as solids too')
    .option('--against <file...>', "check only against these files' parts, and no pair within either side")
    .option('--rules <file>', 'JSON rules that give chosen pairs a depth or a clearance of their own', collect)
    .option('--baseline <file>', 'an earlier --json report: only new and worse faults fail')
    .option('--ignore <a,b>', IGNORE_HELP, collect)
    .option('--ignore-file <file>', 'read such patterns from a file, one a line', collect)
    .option('--threads <count>', 'how many cores to use (default: all)')
    .option('--all', 'give every pair a row of its own, those that the baseline accepts too')
    .option('--hide-touching', 'leave out the touching pairs that are no faults')
    .option('--json', 'print JSON instead of a table')
    .option('--html <file>', HTML_HELP)
    .option('--junit <file>', 'also write JUnit XML, with a failed test for each fault that counts')
    .option('--bcf <file>', 'also write BCF 2.1, with a topic for each fault that counts')
    .option('--exit-zero', 'exit with 0 even if there are faults')
    .addHelpText('after', MORE_HELP)
    .action(run);
}

async function run(files: string[], options: Options): Promise<void> {
  const { hull, solid, splitShells, hideTouching, against = [], ignoreFile = [], rules: ruleFiles = [] } = options;
  const lengthOf = (name: 'clearance' | 'tolerance'): Length | undefined =>
    options[name] === undefined ? undefined : parseLength(options[name], `--${name}`);
  const [clearance, tolerance] = [lengthOf('clearance'), lengthOf('tolerance')];
  const threads = options.threads === undefined ? undefined : parseCount(options.threads, '--threads', MOST_THREADS);
  const named = [...files, ...against, ...ignoreFile, ...ruleFiles, ...(options.baseline ? [options.baseline] : [])];
  await reserveOutputs(options, named);
  const rules = await readAllRules(options);
  const baseline = options.baseline === undefined ? undefined : await readJSON(options.baseline, readBaseline);

  const { outcome, write } = await withProgress('Reading', async (update) => {
    update(0, 1);
    const { unit, inputs, warnings, build } = await openAssembly(files, { ...options, onProgress: update }, against);
    // The files may have named others, which must not be overwritten either.
    const write = await reserveOutputs(options, [...named, ...inputs]);
    if (options.bcf && !unit) {
      throw new OsculateError(
        'INVALID_ARGUMENT',
        '--bcf gives places in metres, but the files state no unit. Add --unit.',
      );
    }
    const check = planCheck({
      ...{ unit, clearance, tolerance, hull, solid, splitShells, rules, baseline, hideTouching, threads },
      isTwoSided: against.length > 0,
      onProgress: (done, total, stage) => update(done, total, STAGES[stage]),
    });
    return { outcome: await check(await build(), warnings), write };
  });

  const { report } = outcome;
  if (report.failures > 0 && !options.exitZero) process.exitCode = Exit.Faults;
  printWarnings(report.warnings);
  if (options.json) printJSON(report);
  else printLines(await reportLines(outcome, options.all));
  await write(outcome, [...files, ...against]);
  if (options.html && !options.json) printLines([`The 3D report is in ${resolve(options.html)}`]);
}

async function readJSON<Result>(file: string, read: (json: unknown) => Result): Promise<Result> {
  const { bytes } = await openSource(file);
  return inFile(file, () => read(parseJSON(bytes)));
}

/** Ignore patterns come last, so they win. */
async function readAllRules({ rules = [], ignore = [], ignoreFile = [] }: Options): Promise<ParsedRule[]> {
  const lists: ParsedRule[][] = [];
  for (const file of rules) lists.push(await readJSON(file, (json) => readRules(json, file)));
  const patterns = await readIgnoreRules(ignore, ignoreFile);
  return [
    ...lists.flat(),
    ...patterns.map(({ text, sides }) => ({ text: `"${text}"`, sides, ignore: true, isIgnorePattern: true })),
  ];
}
