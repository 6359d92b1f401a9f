import { Stop } from '../../../core/advancement.ts';
import { readObject } from '../../../core/checks.ts';
import { Scratch } from '../../../core/context.ts';
import { refuse } from '../../../core/errors.ts';
import { castShare, shareInRange } from '../../../core/far-motion.ts';
import type { Impact, Vec2 } from '../../../core/types.ts';
import { readPose } from '../../geometry/collider.ts';
import { centerOnA, SubShape } from '../../geometry/geometry.ts';
import { CastQuery, type Motion, type Moving } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import { readMargin, readOptions, readPair } from '../pair-query.ts';
import { checkWitness, createImpact, writeWitness } from '../results.ts';
import { ConvexCast } from './convex-cast.ts';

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
  cast: new ConvexCast(),
  end: new Transform(),
  nearA: new SubShape(),
  nearB: new SubShape(),
}));

/**
 * When two moving colliders first touch, from 0 to 1, or null. Each moves in a straight line, and turns about its
 * origin at a constant rate by `to.rotation - rotation`, which may be many turns.
 */
export function timeOfImpact(a: Moving, b: Moving, options?: ImpactOptions): Impact<Vec2> | null {
  const share = Math.min(shareInRange(a?.to?.position), shareInRange(b?.to?.position));
  if (share < 1) return castAfar(a, b, share, options);
  const { margin, ignoreSeparating = false, out } = readOptions(options, '{ margin: 0.1 }');
  const { query, cast, end, nearA, nearB } = scratch.get();
  const pair = readPair(a, b, query.pair);
  readMotion(a, 'a.to', pair.a.transform, end, query.motionA);
  readMotion(b, 'b.to', pair.b.transform, end, query.motionB);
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
    const stop = cast.run(nearA, nearB, nearB.transform.origin, query);
    if (stop >= Stop.Contact) cast.report(nearA, nearB, query, stop);
  }
  if (query.time > 1) return null;
  const impact = out ?? createImpact();
  impact.time = query.time;
  impact.converged = query.converged;
  writeWitness(pair.result, impact);
  return impact;
}

/** Apart from `timeOfImpact`, which would otherwise allocate this closure's context on every call. */
function castAfar(a: Moving, b: Moving, share: number, options?: ImpactOptions): Impact<Vec2> | null {
  return castShare([a, b], share, ([nearA, nearB]) => timeOfImpact(nearA, nearB, options));
}

function readMotion({ to }: Moving, name: string, start: Transform, end: Transform, out: Motion): void {
  out.travel.set(0, 0);
  out.spin = 0;
  if (to === undefined) return;
  readPose(readObject(to, name, '{ position: [1, 0] }', 'INVALID_POSE'), name, end);
  const { vertices } = to as { vertices?: unknown };
  if (vertices !== undefined) refuse('UNSUPPORTED', `${name}.vertices`, 'left out, as no 2D shape deforms', vertices);
  if (to.position !== undefined) out.travel.subtract(end.origin, start.origin);
  if (to.rotation !== undefined) out.spin = end.angle - start.angle;
}
