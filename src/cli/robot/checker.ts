// Checking some rows of a table. The main thread and each worker have a Checker of their own.
import { type Collider, distance, type Vec3, type World } from '../../index.ts';
import { type LinkPair, type RobotDescription, stillLinks } from '../../robot/description.ts';
import { Robot } from '../../robot/robot.ts';
import { restRow, type Task } from './tasks.ts';

/** All that a Robot is made from. Every obstacle has a name that no link or other obstacle has. */
export interface Cell {
  description: RobotDescription;
  obstacles: World;
  ignore: LinkPair[];
}

/** A gap or an overlap within this, in metres, is touching: the rounding of float32 over a cell some metres wide. */
export const TOUCHING = 1e-6;

export interface Settings {
  /** In metres. */
  clearance: number;
  /** Whether the moves between rows are checked, not the rows alone. */
  path: boolean;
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
  /** Set if no joint moves either of the two. Such a fault is in every row, and is reported in the first alone. */
  still?: true;
  /** Of a row. */
  distance?: number;
  normal?: Vec3;
  pointA?: Vec3;
  pointB?: Vec3;
}

export class Checker {
  private readonly robot: Robot;
  private readonly obstacles: Map<string | undefined, Collider>;
  private readonly stillFaults: Fault[];

  constructor(
    { description, obstacles, ignore }: Cell,
    private readonly settings: Settings,
  ) {
    // The table's reader has warned of limits already, with the line.
    const options = { ignore, onWarning: (): void => {} };
    this.robot = new Robot(description, obstacles.size > 0 ? { ...options, obstacles } : options);
    this.obstacles = new Map(obstacles.bodies.map((body) => [body.name, body]));
    // Left in, these pairs would be the first contact of every move, and hide the real one.
    const still = stillLinks(description);
    const isStill = (name: string): boolean => still.has(name) || this.obstacles.has(name);
    this.stillFaults = this.checkRow({ row: 1, ...restRow(description) }, (pair) => pair.every(isStill));
    for (const { a, b } of this.stillFaults) this.robot.allow(a, b);
  }

  check(tasks: Task[]): Fault[] {
    return tasks.flatMap((task) => {
      const { row, line, to } = task;
      const still =
        row === 1
          ? this.stillFaults.map((fault): Fault => ({ ...fault, line, ...(to && { time: 0 }), still: true }))
          : [];
      return [...still, ...(to ? this.checkMove(task, to) : this.checkRow(task))];
    });
  }

  private checkRow({ row, line, values }: Task, isWanted: (pair: LinkPair) => boolean = () => true): Fault[] {
    const pairs = this.robot.collisions(values, { margin: this.settings.clearance }).filter(isWanted);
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
    const options = { margin: clearance };
    const contact = this.robot.moveCollides(values, to, options) && this.robot.firstContact(values, to, options);
    if (!contact) return [];
    const { time, links } = contact;
    const known =
      time === 0 ? this.checkRow({ row, values }, ([a, b]) => a === links[0] && b === links[1]).at(0) : undefined;
    return [
      { row, line, a: links[0], b: links[1], status: known?.status ?? (clearance > 0 ? 'near' : 'touching'), time },
    ];
  }
}
