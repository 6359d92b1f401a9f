// A joint table as JSON: a list of rows, one row alone, or a ROS trajectory.
import { isCoordinate } from '../../../core/checks.ts';
import { describe } from '../../../core/errors.ts';
import { damaged } from '../../../io/model/faults.ts';
import { COMPONENTS } from '../../../robot/kinematics/configuration.ts';
import { listNames, quote } from '../../../robot/names.ts';
import { isNameList } from '../../../robot/options.ts';
import type { Column, Headings, Row } from './columns.ts';

export function* readJSONRows(json: unknown, headings: Headings): Generator<Row> {
  const { joint_names: names, points, configurations } = Object(json);
  const list = [points, configurations, json].find(Array.isArray);
  const rows: unknown[] = list && typeof list[0] !== 'number' ? list : [json];
  const order = isNameList(names) ? names : headings.inOrder;
  let matched: { key: string; columns: Column[] } | undefined;
  for (const [i, row] of rows.entries()) {
    const place = `row ${i + 1}`;
    const entries = entriesOf(row, order, headings, place);
    const titles = entries.map(([title]) => title);
    const key = JSON.stringify(titles);
    if (matched?.key !== key) matched = { key, columns: headings.match(titles, place) };
    const read = ({ index, heading }: Column): number => {
      const value = entries[index][1];
      return isCoordinate(value) ? value : damaged(place, `${quote(heading)} is ${describe(value)}, not a number.`);
    };
    yield { values: headings.configuration(matched.columns, read) };
  }
}

/** A heading and a value for each number. */
function entriesOf(row: unknown, order: string[], { layout }: Headings, place: string): [string, unknown][] {
  const { joints, positions } = Object(row);
  const given = [joints, positions, row].find((value) => typeof value === 'object' && value !== null);
  if (!given) damaged(place, `a row must be { name: value } or a list of numbers, but is ${describe(row)}.`);
  if (Array.isArray(given)) {
    const values = given.flat();
    if (values.length === order.length) return order.map((name, i) => [name, values[i]]);
    damaged(place, `there are ${values.length} values, but ${order.length} are needed: ${listNames(order)}.`);
  }
  return Object.entries(given).flatMap(([name, value]): [string, unknown][] => {
    const parts = COMPONENTS[layout.slotOf(name)?.type ?? 'fixed'];
    if (!parts) return [[name, value]];
    if (Array.isArray(value) && value.length === parts.length)
      return parts.map((part, i) => [`${name}.${part}`, value[i]]);
    return damaged(place, `${quote(name)} must be [${parts.join(', ')}], but is ${describe(value)}.`);
  });
}
