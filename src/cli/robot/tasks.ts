import type { RobotDescription } from '../../robot/description.ts';
import { Layout } from '../../robot/kinematics/configuration.ts';
import type { Row } from './table/columns.ts';

/** A row with its number, from 1. On a path, `to` is where the move from it ends. */
export interface Task extends Row {
  row: number;
  to?: number[];
}

/** Every joint at zero, or as near to it as its limits allow. */
export function restRow({ joints }: RobotDescription): Row {
  const layout = new Layout(joints);
  const values = Array.from(layout.create());
  for (const { at, lower, upper } of layout.slots) values[at] = Math.min(Math.max(values[at], lower), upper);
  return { values };
}

/** Numbers the rows, and on a path pairs each with the next. A path of one row stays where it is. */
export async function* tasksOf(rows: AsyncIterable<Row> | Iterable<Row>, path: boolean): AsyncGenerator<Task> {
  let last: Task | undefined;
  for await (const { line, values } of rows) {
    const task = { row: (last?.row ?? 0) + 1, line, values };
    if (!path) yield task;
    else if (last) yield { ...last, to: values };
    last = task;
  }
  if (path && last?.row === 1) yield last;
}
