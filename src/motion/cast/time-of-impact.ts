import { refuseReach, WIDEST_MARGIN } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import { castShare, shareInRange } from '../../base/far-motion.ts';
import { Scratch } from '../../base/scratch.ts';
import type { Impact } from '../../base/types.ts';
import { checkOptions } from '../../queries/pair-query.ts';
import { checkWitness, createVec3, writeWitness } from '../../queries/results.ts';
import { castDeforming } from './deforming.ts';
import { LinearCast } from './linear.ts';
import type { Moving } from './motion.ts';
import { PieceCast } from './pieces.ts';
import { Sweep, Verdict } from './sweep.ts';
import { TurningCast } from './turning.ts';

/** Options of `timeOfImpact`. */
export interface ImpactOptions {
  /** Shapes no farther apart than this count as touching. 0 by default. */
  margin?: number;
  /** Skips contacts at the start that are not closing. Later ones still hit. */
  ignoreSeparating?: boolean;
  /** Written and returned in place of a new result. Make one with `createImpact`. */
  out?: Impact;
}

const scratch = /* @__PURE__ */ new Scratch(() => {
  const sweep = new Sweep();
  const linear = new LinearCast(sweep);
  const turning = new TurningCast(sweep);
  return { sweep, linear, turning, pieces: new PieceCast(sweep, linear, turning) };
});

/** Makes an `out` for `timeOfImpact`. */
export function createImpact(): Impact {
  return {
    time: Number.POSITIVE_INFINITY,
    converged: true,
    normal: createVec3(),
    pointA: createVec3(),
    pointB: createVec3(),
    partA: -1,
    partB: -1,
    triangleA: -1,
    triangleB: -1,
  };
}

/**
 * When two moving colliders first touch, or null. Each goes in a line from its pose to its `to`, and turns at a constant
 * rate about its origin, the short way round. The same deforming collider on both sides is cast against itself.
 */
export function timeOfImpact(a: Moving, b: Moving, options?: ImpactOptions): Impact | null {
  const share = Math.min(shareInRange(a?.to?.position), shareInRange(b?.to?.position));
  if (share < 1) return castAfar(a, b, share, options);
  const { sweep, linear, turning, pieces } = scratch.get();
  const motionA = sweep.a.motion;
  const motionB = sweep.b.motion;
  motionA.read(a);
  motionB.read(b);
  readOptions(options, sweep);
  sweep.begin();

  const coreA = motionA.shape.core;
  const coreB = motionB.shape.core;
  if (motionA.vertices !== undefined || motionB.vertices !== undefined) castDeforming(sweep, pieces, turning);
  else if (coreA === null || coreB === null) pieces.run();
  else {
    const cast = sweep.turning ? turning : linear;
    sweep.pair.a = coreA;
    sweep.pair.b = coreB;
    if (!sweep.turning) linear.aim();
    cast.time = 0;
    const verdict = cast.run();
    if (verdict >= Verdict.Hit) sweep.record(cast.time, verdict === Verdict.Hit);
  }

  if (!sweep.found) return null;
  const out = options?.out ?? createImpact();
  out.time = sweep.time;
  out.converged = sweep.converged;
  writeWitness(sweep.finding, out);
  return out;
}

/** Apart from `timeOfImpact`, which would otherwise allocate this closure's context on every call. */
function castAfar(a: Moving, b: Moving, share: number, options?: ImpactOptions): Impact | null {
  return castShare([a, b], share, ([nearA, nearB]) => timeOfImpact(nearA, nearB, options));
}

function readOptions(options: ImpactOptions | undefined, sweep: Sweep): void {
  sweep.margin = 0;
  sweep.ignoreSeparating = false;
  if (options === undefined) return;
  checkOptions(options);
  const { margin = 0, ignoreSeparating = false } = options;
  if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'margin');
  if (typeof ignoreSeparating !== 'boolean') {
    refuse('INVALID_ARGUMENT', 'ignoreSeparating', 'true or false', ignoreSeparating);
  }
  checkWitness(options.out, 'createImpact');
  sweep.margin = Math.min(margin, WIDEST_MARGIN);
  sweep.ignoreSeparating = ignoreSeparating;
}
