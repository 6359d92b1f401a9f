import { OsculateError, refuse } from '../core/errors.ts';
import type { Body } from './body.ts';
import type { EventLog } from './events.ts';
import type { BodyTable, TableCopy } from './table.ts';

/** A world's state at one moment, for `world.restore`. It never changes, and holds nothing that you can read. */
export class Snapshot {
  readonly #table: BodyTable;
  readonly #copy: TableCopy;
  readonly #pairs: readonly Body[];

  /** @internal */
  constructor(table: BodyTable, log: EventLog<Body>) {
    this.#table = table;
    this.#copy = table.copy();
    this.#pairs = log.before;
  }

  /** @internal */
  static restore(snapshot: unknown, table: BodyTable, log: EventLog<Body>): void {
    if (typeof snapshot !== 'object' || snapshot === null || !(#table in snapshot)) {
      refuse('INVALID_ARGUMENT', 'snapshot', 'what world.snapshot returned', snapshot);
    }
    if (snapshot.#table !== table) {
      const remedy = 'To copy a world, use World.fromJSON(world.toJSON()).';
      throw new OsculateError('INVALID_ARGUMENT', `snapshot was taken of another world. ${remedy}`);
    }
    table.restore(snapshot.#copy);
    log.before = snapshot.#pairs;
  }
}
