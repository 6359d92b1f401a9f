// Finding a wave's farthest points. Float32 logs its probes, so that float64 can find the same points again.
import { LaneKind } from '../layout';
import { Corner, Cso } from './cso';
import { findCells, loadVertices, recordOf, takeFarthest } from './field';
import { at, isDouble, laneAddresses, REGISTER, splat, sub } from './lanes';
import { question } from './query';
import { Core } from './support';
import { Vec } from './vector';
import { firstCso, isActive, MOST_STEPS, WAVE } from './wave';

/** The direction in which one core was asked, in its model space, and for a hull the winner. */
@unmanaged
class Sample<T> extends Vec<T> {
  winners: v128;

  /** That of the same core in the next probe. */
  @inline
  get next(): Sample<T> {
    return at<Sample<T>>(changetype<usize>(this), 8);
  }

  /** For the first lane, or the one to whose address a sample has been moved. */
  @inline
  get record(): usize {
    return recordOf(load<u32>(changetype<usize>(this), offsetof<Sample<T>>('winners')));
  }
}

@unmanaged
export class Probe<T> {
  @inline
  get a(): Sample<T> {
    return changetype<Sample<T>>(this);
  }

  @inline
  get b(): Sample<T> {
    return at<Sample<T>>(changetype<usize>(this), 4);
  }

  @inline
  get next(): Probe<T> {
    return at<Probe<T>>(changetype<usize>(this), 8);
  }
}

/** Every probe of a float32 wave, and after them room for one step of a float64 wave. */
const log = memory.data(((WAVE / 4) * 8 * REGISTER * (MOST_STEPS + 2)) as i32, 16);
let logEnd = log;

export function clearLog(): void {
  logEnd = log;
}

/** Hulls take two passes, so that the branch on a crowded cell need not wait for its address. */
function sampleHulls<T>(core: usize, sample: usize, point: usize): void {
  let asked = changetype<Sample<T>>(sample);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, asked = asked.next) {
    const hull = cso.part<Core<T>>(core);
    asked.winners = findCells<T>(hull.table, hull.side, cso.part<Vec<T>>(point).multiply(asked, hull.extent));
  }
  asked = changetype<Sample<T>>(sample);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, asked = asked.next) {
    asked.winners = takeFarthest<T>(asked.winners, cso.part<Core<T>>(core).extent, cso.part<Vec<T>>(point));
  }
}

/** Samples one core of every CSO. The arguments are that core, its sample and its point, for the first of them. */
function sampleAll<T>(kind: LaneKind, core: Core<T>, sample: Sample<T>, point: Vec<T>): void {
  const coreOffset = changetype<usize>(core) - changetype<usize>(firstCso<T>());
  const pointOffset = changetype<usize>(point) - changetype<usize>(firstCso<T>());
  if (kind === LaneKind.Hull) {
    sampleHulls<T>(coreOffset, changetype<usize>(sample), pointOffset);
    return;
  }
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, sample = sample.next) {
    cso.part<Core<T>>(coreOffset).support(kind, sample, cso.part<Vec<T>>(pointOffset));
  }
}

function pointOfA<T>(cso: Cso<T>): Vec<T> {
  return isDouble<T>() ? cso.newest.onA : cso.newest;
}

/** Sets `newest` to the farthest point along `direction`, and `gap`. Ends the lanes that the gap proves apart. */
export function probeAll<T>(): void {
  const zero = splat<T>(0);
  let probe = changetype<Probe<T>>(logEnd);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, probe = probe.next) {
    const x = cso.direction.x;
    const y = cso.direction.y;
    const z = cso.direction.z;
    probe.a.set(x, y, z);
    cso.rotation.applyTransposedTo(sub<T>(zero, x), sub<T>(zero, y), sub<T>(zero, z), probe.b);
    if (!isDouble<T>()) cso.newest.probe = laneAddresses<T>(changetype<usize>(probe));
  }
  const first = firstCso<T>();
  sampleAll<T>(question.kindA, first.coreA, changetype<Probe<T>>(logEnd).a, pointOfA<T>(first));
  sampleAll<T>(question.kindB, first.coreB, changetype<Probe<T>>(logEnd).b, first.work);
  if (!isDouble<T>()) logEnd = changetype<usize>(probe);
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) {
    cso.setCorner(cso.newest, pointOfA<T>(cso), cso.work);
    const gap = sub<T>(zero, cso.direction.dot(cso.newest));
    cso.gap = gap;
    cso.settleIfApart(gap);
  }
}

function widen(first: usize, second: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load32_lane(second, v128.load32_zero(first), 1));
}

/** Reads one lane of each of two samples. */
export function widenDirections(first: Sample<f32>, second: Sample<f32>, out: Vec<f64>): Vec<f64> {
  const a = changetype<usize>(first);
  const b = changetype<usize>(second);
  return out.set(widen(a, b), widen(a + REGISTER, b + REGISTER), widen(a + 2 * REGISTER, b + 2 * REGISTER));
}

function repeatSupport(kind: LaneKind, core: Core<f64>, first: Sample<f32>, second: Sample<f32>, out: Vec<f64>): void {
  core.support(kind, widenDirections(first, second, Vec.temporary<f64>()), out);
}

/** Finds in float64 the corner that two float32 probes found, one for each lane. */
export function repeatProbes(cso: Cso<f64>, left: usize, right: usize, corner: Corner<f64>): void {
  const first = changetype<Probe<f32>>(left);
  const second = changetype<Probe<f32>>(right);
  const onB = Vec.temporary<f64>();
  const onA = corner.onA;
  // A hull's vertex is taken by name, since GJK aims at right angles to edges and faces, where vertices tie.
  if (question.kindA === LaneKind.Hull) loadVertices(first.a.record, second.a.record, cso.coreA.extent, onA);
  else repeatSupport(question.kindA, cso.coreA, first.a, second.a, onA);
  if (question.kindB === LaneKind.Hull) loadVertices(first.b.record, second.b.record, cso.coreB.extent, onB);
  else repeatSupport(question.kindB, cso.coreB, first.b, second.b, onB);
  cso.setCorner(corner, corner.onA, onB);
}
