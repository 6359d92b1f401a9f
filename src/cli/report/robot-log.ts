// Gathers what the page of `osculate robot` shows, while the table streams past.
import { type Cell, type Settings, TOUCHING } from '../robot/checker.ts';
import type { Totals } from '../robot/print.ts';
import { restRow, type Task } from '../robot/tasks.ts';
import type { Checked } from '../robot/threads.ts';
import type { RobotData, RobotFault } from './data.ts';
import { describePage } from './pages.ts';

/** A table may be endless, so only its first faults are kept. */
const MOST_FAULTS = 1000;

export class RobotLog {
  private readonly faults: RobotFault[] = [];
  private first: Task | undefined;

  add({ tasks, faults }: Checked): void {
    this.first ??= tasks[0];
    for (const { row, a, b, status, time = 0 } of faults.slice(0, MOST_FAULTS - this.faults.length)) {
      const task = tasks[row - tasks[0].row];
      this.faults.push({ row, a, b, status, from: task.values, to: task.to, time });
    }
  }

  page(file: string, cell: Cell, settings: Settings, totals: Totals, warnings: string[]): RobotData {
    const page = describePage([file], 'm', warnings);
    if (this.faults.length === MOST_FAULTS) page.warnings.push(`Only the first ${MOST_FAULTS} faults are listed.`);
    return {
      view: 'robot',
      ...page,
      ...settings,
      ...totals,
      description: JSON.stringify(cell.description),
      obstacles: JSON.stringify(cell.obstacles),
      ignore: cell.ignore,
      touching: TOUCHING,
      start: (this.first ?? restRow(cell.description)).values,
      faults: this.faults,
    };
  }
}
