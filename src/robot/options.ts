import { readCallback, readChoice, readObject, readReach, WIDEST_MARGIN } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Pose } from '../geometry/shape.ts';
import type { World } from '../scene/world.ts';
import { BaseWorld } from '../world/world.ts';

/** Where a robot stands, and among what. */
export interface RobotOptions {
  /** The pose of the root link. */
  base?: Pose;
  /** Every link is checked against these. Queries see each change to the world at once. */
  obstacles?: World<unknown>;
  /** Pairs that are never checked, by the names of links, held parts or obstacles: `[['base_link', 'floor']]`. */
  ignore?: readonly (readonly string[])[];
  /** Hears each warning as it is added to `robot.warnings`. `console.warn` by default. */
  onWarning?: (message: string) => void;
}

/** What every query that sees the obstacles takes. */
export interface ScopeOptions {
  /** Checks the robot's own pairs alone, or the obstacles alone. Both by default. */
  only?: 'self' | 'obstacles';
}

/** Options of `collides`, `collidesMany` and `collisions`. */
export interface MarginOptions extends ScopeOptions {
  /** Parts no farther apart than this count as touching. 0 by default, and for a field that is left out. */
  margin?: number | { self?: number; obstacles?: number };
}

/** Options of `proximity`. */
export interface ProximityOptions extends ScopeOptions {
  /** Pairs farther apart than this are left out. */
  maxDistance?: number;
}

/** Options of `clearance`. */
export interface ClearanceOptions extends ScopeOptions {
  /** With nothing this near, the search stops early and `distance` is `Infinity`. */
  maxDistance?: number;
  /** `false` stops at any pair in collision, which is much faster there: `distance` is at most 0, and `error` infinite. */
  depth?: boolean;
}

/** Options of `firstContact` and `moveCollides`. */
export interface FirstContactOptions extends MarginOptions {
  /** A gap this small counts as contact. By default 1e-4 of the largest link's radius, and at most 0.05 mm. */
  tolerance?: number;
}

/** Options of `attach`. */
export interface AttachOptions {
  /** The links and held parts that it may touch, besides the link that holds it. */
  touching?: readonly string[];
}

export function checkRobotOptions(options: RobotOptions): void {
  const {
    obstacles,
    ignore = [],
    onWarning,
  } = readObject(options, 'options', '{ srdf, obstacles }', 'INVALID_ARGUMENT');
  if (obstacles !== undefined && !(obstacles instanceof BaseWorld && obstacles.dimensions === 3)) {
    refuse('INVALID_ARGUMENT', 'options.obstacles', 'a 3D World that holds the colliders', obstacles);
  }
  if (!Array.isArray(ignore) || !ignore.every((pair) => isNameList(pair) && pair.length === 2)) {
    refuse('INVALID_ARGUMENT', 'options.ignore', "a list of pairs of names, such as [['base_link', 'floor']]", ignore);
  }
  readCallback(onWarning, 'options.onWarning');
}

export function isNameList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}

/** One length from a query's options, which may be left out. */
export function readOption<Options>(options: Options | undefined, key: keyof Options & string, usual: number): number {
  if (options === undefined) return usual;
  const value = readObject(options, 'options', `{ ${key}: 0.01 }`, 'INVALID_ARGUMENT')[key];
  return value === undefined ? usual : readReach(value, `options.${key}`);
}

/** A query's options, checked: which pairs it sees, and how near each kind may come. */
export class Scope {
  seesSelf = true;
  seesObstacles = true;
  selfMargin = Number.NaN;
  obstacleMargin = Number.NaN;

  read(options: MarginOptions | undefined): this {
    this.seesSelf = this.seesObstacles = true;
    this.selfMargin = this.obstacleMargin = 0;
    if (options === undefined) return this;
    const { only, margin } = readObject(options, 'options', '{ margin: 0.01 }', 'INVALID_ARGUMENT');
    if (only !== undefined) {
      this.seesSelf = readChoice(only, 'options.only', KINDS) === 'self';
      this.seesObstacles = !this.seesSelf;
    }
    if (typeof margin === 'object' && margin !== null && !Array.isArray(margin)) {
      for (const key in margin) readChoice(key, 'A field of options.margin', KINDS);
      this.selfMargin = readMargin(margin.self, 'options.margin.self');
      this.obstacleMargin = readMargin(margin.obstacles, 'options.margin.obstacles');
    } else this.selfMargin = this.obstacleMargin = readMargin(margin, 'options.margin');
    return this;
  }
}

const KINDS = ['self', 'obstacles'] as const;

function readMargin(value: unknown, name: string): number {
  return value === undefined ? 0 : Math.min(readReach(value, name), WIDEST_MARGIN);
}
