// Checking some rows of a table. The main thread and each worker have a Checker of their own.
import { type Collider, distance, type Vec3 } from '../../index.ts';
import type { LinkPair } from '../../robot/description.ts';
import { Robot } from '../../robot/robot.ts';
import { type Cell, TOUCHING } from './cell.ts';
import type { Row } from './table/columns.ts';

export interface Settings {
  /** In metres. */
  clearance: number;
  /** Whether the moves between rows are checked, not the rows alone. */
  path: boolean;
}

/** A row with its number, from 1. On a path, `to` is where the move from it ends. */
export interface Task extends Row {
  row: number;
  to?: number[];
}

/** A pair that is too close in a row, or the first that gets so on the move from a row. */
export interface Fault {
  row: number;
  line?: number;
  a: string;
  b: string;
  status: 'overlapping' | 'touching' | 'near';
  /** Of a move: how far along it. */
  time?: number;
  /** Of a row. */
  distance?: number;
  normal?: Vec3;
  pointA?: Vec3;
  pointB?: Vec3;
}

export class Checker {
  private readonly robot: Robot;
  private readonly obstacles: Map<string | undefined, Collider>;

  constructor(
    { description, obstacles, ignore }: Cell,
    private readonly settings: Settings,
  ) {
    // The table's reader has warned of limits already, with the line.
    const options = { ignore, onWarning: (): void => {} };
    this.robot = new Robot(description, obstacles.size > 0 ? { ...options, obstacles } : options);
    this.obstacles = new Map(obstacles.bodies.map((body) => [body.name, body]));
  }

  check(tasks: Task[]): Fault[] {
    return tasks.flatMap((task) => (task.to ? this.checkMove(task, task.to) : this.checkRow(task)));
  }

  private checkRow({ row, line, values }: Task, only?: LinkPair): Fault[] {
    const pairs = this.robot
      .collisions(values, { margin: this.settings.clearance })
      .filter(([a, b]) => !only || (a === only[0] && b === only[1]));
    if (pairs.length === 0) return [];
    const links = new Map(this.robot.colliders(values).map((link) => [link.name, link]));
    const named = (name: string): Collider => links.get(name) ?? (this.obstacles.get(name) as Collider);
    return pairs.map(([a, b]) => {
      const { distance: gap, normal, pointA, pointB } = distance(named(a), named(b));
      const status = gap < -TOUCHING ? 'overlapping' : gap > TOUCHING ? 'near' : 'touching';
      return { row, line, a, b, status, distance: gap, normal, pointA, pointB };
    });
  }

  private checkMove({ row, line, values }: Task, to: number[]): Fault[] {
    const { clearance } = this.settings;
    const contact = this.robot.firstContact(values, to, { margin: clearance });
    if (!contact) return [];
    const { time, links } = contact;
    const known = time === 0 ? this.checkRow({ row, values }, links).at(0) : undefined;
    return [
      { row, line, a: links[0], b: links[1], status: known?.status ?? (clearance > 0 ? 'near' : 'touching'), time },
    ];
  }
}
