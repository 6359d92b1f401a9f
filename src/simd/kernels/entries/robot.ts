// The kernel of osculate/robot. src/robot/lanes/lanes.ts declares it for the host.
import { Addresses } from '../gather';
import { add, bitsOf, mul, not, splat, sub } from '../lanes';
import { numberAt, placeJoints, placeRoot } from '../robot/kinematics';
import { FLOAT_ROUND_OFF, GeomField, JointField, PairField } from '../robot/layout';
import { isNear, placeCenter, prepare, screen, state } from '../robot/screen';

let joints: usize = 0;
let endOfJoints: usize = 0;
let parts: usize = 0;
let endOfParts: usize = 0;

/** The records of the joints, the root's first, and of the robot's parts. */
export function setRobot(firstJoint: usize, jointCount: usize, firstPart: usize, partCount: usize): void {
  joints = firstJoint;
  endOfJoints = firstJoint + jointCount * JointField.Bytes;
  parts = firstPart;
  endOfParts = firstPart + partCount * GeomField.Bytes;
  placeRoot(joints);
}

/** Call for the geoms whose records have been written. */
export function prepareGeoms(first: usize, end: usize): void {
  for (let geom = first; geom < end; geom += GeomField.Bytes)
    prepare(geom, load<u32>(geom, GeomField.Joint) === joints);
}

/**
 * Screens each pair in each row, and returns a bit for each row that is proved to collide. `undecided` gets such bits
 * for each pair: the rows where it is not proved apart. With `stopsAtHit` those hold only if there is no hit at all.
 */
export function screenRows(
  rows: usize,
  rowCount: i32,
  rowBytes: usize,
  pairs: usize,
  pairCount: usize,
  undecided: usize,
  stopsAtHit: bool,
): i32 {
  const addresses = Addresses.temporary<f32>();
  const slideRoundOff = splat<f32>(FLOAT_ROUND_OFF * (2 * ((endOfJoints - joints) / JointField.Bytes) + 8));
  let hits = 0;
  memory.fill(undecided, 0, 4 * pairCount);
  for (let row = (rowCount - 1) & ~3; row >= 0 && !(stopsAtHit && hits !== 0); row -= 4) {
    for (let lane = 0; lane < 4; lane++) addresses.set(lane, rows + min<i32>(row + lane, rowCount - 1) * rowBytes);
    const roundOff = mul<f32>(placeJoints(joints, endOfJoints, addresses), slideRoundOff);
    for (let part = parts; part < endOfParts; part += GeomField.Bytes) placeCenter(part);
    state.revision += 2;
    state.touching = splat<f32>(0);
    for (let next = listNear(pairs, pairCount, roundOff); next > 0; next--) {
      const i: usize = load<u32>(pairs + (next - 1) * PairField.Bytes, PairField.Near);
      const pair = pairs + i * PairField.Bytes;
      state.margin = sub<f32>(numberAt(pair + PairField.Margin), roundOff);
      state.limit = add<f32>(numberAt(pair + PairField.Limit), roundOff);
      state.undecided = splat<f32>(0);
      screen(load<u32>(pair, PairField.A), load<u32>(pair, PairField.B), not(state.touching));
      store<i32>(undecided + 4 * i, load<i32>(undecided + 4 * i) | (bitsOf<f32>(state.undecided) << row));
    }
    hits |= bitsOf<f32>(state.touching) << row;
  }
  return hits;
}

/** Returns how many pairs it has listed. There is no branch on each, since which are near is as good as random. */
function listNear(pairs: usize, pairCount: usize, roundOff: v128): usize {
  let count: usize = 0;
  for (let i: usize = 0; i < pairCount; i++) {
    const pair = pairs + i * PairField.Bytes;
    const limit = add<f32>(numberAt(pair + PairField.Limit), roundOff);
    store<u32>(pairs + count * PairField.Bytes, i as u32, PairField.Near);
    count += inline.always(isNear(load<u32>(pair, PairField.A), load<u32>(pair, PairField.B), limit)) as usize;
  }
  return count;
}
