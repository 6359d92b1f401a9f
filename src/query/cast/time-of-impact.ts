import type { Core } from '../../convex/core.ts';
import { Stop } from '../../core/advancement.ts';
import { refuseReach, WIDEST_MARGIN } from '../../core/checks.ts';
import { Scratch } from '../../core/context.ts';
import { refuse } from '../../core/errors.ts';
import { castShare, shareInRange } from '../../core/far-motion.ts';
import type { Impact } from '../../core/types.ts';
import { RelativeMotion } from '../../geometry/motion.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { checkOptions, Query } from '../pair-query.ts';
import { checkWitness, createVec3, writeWitness } from '../results.ts';
import { ConvexCast } from './convex-cast.ts';
import { isDeformable, type Moving, MovingReader } from './moving.ts';

/** Options of `timeOfImpact`. */
export interface ImpactOptions {
  /** Shapes no farther apart than this count as touching. 0 by default. */
  margin?: number;
  /** Skips contacts at the start that are not closing. Later ones still hit. */
  ignoreSeparating?: boolean;
  /** Written and returned in place of a new result. Make one with `createImpact`. */
  out?: Impact;
}

class Cast extends Query implements CastQuery {
  readonly motion = new RelativeMotion();
  ignoreSeparating = false;
  time = Number.NaN;
  converged = true;
  private readonly readerA = new MovingReader('a', this.a, this.motion.a);
  private readonly readerB = new MovingReader('b', this.b, this.motion.b);
  private readonly convex = new ConvexCast(this.motion);

  readMoving(a: Moving, b: Moving, options: ImpactOptions | undefined): void {
    this.readerA.read(a);
    this.readerB.read(b);
    this.motion.offset.subtract(this.b.transform.origin, this.a.transform.origin);
    this.motion.begin();
    this.maxDistance = 0;
    this.ignoreSeparating = false;
    if (options === undefined) return;
    checkOptions(options);
    const { margin = 0, ignoreSeparating = false } = options;
    if (typeof margin !== 'number' || !(margin >= 0)) refuseReach(margin, 'margin');
    if (typeof ignoreSeparating !== 'boolean') {
      refuse('INVALID_ARGUMENT', 'ignoreSeparating', 'true or false', ignoreSeparating);
    }
    checkWitness(options.out, 'createImpact');
    this.maxDistance = Math.min(margin, WIDEST_MARGIN);
    this.ignoreSeparating = ignoreSeparating;
  }

  /** Returns whether there is an impact. */
  run(): boolean {
    const { shape: a } = this.a;
    const { shape: b } = this.b;
    this.time = Number.POSITIVE_INFINITY;
    if (a.core !== null && b.core !== null) this.castCores(a.core, b.core);
    else if (!(a === b && isDeformable(a) && a.castAgainstItself(this))) this.engine.cast(this);
    return this.time <= 1;
  }

  private castCores(a: Core, b: Core): void {
    const { convex } = this;
    convex.pair.a = a;
    convex.pair.b = b;
    convex.margin = this.maxDistance;
    convex.ignoreSeparating = this.ignoreSeparating;
    convex.time = 0;
    convex.end = 1;
    convex.approach.set(0, 0, 0);
    const stop = convex.run();
    if (stop >= Stop.Contact) convex.report(this, stop);
  }
}

const casts = /* @__PURE__ */ new Scratch(() => new Cast());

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
  const cast = casts.get();
  cast.readMoving(a, b, options);
  if (!cast.run()) return null;
  const out = options?.out ?? createImpact();
  out.time = cast.time;
  out.converged = cast.converged;
  writeWitness(cast.result, out);
  return out;
}

/** Apart from `timeOfImpact`, which would otherwise allocate this closure's context on every call. */
function castAfar(a: Moving, b: Moving, share: number, options?: ImpactOptions): Impact | null {
  return castShare([a, b], share, ([nearA, nearB]) => timeOfImpact(nearA, nearB, options));
}
