import { Kind } from '../../convex/core.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { loadPose, storeVector } from '../cpu/columns.ts';
import { POSE, type Slice } from '../jobs/slice.ts';
import { type Codec, loadNarrow, storeNarrow } from './codec.ts';
import { NO_SHAPE } from './device.ts';
import type { Resident } from './tables.ts';

/** Support queries as support.wgsl takes them. */
export class SupportCodec implements Codec {
  readonly kernel = 'farthest';
  readonly queryWords = 4;
  readonly answerWords = 5;
  private readonly transform = new Transform();
  private readonly along = new Vector();
  private readonly point = new Vector();

  constructor(private readonly residents: readonly (Resident | null)[]) {}

  write(slice: Slice, item: number, floats: Float32Array, words: Uint32Array): void {
    storeNarrow(this.place(slice, item), floats, this.queryWords * item);
    words[this.queryWords * item + 3] = this.residents[slice.inputs[1][item]]?.index ?? NO_SHAPE;
  }

  read(slice: Slice, item: number, answers: Float32Array): void {
    const { core, bulk, sources } = this.residents[slice.inputs[1][item]] as Resident;
    const { transform, point } = this;
    const start = this.answerWords * item;
    const vertex = answers[start + 4];
    // The host has a hull's vertex in full.
    if (core.kind === Kind.Points || core.kind === Kind.Field) point.load(core.vertices, 3 * vertex);
    else point.addScaled(core.center, loadNarrow(answers, start + 1, point), bulk);
    point.addScaled(point, this.place(slice, item), core.radius);
    storeVector(transform.transformPoint(point, point), slice.outputs[0] as Float64Array, item);
    slice.outputs[1][item] = sources ? sources[vertex] : -1;
  }

  /** Returns the direction in model space. */
  private place({ inputs }: Slice, item: number): Vector {
    const { transform, along } = this;
    loadPose(inputs[0] as Float64Array, POSE * item, transform);
    along.load(inputs[2] as Float64Array, 3 * item).normalize();
    return transform.unrotate(along, along);
  }
}
