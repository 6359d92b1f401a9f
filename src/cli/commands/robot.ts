import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { lengthIn, parseLength } from '../../check/lengths.ts';
import { OsculateError } from '../../core/errors.ts';
import { RobotLog } from '../report/robot-log.ts';
import { HTML_HELP, reservePage } from '../report/write.ts';
import { type CellOptions, openCell } from '../robot/cell.ts';
import { addRobotFileOptions } from '../robot/files.ts';
import { jsonFormat, textFormat } from '../robot/print.ts';
import { readTable } from '../robot/table/table.ts';
import { restRow, tasksOf } from '../robot/tasks.ts';
import { checkAll } from '../robot/threads.ts';
import { Exit } from '../shared/exit.ts';
import { IGNORE_HELP } from '../shared/ignore.ts';
import { collect, parseCount } from '../shared/options.ts';
import { checkOutput } from '../shared/output.ts';
import { withProgress } from '../shared/progress.ts';
import { isOutputOpen, printLines, printWarnings } from '../shared/terminal.ts';

interface Options extends CellOptions {
  joints?: string;
  degrees?: boolean;
  clearance?: string;
  path?: boolean;
  threads?: string;
  json?: boolean;
  html?: string;
}

const MORE_HELP = `
A joint table has a column for each joint, headed by its name, in radians and metres.
A heading may give another unit: "elbow (deg)", "grip (mm)".

Exit status: 0 when clean, 1 when there are faults, 2 for bad input.

Examples:
  osculate robot arm.urdf --srdf arm.srdf --joints poses.csv
  osculate robot arm.urdf --obstacles cell.glb --joints path.csv --path --clearance 10mm
  osculate robot arm.urdf --obstacles table.stl --obstacle-unit mm --ignore 'finger*,part'`;

const MOST_THREADS = 256;

export function define(command: Command): void {
  addRobotFileOptions(command.description("Checks a robot's links against each other and against obstacles."))
    .option('--srdf <file>', 'skip the pairs that it disables')
    .option('--obstacles <file...>', "models in the frame of the robot's root link")
    .option('--joints <file>', 'CSV or JSON with a pose a row, or - for standard input (default: all joints at zero)')
    .option('--clearance <length>', 'the gap to keep, such as 10mm; a bare number is in metres')
    .option('--path', 'prove the move from each row to the next, not the rows alone')
    .option('--degrees', 'the angles in the table are degrees')
    .option('--obstacle-unit <unit>', 'of obstacle files that state none (default: m)')
    .option('--ignore <a,b>', IGNORE_HELP, collect)
    .option('--threads <count>', 'how many to use (default: all cores)')
    .option('--json', 'print JSON instead of sentences')
    .option('--html <file>', HTML_HELP)
    .addHelpText('after', MORE_HELP)
    .action(run);
}

async function run(file: string, options: Options): Promise<void> {
  const { joints, path = false, degrees: inDegrees = false } = options;
  const clearance = options.clearance === undefined ? 0 : lengthIn(parseLength(options.clearance, '--clearance'), 'm');
  const threads =
    options.threads === undefined ? availableParallelism() : parseCount(options.threads, '--threads', MOST_THREADS);
  if (path && joints === undefined) throw new OsculateError('INVALID_ARGUMENT', '--path needs a table: add --joints.');
  const writePage = await reservePage(
    options.html,
    [file, joints ?? [], options.srdf ?? [], options.obstacles ?? []].flat(),
  );
  const log = writePage && new RobotLog();
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const inputs = log && [];
  const cell = await openCell(file, options, warn, inputs);
  if (options.html && inputs) await checkOutput(options.html, inputs);
  const { description } = cell;
  const settings = { clearance, path };
  const format = options.json ? jsonFormat(description.name, settings) : textFormat(settings);
  const totals = { checked: 0, failed: 0 };

  await withProgress('Checking', async (onProgress, clearProgress) => {
    const table = { joints: description.joints, inDegrees, warn, onProgress };
    const rows = joints === undefined ? [restRow(description)] : readTable(joints, table);
    for await (const checked of checkAll(tasksOf(rows, path), cell, settings, threads)) {
      const { tasks, faults } = checked;
      totals.checked += tasks.length;
      log?.add(checked);
      if (faults.length === 0) continue;
      totals.failed += new Set(faults.map(({ row }) => row)).size;
      process.exitCode ||= Exit.Faults;
      clearProgress();
      printLines(format.faults(faults));
      // With a fault found, the status is settled. Only a page would still gain from the rest of the table.
      if (!(await isOutputOpen()) && !log) break;
    }
  });
  printWarnings([...warnings]);
  printLines(format.end(totals));
  if (log) await writePage(log.page(file, cell, settings, totals, [...warnings]));
}
