import { readObject } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import { castShare, shareInRange } from '../../base/far-motion.ts';
import { Scratch } from '../../base/scratch.ts';
import type { Impact, Vec2 } from '../../base/types.ts';
import { Frame } from '../math/frame.ts';
import { readMargin, readOptions, readPair } from '../queries/options.ts';
import { checkWitness, createImpact, writeWitness } from '../queries/results.ts';
import { CastQuery, type Motion } from '../shapes/engine.ts';
import { centerOnA, Placed, readPose } from '../shapes/placed.ts';
import type { Moving } from '../shapes/shape.ts';
import { Advancement } from './advance.ts';

/** The options of `timeOfImpact`. */
export interface ImpactOptions {
  /** The shapes meet when they come this near. */
  margin?: number;
  /** Skips a contact at the start that is not closing. Later contacts still hit. */
  ignoreSeparating?: boolean;
  /** Filled and returned in place of a fresh result. */
  out?: Impact<Vec2>;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  query: new CastQuery(),
  advancement: new Advancement(),
  end: new Frame(),
  nearA: new Placed(),
  nearB: new Placed(),
}));

/**
 * When two moving colliders first touch, from 0 to 1, or null. Each moves in a straight line, and turns about its
 * origin at a constant rate by `to.rotation - rotation`, which may be many turns.
 */
export function timeOfImpact(a: Moving, b: Moving, options?: ImpactOptions): Impact<Vec2> | null {
  const share = Math.min(shareInRange(a?.to?.position), shareInRange(b?.to?.position));
  if (share < 1) return castAfar(a, b, share, options);
  const { margin, ignoreSeparating = false, out } = readOptions(options, '{ margin: 0.1 }');
  const { query, advancement, end, nearA, nearB } = scratch.get();
  const pair = readPair(a, b, query.pair);
  readMotion(a, 'a.to', pair.a.frame, end, query.motionA);
  readMotion(b, 'b.to', pair.b.frame, end, query.motionB);
  readMargin(margin, pair);
  if (typeof ignoreSeparating !== 'boolean') {
    refuse('INVALID_ARGUMENT', 'ignoreSeparating', 'true or false', ignoreSeparating);
  }
  checkWitness(out, 'createImpact');
  query.ignoreSeparating = ignoreSeparating;
  query.time = Number.POSITIVE_INFINITY;

  const engine = pair.a.shape.engine ?? pair.b.shape.engine;
  if (engine !== null) engine.cast(query);
  else {
    centerOnA(pair, nearA, nearB);
    if (advancement.run(nearA, nearB, nearB.frame.origin, query, ignoreSeparating))
      advancement.report(nearA, nearB, query);
  }
  if (query.time > 1) return null;
  const result = out ?? createImpact();
  result.time = query.time;
  result.converged = query.converged;
  writeWitness(pair.finding, result);
  return result;
}

/** Apart from `timeOfImpact`, which would otherwise allocate this closure's context on every call. */
function castAfar(a: Moving, b: Moving, share: number, options?: ImpactOptions): Impact<Vec2> | null {
  return castShare([a, b], share, ([nearA, nearB]) => timeOfImpact(nearA, nearB, options));
}

function readMotion({ to }: Moving, name: string, start: Frame, end: Frame, out: Motion): void {
  out.travel.set(0, 0);
  out.spin = 0;
  if (to === undefined) return;
  readPose(readObject(to, name, '{ position: [1, 0] }', 'INVALID_POSE'), name, end);
  const { vertices } = to as { vertices?: unknown };
  if (vertices !== undefined) refuse('UNSUPPORTED', `${name}.vertices`, 'left out, as no 2D shape deforms', vertices);
  if (to.position !== undefined) out.travel.subtract(end.origin, start.origin);
  if (to.rotation !== undefined) out.spin = end.angle - start.angle;
}
