import { QueryResult } from '../../convex/result.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { loadPose, storePenetration, storeSeparation } from '../cpu/columns.ts';
import { POSE, type Question, type Slice } from '../jobs/slice.ts';
import { type Codec, loadNarrow, storeNarrow } from './codec.ts';
import { type Kernel, NO_SHAPE, Verdict } from './device.ts';
import type { Resident } from './tables.ts';

/** Below this the squares of a pair's lengths underflow even in float64. */
const LEAST_SCALE = 1e-140;

/** Of the model coordinates in play: the rounding of float64 itself, which counts for a hull far from its origin. */
const CENTERING = 2 ** -30;

/** Pairs as the `Query` of cso.wgsl. All that depends on where a pair is in the world is done here, in float64. */
export class PairCodec implements Codec {
  readonly kernel: Kernel;
  readonly queryWords = 20;
  readonly answerWords: number;
  private readonly transformA = new Transform();
  private readonly transformB = new Transform();
  private readonly relative = new Transform();
  private readonly offset = new Vector();
  private readonly result = new QueryResult();
  /** The length that is 1 in the query last placed. */
  private scale = Number.NaN;
  private limit = Number.NaN;

  constructor(
    private readonly residents: readonly (Resident | null)[],
    private readonly question: Question,
  ) {
    const measures = question.kind !== 'intersects';
    this.kernel = `${measures ? 'measure' : 'touch'}By${question.method === 'mpr' ? 'Mpr' : 'Gjk'}`;
    this.answerWords = measures ? 9 : 1;
  }

  write(slice: Slice, item: number, floats: Float32Array, words: Uint32Array): void {
    const a = this.residents[slice.inputs[1][2 * item]];
    const b = this.residents[slice.inputs[1][2 * item + 1]];
    const start = this.queryWords * item;
    words[start + 3] = NO_SHAPE;
    if (!a || !b) return;
    this.place(slice, item, a, b);
    if (this.scale < LEAST_SCALE) return;
    const { relative, offset } = this;
    const shrink = 1 / this.scale;
    floats[start] = relative.xx;
    floats[start + 1] = relative.yx;
    floats[start + 2] = relative.zx;
    words[start + 3] = a.index;
    floats[start + 4] = relative.xy;
    floats[start + 5] = relative.yy;
    floats[start + 6] = relative.zy;
    words[start + 7] = b.index;
    floats[start + 8] = relative.xz;
    floats[start + 9] = relative.yz;
    floats[start + 10] = relative.zz;
    floats[start + 11] = a.bulk * shrink;
    storeNarrow(offset.scale(offset, shrink), floats, start + 12);
    floats[start + 15] = b.bulk * shrink;
    floats[start + 16] = (a.core.radius + b.core.radius) * shrink;
    floats[start + 17] = this.limit * shrink;
    floats[start + 18] = Math.max(a.core.size, b.core.size) * shrink;
  }

  read(slice: Slice, item: number, answers: Float32Array): void {
    const { kind } = this.question;
    const isFound = answers[this.answerWords * item] === Verdict.Found;
    if (kind === 'intersects') slice.outputs[0][item] = +isFound;
    else {
      const result = isFound ? this.widen(slice, item, answers) : null;
      if (kind === 'distance') storeSeparation(result, slice.outputs as Float64Array[], item);
      else storePenetration(result, slice.outputs as Float64Array[], item);
    }
  }

  private place({ inputs }: Slice, item: number, a: Resident, b: Resident): void {
    const { transformA, transformB, relative, offset, question } = this;
    loadPose(inputs[0] as Float64Array, 2 * POSE * item, transformA);
    loadPose(inputs[0] as Float64Array, 2 * POSE * item + POSE, transformB);
    offset.subtract(relative.setRelative(transformA, transformB).transformPoint(b.core.center, offset), a.core.center);
    const bulk = a.bulk + a.core.radius + b.bulk + b.core.radius;
    const span = bulk + offset.length() + CENTERING * (a.core.reach + b.core.reach);
    // No distance exceeds the span, so a wider limit says nothing more. MPR grows the shapes by a margin.
    this.limit = Math.min(question.limit, 2 * span);
    this.scale = question.kind === 'intersects' ? span + this.limit : span;
  }

  private widen(slice: Slice, item: number, answers: Float32Array): QueryResult {
    const a = this.residents[slice.inputs[1][2 * item]] as Resident;
    this.place(slice, item, a, this.residents[slice.inputs[1][2 * item + 1]] as Resident);
    const { result, transformA, scale } = this;
    const { normal, pointA, pointB } = result;
    const start = this.answerWords * item;
    result.distance = answers[start + 1] * scale;
    result.error = answers[start + 2] * scale;
    loadNarrow(answers, start + 3, normal).normalize();
    pointA.addScaled(a.core.center, loadNarrow(answers, start + 6, pointA), scale);
    transformA.transformPoint(pointA.addScaled(pointA, normal, a.core.radius), pointA);
    pointB.addScaled(pointA, transformA.rotate(normal, normal), result.distance);
    return result;
  }
}
