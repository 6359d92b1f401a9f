import { Scratch } from '../../core/context.ts';
import type { AxialSolver } from '../core.ts';
import { Cso } from './cso.ts';
import { Epa } from './epa.ts';
import { Meridian } from './meridian.ts';
import { Mpr } from './mpr.ts';
import { Refiner } from './refine.ts';
import { Sat } from './sat.ts';
import { Simplex } from './simplex.ts';

/** One CSO, and each solver's memory for working on it. */
export class Workspace {
  readonly cso = new Cso();
  readonly simplex = new Simplex(this.cso);
  readonly epa = new Epa(this.cso, this.simplex);
  readonly meridian = new Meridian(this.cso);
  readonly refiner = new Refiner(this.cso, this.simplex);
  readonly mpr = new Mpr(this.cso);
  readonly sat = new Sat(this.cso);
  /** Made by the first cylinder or cone that needs it. */
  axial: AxialSolver | null = null;
}

export const workspaces = /* @__PURE__ */ new Scratch(() => new Workspace());
