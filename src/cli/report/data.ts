// What the command hands to its pages.

import type { CheckedPair, RuleUse, Status } from '../../check/report.ts';
import type { Quaternion, Vec3 } from '../../core/types.ts';

/** The triangles of one shape, for drawing. Triangles that meet share their indices. */
export interface Drawing {
  /** Relative to `center`, so that float32 is enough however far the shape is from its origin. */
  vertices: Float32Array;
  indices: Uint32Array;
  center: Vec3;
  solid: boolean;
  /** Whether this is only a piece of a shape without end. */
  endless: boolean;
  /** The JSON of a shape that is not made of triangles, from which the page can mesh it more finely. */
  exact?: string;
}

export interface Model {
  drawings: Drawing[];
  parts: { name: string; drawing: number; position: Vec3; rotation: Quaternion }[];
}

export interface PageData {
  /** The names of the files, without their folders. */
  title: string;
  unit: string | null;
  up: 'y' | 'z';
  warnings: string[];
}

/** Only a robot's page lists the pairs that are clear, and only one with a baseline the faults that are fixed. */
export type PageStatus = Status | 'clear' | 'fixed';

/** A checked pair, with its parts given by their places in the model. */
export interface PagePair extends Omit<CheckedPair, 'a' | 'b' | 'idA' | 'idB' | 'status' | 'fault'> {
  status: PageStatus;
  fault?: boolean;
  note?: string;
  a: number;
  b: number;
}

export interface CheckData extends PageData {
  view: 'check';
  model: Model;
  pairs: PagePair[];
  clearance: number | null;
  tolerance: number | null;
  hull: boolean;
  rules: RuleUse[];
  /** Null without a baseline. */
  fixed: CheckedPair[] | null;
}

export interface DecompositionData extends PageData {
  view: 'decompose';
  original: Model;
  hulls: Model;
  volumes: number[];
  error: number;
  tolerance: number;
  converged: boolean;
}

/** Two parts that are too close in a row, or `time` of the way along the move from it. */
export interface RobotFault {
  row: number;
  a: string;
  b: string;
  status: Status;
  from: number[];
  to?: number[];
  time: number;
}

export interface RobotData extends PageData {
  view: 'robot';
  /** This and `obstacles` are JSON, from which the page makes a Robot of its own. */
  description: string;
  obstacles: string;
  ignore: [string, string][];
  clearance: number;
  /** A gap or an overlap within this is touching. */
  touching: number;
  /** Whether `checked` and `failed` count moves, not rows. */
  path: boolean;
  checked: number;
  failed: number;
  /** The joint values of the first row. */
  start: number[];
  faults: RobotFault[];
}

export type Page = CheckData | DecompositionData | RobotData;
