import { extname } from 'node:path';
import type { Command } from 'commander';
import { lengthIn, parseLength } from '../../check/lengths.ts';
import { sizeOf } from '../../check/parts/part.ts';
import { formatLength, plural } from '../../check/text.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import { type Collider, compound, type Decomposition, decompose, mesh, type Shape, toMesh } from '../../index.ts';
import { writeGLB, writeOBJ } from '../../io/write.ts';
import { writeScene } from '../../world/document.ts';
import { decompositionPage } from '../report/pages.ts';
import { HTML_HELP, reservePage } from '../report/write.ts';
import { addInputOptions, FILES_HELP, type InputOptions, openAssembly } from '../shared/assembly.ts';
import { parseCount } from '../shared/options.ts';
import { checkOutput, writeOutput } from '../shared/output.ts';
import { withProgress } from '../shared/progress.ts';
import { printJSON, printLines, printWarnings, warnLine } from '../shared/terminal.ts';

interface Options extends InputOptions {
  output: string;
  tolerance?: string;
  maxParts?: string;
  solid?: boolean;
  json?: boolean;
  html?: string;
}

type Writer = (result: Decomposition, name: string, unit: string | null) => Uint8Array | string;

const hullsOf = ({ shape }: Decomposition, name: string): (Collider & { name: string })[] =>
  shape.children.map((child, i) => ({ shape: child.shape, name: `${name}_hull${i + 1}` }));

const WRITERS = new Map<string, Writer>([
  ['.glb', (result, name, unit) => writeGLB(hullsOf(result, name), { unit })],
  ['.obj', (result, name) => writeOBJ(hullsOf(result, name))],
  ['.json', ({ shape }, name, unit) => `${JSON.stringify(writeScene([{ name, shape }], 3, unit))}\n`],
]);

const MORE_HELP = `
GLB and OBJ get one named part for each hull. JSON gets a scene of one compound.

Examples:
  osculate decompose mug.obj -o mug-hulls.glb
  osculate decompose bracket.stl -o bracket.json --unit mm --tolerance 0.5mm --max-parts 32`;

export function define(command: Command): void {
  command
    .description('Covers all that is in a file with few convex hulls, which keep its holes and cavities open.')
    .argument('<file>', FILES_HELP)
    .requiredOption('-o, --output <file>', 'a .glb, .obj or .json file to write')
    .option('--tolerance <length>', 'how far a hull may stray from the model (default: 2% of its diagonal)')
    .option('--max-parts <count>', 'the most hulls to make (default: 256)');
  addInputOptions(command)
    .option('--solid', 'fill the model however large the holes in its surface are')
    .option('--json', 'print the summary as JSON')
    .option('--html <file>', HTML_HELP)
    .addHelpText('after', MORE_HELP)
    .action(run);
}

async function run(file: string, options: Options): Promise<void> {
  const { output } = options;
  const write = WRITERS.get(extname(output).toLowerCase());
  if (!write) refuse('INVALID_ARGUMENT', '--output', 'a name that ends in .glb, .obj or .json', output);
  const length = options.tolerance === undefined ? undefined : parseLength(options.tolerance, '--tolerance');
  if (length?.value === 0) refuse('INVALID_ARGUMENT', '--tolerance', 'above zero', options.tolerance);
  const maxParts = options.maxParts === undefined ? undefined : parseCount(options.maxParts, '--max-parts');
  const writePage = await reservePage(options.html, [file]);
  const assembly = await openAssembly([file], options);
  await checkOutput(output, assembly.inputs);
  const { unit } = assembly;
  const wanted = length && lengthIn(length, unit);

  const parts = await assembly.build(mesh);
  if (parts.length === 0 || !parts.every(({ shape }) => Number.isFinite(sizeOf(shape)))) {
    const fault = parts.length === 0 ? 'it has no parts' : 'it has a part without end, which no hulls can cover';
    throw new OsculateError('UNSUPPORTED', `${file}: ${fault}.`);
  }
  const result = await withProgress('Decomposing', (update) =>
    decompose(asOneMesh(parts, options.solid), {
      tolerance: wanted,
      maxParts,
      onProgress: (share) => update(share, 1),
    }),
  );
  await writeOutput(output, write(result, parts.length === 1 ? parts[0].name : 'model', unit));

  printWarnings(assembly.warnings);
  report(result, unit, options);
  await writePage?.(decompositionPage(file, parts, result, assembly));
}

function asOneMesh(children: Collider[], solid: boolean | undefined): Shape {
  const { vertices, indices } = toMesh(compound({ children }));
  return mesh({ vertices, indices, solid });
}

function report({ shape, error, tolerance, converged }: Decomposition, unit: string | null, options: Options): void {
  const parts = shape.children.length;
  const [hulls, stray, allowed] = [plural(parts, 'hull'), formatLength(error, unit), formatLength(tolerance, unit)];
  if (!converged) warnLine(`warning: stopped at ${hulls}, short of the tolerance of ${allowed}. Raise --max-parts.`);
  if (options.json) printJSON({ version: 1, unit, parts, error, tolerance, converged });
  else printLines([`Wrote ${hulls} to ${options.output}, within ${stray} of the model (tolerance ${allowed}).`]);
}
