import { answer } from './answer';
import { Cso, roundOff } from './cso';
import { Addresses, Row } from './gather';
import {
  abs,
  add,
  and,
  choose,
  div,
  flipBy,
  inverseLength,
  less,
  max,
  mul,
  mulAdd,
  mulDiff,
  neg,
  or,
  REGISTER,
  splat,
  sub,
} from './lanes';
import { Status } from './query';
import { dot, Vec } from './vector';
import { firstCso, isActive } from './wave';

/** How far off its box rounding may put a witness, and how much an axis must gain to displace an earlier one. */
const SLACK: f64 = 2 ** -48;

/** Edges nearer to parallel than this squared sine give no axis of their own: the face axes cover them. */
const PARALLEL: f64 = 1e-30;

/** The axes are numbered: A's three faces, B's three, and then for each axis of A its three pairs of edges. */
const FACES_OF_B: usize = 3;
const EDGES: usize = 6;

/** For each, two rows: which axis of A makes it and a mask for edges, then which of B and a mask for A's faces. */
const AXIS_BYTES: usize = 64;
const axes = memory.data(15 * 64, 16);
for (let axis: usize = 0; axis < 15; axis++) {
  const rows = axes + AXIS_BYTES * axis;
  if (axis < FACES_OF_B || axis >= EDGES) store<f64>(rows + 8 * (axis < EDGES ? axis : (axis - EDGES) / 3), 1);
  if (axis >= FACES_OF_B) store<f64>(rows + 8 * (axis % 3), 1, 32);
  store<i64>(rows, axis >= EDGES ? -1 : 0, 24);
  store<i64>(rows, axis < FACES_OF_B ? -1 : 0, 56);
}

function part<T>(vector: Vec<T>, axis: usize): v128 {
  return v128.load(changetype<usize>(vector) + REGISTER * axis);
}

/** Writes the gaps along A's three axes, and along B's. */
function findFaceGaps<T>(cso: Cso<T>, alongA: Vec<T>, alongB: Vec<T>): void {
  const reach = cso.rotation.reachOf(cso.coreB.extent, alongA);
  alongA.x = sub<T>(abs<T>(cso.offset.x), add<T>(reach.x, cso.coreA.extent.x));
  alongA.y = sub<T>(abs<T>(cso.offset.y), add<T>(reach.y, cso.coreA.extent.y));
  alongA.z = sub<T>(abs<T>(cso.offset.z), add<T>(reach.z, cso.coreA.extent.z));
  alongB.x = gapAcrossFaceOfB<T>(cso, 0);
  alongB.y = gapAcrossFaceOfB<T>(cso, 1);
  alongB.z = gapAcrossFaceOfB<T>(cso, 2);
}

function gapAcrossFaceOfB<T>(cso: Cso<T>, face: usize): v128 {
  const x = cso.rotation.column(face).x;
  const y = cso.rotation.column(face).y;
  const z = cso.rotation.column(face).z;
  const half = cso.coreA.extent;
  const reach = add<T>(
    dot<T>(abs<T>(x), abs<T>(y), abs<T>(z), half.x, half.y, half.z),
    part<T>(cso.coreB.extent, face),
  );
  return sub<T>(abs<T>(dot<T>(x, y, z, cso.offset.x, cso.offset.y, cso.offset.z)), reach);
}

/**
 * Writes the gaps along the cross products of one of A's axes with each of B's, and those products' squared lengths.
 * The products have parts only along A's other two axes, u and v. B's reach is worked out from those parts, not read
 * from the rotation, so that the gap is true even for a product that is mostly rounding.
 */
function findEdgeGaps<T>(cso: Cso<T>, u: usize, v: usize, gaps: Vec<T>, squares: Vec<T>): void {
  const rotation = cso.rotation;
  const ux = part<T>(rotation.column(0), u);
  const uy = part<T>(rotation.column(1), u);
  const uz = part<T>(rotation.column(2), u);
  const vx = part<T>(rotation.column(0), v);
  const vy = part<T>(rotation.column(1), v);
  const vz = part<T>(rotation.column(2), v);
  squares.set(mulAdd<T>(ux, ux, mul<T>(vx, vx)), mulAdd<T>(uy, uy, mul<T>(vy, vy)), mulAdd<T>(uz, uz, mul<T>(vz, vz)));
  const offsetU = part<T>(cso.offset, u);
  const offsetV = part<T>(cso.offset, v);
  const halfU = part<T>(cso.coreA.extent, u);
  const halfV = part<T>(cso.coreA.extent, v);
  gaps.x = sub<T>(
    abs<T>(mulDiff<T>(offsetV, ux, offsetU, vx)),
    mulAdd<T>(halfU, abs<T>(vx), mul<T>(halfV, abs<T>(ux))),
  );
  gaps.y = sub<T>(
    abs<T>(mulDiff<T>(offsetV, uy, offsetU, vy)),
    mulAdd<T>(halfU, abs<T>(vy), mul<T>(halfV, abs<T>(uy))),
  );
  gaps.z = sub<T>(
    abs<T>(mulDiff<T>(offsetV, uz, offsetU, vz)),
    mulAdd<T>(halfU, abs<T>(vz), mul<T>(halfV, abs<T>(uz))),
  );
  const acrossX = abs<T>(mulDiff<T>(uy, vz, uz, vy));
  const acrossY = abs<T>(mulDiff<T>(uz, vx, ux, vz));
  const acrossZ = abs<T>(mulDiff<T>(ux, vy, uy, vx));
  const half = cso.coreB.extent;
  gaps.x = sub<T>(gaps.x, mulAdd<T>(half.y, acrossZ, mul<T>(half.z, acrossY)));
  gaps.y = sub<T>(gaps.y, mulAdd<T>(half.x, acrossZ, mul<T>(half.z, acrossX)));
  gaps.z = sub<T>(gaps.z, mulAdd<T>(half.x, acrossY, mul<T>(half.y, acrossX)));
}

/** Gaps are compared as signed squares, so that only the winner needs a root. */
function signedSquare<T>(value: v128): v128 {
  return mul<T>(value, abs<T>(value));
}

function greatestPart<T>(vector: Vec<T>): v128 {
  return max<T>(max<T>(vector.x, vector.y), vector.z);
}

export function boxContact(cso: Cso<f32>): void {
  const gaps = Vec.temporary<f32>();
  const others = Vec.temporary<f32>();
  findFaceGaps<f32>(cso, gaps, others);
  let widest = signedSquare<f32>(max<f32>(greatestPart<f32>(gaps), greatestPart<f32>(others)));
  for (let i: usize = 0; i < 3; i++) {
    findEdgeGaps<f32>(cso, (i + 1) % 3, (i + 2) % 3, gaps, others);
    widest = max<f32>(widest, edgeSquare<f32>(gaps.x, others.x));
    widest = max<f32>(widest, edgeSquare<f32>(gaps.y, others.y));
    widest = max<f32>(widest, edgeSquare<f32>(gaps.z, others.z));
  }
  const gap = flipBy<f32>(f32x4.sqrt(abs<f32>(widest)), widest);
  cso.settleIfApart(gap);
  cso.settle(less<f32>(gap, neg<f32>(roundOff<f32>())), Status.Within);
}

/** The signed square of a gap along a unit axis; NaN, which never wins, for parallel edges. */
function edgeSquare<T>(gap: v128, squared: v128): v128 {
  return or(div<T>(signedSquare<T>(gap), squared), less<T>(squared, splat<T>(PARALLEL)));
}

/** The widest gap so far, and the number of its axis. */
@unmanaged
class Contest {
  widest: v128;
  axis: v128;

  /** On a tie the earlier axis stays, since a face gives the steadier normal. */
  @inline
  enter(gap: v128, axis: usize): void {
    const widest = this.widest;
    const wins = less<f64>(mulAdd<f64>(abs<f64>(widest), splat<f64>(SLACK), widest), gap);
    this.widest = choose(wins, gap, widest);
    this.axis = choose(wins, i32x4.splat(axis as i32), this.axis);
  }
}

/** Sets `gap`, and leaves the number of its axis in `work.x`. */
function findWidestAxis(cso: Cso<f64>): void {
  const contest = changetype<Contest>(memory.data(32, 16));
  const gaps = Vec.temporary<f64>();
  const others = Vec.temporary<f64>();
  findFaceGaps<f64>(cso, gaps, others);
  contest.widest = gaps.x;
  contest.axis = i32x4.splat(0);
  contest.enter(gaps.y, 1);
  contest.enter(gaps.z, 2);
  contest.enter(others.x, FACES_OF_B);
  contest.enter(others.y, FACES_OF_B + 1);
  contest.enter(others.z, FACES_OF_B + 2);
  contest.widest = signedSquare<f64>(contest.widest);
  for (let i: usize = 0; i < 3; i++) {
    findEdgeGaps<f64>(cso, (i + 1) % 3, (i + 2) % 3, gaps, others);
    contest.enter(edgeSquare<f64>(gaps.x, others.x), EDGES + 3 * i);
    contest.enter(edgeSquare<f64>(gaps.y, others.y), EDGES + 3 * i + 1);
    contest.enter(edgeSquare<f64>(gaps.z, others.z), EDGES + 3 * i + 2);
  }
  cso.gap = flipBy<f64>(f64x2.sqrt(abs<f64>(contest.widest)), contest.widest);
  cso.work.x = contest.axis;
}

function liesInBox(point: Vec<f64>, extent: Vec<f64>): v128 {
  const slack = splat<f64>(SLACK);
  const x = less<f64>(sub<f64>(abs<f64>(point.x), extent.x), slack);
  const y = less<f64>(sub<f64>(abs<f64>(point.y), extent.y), slack);
  return and(and(x, y), less<f64>(sub<f64>(abs<f64>(point.z), extent.z), slack));
}

/** Aims `direction` along that axis, and leaves its two rows in corners 0 and 1, both in A's space. */
function aimAlongAxis(cso: Cso<f64>): void {
  const rows = Addresses.temporary<f64>();
  rows.a = axes + AXIS_BYTES * i32x4.extract_lane(cso.work.x, 0);
  rows.b = axes + AXIS_BYTES * i32x4.extract_lane(cso.work.x, 2);
  const ofA = changetype<Row<f64>>(cso.corner(0)).gather(rows, 0);
  const ofB = changetype<Row<f64>>(cso.corner(1)).gather(rows, 32);
  cso.rotation.apply(ofB, ofB);
  const normal = cso.direction.cross(ofA, ofB);
  normal.choose(ofA.w, normal, Vec.temporary<f64>().add(ofA, ofB));
  normal.scale(normal, flipBy<f64>(inverseLength<f64>(normal.length()), normal.dot(cso.offset)));
}

/** Finds the point of A that faces B along that axis, if any does. */
function findWitness(cso: Cso<f64>): void {
  const normal = cso.direction;
  const ofA = changetype<Row<f64>>(cso.corner(0));
  const ofB = changetype<Row<f64>>(cso.corner(1));
  const witness = cso.witness;
  const onB = Vec.temporary<f64>();
  witness.flip(cso.coreA.extent, normal);
  onB.flip(cso.coreB.extent, cso.rotation.applyTransposed(normal, onB));
  onB.subtract(cso.offset, cso.rotation.apply(onB, onB));
  // A's corner slides along its edge to the plane that holds B's edge and the normal.
  const across = ofB.cross(ofB, normal);
  const slide = div<f64>(Vec.temporary<f64>().subtract(onB, witness).dot(across), ofA.dot(across));
  witness.addScaled(witness, ofA, and(slide, ofA.w));
  witness.choose(ofB.w, onB.addScaled(onB, normal, neg<f64>(cso.gap)), witness);
}

/** The widest gap is the signed distance if points of the two boxes face each other along its axis. */
function answerIfFacing(cso: Cso<f64>): void {
  const gap = cso.gap;
  const witness = cso.witness;
  const onB = Vec.temporary<f64>();
  cso.settleIfApart(gap);
  cso.rotation.applyTransposed(onB.subtract(onB.addScaled(witness, cso.direction, gap), cso.offset), onB);
  const areFacing = and(liesInBox(witness, cso.coreA.extent), liesInBox(onB, cso.coreB.extent));
  const distance = sub<f64>(gap, cso.radii);
  answer(cso, and(areFacing, cso.isClearOfLimits(distance)), distance, splat<f64>(0));
}

export function boxDistances(): void {
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) findWidestAxis(cso);
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) aimAlongAxis(cso);
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) findWitness(cso);
  for (let cso = firstCso<f64>(); isActive<f64>(cso); cso = cso.next) answerIfFacing(cso);
}
