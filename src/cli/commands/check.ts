import type { Command } from 'commander';
import { checkParts, isFault } from '../check/check.ts';
import { reportLines } from '../check/print.ts';
import { checkPage } from '../report/pages.ts';
import { HTML_HELP, reservePage } from '../report/write.ts';
import { FILES_HELP, openAssembly, UNIT_HELP } from '../shared/assembly.ts';
import { Exit } from '../shared/exit.ts';
import { IGNORE_HELP, readIgnoreRules } from '../shared/ignore.ts';
import { lengthIn, parseLength } from '../shared/lengths.ts';
import { collect } from '../shared/options.ts';
import { withProgress } from '../shared/progress.ts';
import { buildHulls, buildMeshes } from '../shared/shapes.ts';
import { printJSON, printLines, printWarnings } from '../shared/terminal.ts';

interface Options {
  clearance?: string;
  tolerance?: string;
  unit?: string;
  hull?: boolean;
  solid?: boolean;
  ignore?: string[];
  ignoreFile?: string[];
  json?: boolean;
  html?: string;
}

const MORE_HELP = `
Statuses:
  contained    one part is buried in the other
  overlapping  they go into each other by more than the tolerance
  touching     they meet within the tolerance; a fault only with --clearance
  near         they are apart, but closer than the clearance

Exit status: 0 when clean, 1 when there are faults, 2 for bad input.

Examples:
  osculate check assembly.glb
  osculate check assembly.glb --clearance 0.5mm --unit mm
  osculate check base.stl lid.stl --unit mm --tolerance 0.02mm
  osculate check assembly.glb --ignore 'bolt*,housing' --ignore 'seal*'
  osculate check assembly.glb --html report.html
  osculate check --hull links/*.stl --unit m --json > report.json`;

export function define(command: Command): void {
  command
    .description('Checks all parts of all files against each other.')
    .argument('<file...>', FILES_HELP)
    .option('--clearance <length>', 'the gap that parts must keep, such as 5mm')
    .option('--tolerance <length>', 'how much overlap or gap counts as touching (default: the rounding of float32)')
    .option('--unit <unit>', UNIT_HELP)
    .option('--hull', "check each part's convex hull")
    .option('--solid', 'take parts with holes in their surface as solids too')
    .option('--ignore <a,b>', IGNORE_HELP, collect)
    .option('--ignore-file <file>', 'read such patterns from a file, one a line', collect)
    .option('--json', 'print JSON instead of a table')
    .option('--html <file>', HTML_HELP)
    .addHelpText('after', MORE_HELP)
    .action(run);
}

async function run(files: string[], options: Options): Promise<void> {
  const lengths = (['clearance', 'tolerance'] as const).map((name) => {
    const text = options[name];
    return text === undefined ? undefined : parseLength(text, `--${name}`);
  });
  const writePage = await reservePage(options.html, [...files, ...(options.ignoreFile ?? [])]);
  const rules = await readIgnoreRules(options.ignore ?? [], options.ignoreFile ?? []);
  const assembly = await openAssembly(files, options.unit);
  const { unit, warnings } = assembly;
  const [clearance, tolerance] = lengths.map((length) => length && lengthIn(length, unit));

  const { parts, report } = await withProgress('Checking', async (onProgress) => {
    onProgress(0, 1);
    const parts = await (options.hull ? buildHulls(assembly) : buildMeshes(assembly, options.solid));
    const names = parts.map(({ name }) => name);
    for (const { text } of rules.filter((rule) => !rule.appliesTo(names))) {
      warnings.unshift(`the ignore pattern "${text}" matches no parts. "osculate inspect" lists their names.`);
    }
    if (parts.length < 2)
      warnings.push(`there is ${parts.length ? 'only one' : 'no'} part, so there is no pair to check.`);
    const isIgnored = (a: string, b: string): boolean => rules.some((rule) => rule.matches(a, b));
    return { parts, report: checkParts(parts, { unit, clearance, tolerance, isIgnored, onProgress }) };
  });

  if (report.pairs.some((pair) => isFault(pair, report))) process.exitCode = Exit.Faults;
  printWarnings(warnings);
  if (options.json) printJSON(report);
  else printLines(await reportLines(report));
  await writePage?.(checkPage(files, parts, report, warnings));
}
