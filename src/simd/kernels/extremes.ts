// The `support` query: the farthest point of placed shapes, on float64 lanes.
import { LaneKind, MOST_QUERIES, ShapeField, USUAL_QUERIES, Verdict, VertexField } from '../layout';
import { scatterVectors } from './answer';
import { Addresses, Row } from './gather';
import { and, bitsOf, less, splat } from './lanes';
import { pointsA, verdicts } from './query';
import { POSE, Quaternion } from './rotation';
import { Core } from './support';
import { Vec } from './vector';

/** For each query: the index of a hull's farthest vertex among its given points, or -1. */
export const vertices = memory.data(4 * MOST_QUERIES, 16);

/** For each kind: how many queries, and then their items. */
const LIST_BYTES = 4 * (USUAL_QUERIES + 1);
const lists = memory.data((LaneKind.None + 1) * LIST_BYTES, 16);

const items = Addresses.temporary<f64>();
const shapes = Addresses.temporary<f64>();
const poses = Addresses.temporary<f64>();
const directions = Addresses.temporary<f64>();

function findTwo(kind: LaneKind): void {
  const turn = Quaternion.temporary<f64>().gatherFromPoses(poses);
  const direction = Row.temporary<f64>().gather(directions, 0);
  const isOrdinary = bitsOf<f64>(and(turn.isOrdinary(), less<f64>(splat<f64>(1e-100), direction.oneNorm())));
  turn.invert().rotate(direction.normalize(direction), direction);
  const core = Core.temporary<f64>();
  core.gather(kind, shapes);
  const point = Vec.temporary<f64>();
  const records = core.support(kind, direction, point);
  const shift = Row.temporary<f64>();
  point.addScaled(point.add(point, shift.gatherFromShapes(shapes, ShapeField.Center)), direction, shift.w);
  point.add(turn.invert().rotate(point, point), shift.gather(poses, 0));
  scatterVectors(point, pointsA + 24 * items.get(0), pointsA + 24 * items.get(1));
  for (let lane: usize = 0; lane < 2; lane++) {
    const item = items.get(lane);
    const record = lane === 0 ? i32x4.extract_lane(records, 0) : i32x4.extract_lane(records, 2);
    const isNamed = load<u32>(shapes.get(lane), ShapeField.NamesVertices) !== 0;
    store<i32>(vertices + 4 * item, isNamed ? load<i32>(record, VertexField.Source) : -1);
    if (isOrdinary & (1 << (lane as i32))) store<u8>(verdicts + item, Verdict.Within);
  }
}

/**
 * Writes `pointsA`, `vertices` and `verdicts` for at most `USUAL_QUERIES`, and returns how many are `Unproved`.
 * `records` holds the address of each shape's record, and `indices` an index into it for each query.
 */
export function findSupports(records: usize, indices: usize, allPoses: usize, allDirections: usize, count: usize): i32 {
  memory.fill(verdicts, Verdict.Unproved as u8, count);
  for (let kind = 0; kind <= LaneKind.None; kind++) store<u32>(lists + kind * LIST_BYTES, 0);
  for (let item: usize = 0; item < count; item++) {
    const list =
      lists + load<i32>(load<u32>(records + 4 * load<u32>(indices + 4 * item)), ShapeField.Kind) * LIST_BYTES;
    store<u32>(list, load<u32>(list) + 1);
    store<u32>(list + 4 * load<u32>(list), item as u32);
  }
  for (let kind = 0; kind < LaneKind.None; kind++) {
    const list = lists + kind * LIST_BYTES;
    const length = load<u32>(list);
    for (let place: u32 = 1; place <= length; place += 2) {
      for (let lane: u32 = 0; lane < 2; lane++) {
        const item: usize = load<u32>(list + 4 * min<u32>(place + lane, length));
        items.set(lane, item);
        shapes.set(lane, load<u32>(records + 4 * load<u32>(indices + 4 * item)));
        poses.set(lane, allPoses + POSE * item);
        directions.set(lane, allDirections + 24 * item);
      }
      findTwo(kind);
    }
  }
  let unproved = 0;
  for (let item: usize = 0; item < count; item++) unproved += (load<u8>(verdicts + item) === Verdict.Unproved) as i32;
  return unproved;
}
