// The broad phase of `collide`: a float32 box round each body, and each box against four others at a time.
import { LaneKind, MOST_BODIES, MOST_QUERIES, ShapeField, USUAL_QUERIES } from '../layout';
import { roundOff } from './cso';
import { Addresses, Row } from './gather';
import { add, at, less, mulAdd, not, or, splat } from './lanes';
import { Matrix, POSE, Quaternion } from './rotation';
import { addQuery, queryCount } from './solve';
import { Vec } from './vector';

/** The boxes of four bodies, about the first body's position. A side that is NaN parts nothing. */
@unmanaged
class Boxes {
  @inline
  get low(): Vec<f32> {
    return changetype<Vec<f32>>(this);
  }

  @inline
  get high(): Vec<f32> {
    return at<Vec<f32>>(changetype<usize>(this), 3);
  }

  @inline
  get next(): Boxes {
    return at<Boxes>(changetype<usize>(this), 6);
  }
}

const BOXES_BYTES: usize = 96;
const boxes = memory.data((MOST_BODIES / 4) * (BOXES_BYTES as i32), 16);

/** Added to every side, since a box that is smaller still would be lost to underflow. */
const LEAST_PADDING: f64 = 1e-30;

/** More than a float64 changes, as a share of itself, when it is rounded to float32. */
const NARROWING: f64 = 2 ** -22;

/** For each query: its environment and its two bodies, as three u32. */
export const candidates = memory.data(12 * MOST_QUERIES, 16);

let bodies: usize = 0;
let bodyCount: usize = 0;
let tested: usize = 0;
let poses: usize = 0;
let givenBoxes: usize = 0;
let hasGivenBoxes = false;
let environmentCount: usize = 0;

/** The body whose pairs come next. */
let environment: usize = 0;
let body: usize = 0;

/**
 * `records` holds the address of each body's shape. `pairs` has a row of 32-bit words for each body, with a bit set
 * for each later body to test it against. `boxes` has six float64 for each pose, read only for shapes of kind `None`.
 */
export function startCulling(
  records: usize,
  length: usize,
  pairs: usize,
  allPoses: usize,
  boxes: usize,
  count: usize,
): void {
  bodies = records;
  bodyCount = length;
  tested = pairs;
  poses = allPoses;
  givenBoxes = boxes;
  environmentCount = count;
  environment = body = 0;
  hasGivenBoxes = false;
  for (let each: usize = 0; each < length; each++) if (isUncovered(each)) hasGivenBoxes = true;
}

export function isCulling(): bool {
  return environment < environmentCount;
}

function shapeOf(body: usize): usize {
  return load<u32>(bodies + 4 * body);
}

function isUncovered(body: usize): bool {
  return load<i32>(shapeOf(body), ShapeField.Kind) === LaneKind.None;
}

function poseOf(body: usize): usize {
  return poses + POSE * (environment * bodyCount + body);
}

/** Its fields read, in their first lane, one body's box. */
function boxOf(body: usize): Boxes {
  return changetype<Boxes>(boxes + BOXES_BYTES * (body / 4) + 4 * (body % 4));
}

/** The box around each body's own box. It is looser than six support points would give, and far quicker. */
function boundFour(first: usize): void {
  const shapes = Addresses.temporary<f32>();
  const placed = Addresses.temporary<f32>();
  const origin = Addresses.temporary<f32>();
  const last = bodyCount - 1;
  const second = min<usize>(first + 1, last);
  const third = min<usize>(first + 2, last);
  const fourth = min<usize>(first + 3, last);
  const start = poseOf(0);
  shapes.setAll(shapeOf(first), shapeOf(second), shapeOf(third), shapeOf(fourth));
  placed.setAll(start + POSE * first, start + POSE * second, start + POSE * third, start + POSE * fourth);
  origin.setAll(start, start, start, start);
  const turn = Quaternion.temporary<f32>().gatherFromPoses(placed);
  const rotation = Matrix.temporary<f32>().setRotation(turn);
  const middle = Row.temporary<f32>().gatherFromShapes(shapes, ShapeField.BoxCenter);
  const half = Row.temporary<f32>().gatherFromShapes(shapes, ShapeField.BoxExtent);
  const position = Row.temporary<f32>().gatherDifference(placed, origin);
  const radius = middle.w;
  const scale = add<f32>(add<f32>(middle.oneNorm(), half.oneNorm()), add<f32>(position.oneNorm(), radius));
  const padding = or(
    mulAdd<f32>(scale, roundOff<f32>(), add<f32>(radius, splat<f32>(LEAST_PADDING))),
    not(turn.isOrdinary()),
  );
  middle.add(rotation.apply(middle, middle), position);
  half.add(rotation.reachOf(half, half), position.set(padding, padding, padding));
  boxOf(first).low.subtract(middle, half);
  boxOf(first).high.add(middle, half);
}

function takeGivenBox(body: usize): void {
  const given = givenBoxes + 48 * (environment * bodyCount + body);
  for (let side: usize = 0; side < 6; side++) {
    const coordinate = load<f64>(given + 8 * side) - load<f64>(poseOf(0) + 8 * (side % 3));
    const padding = abs<f64>(coordinate) * NARROWING + LEAST_PADDING;
    store<f32>(
      changetype<usize>(boxOf(body)) + 16 * side,
      (side < 3 ? coordinate - padding : coordinate + padding) as f32,
    );
  }
}

function boundAll(): void {
  for (let first: usize = 0; first < bodyCount; first += 4) boundFour(first);
  for (let body: usize = 0; hasGivenBoxes && body < bodyCount; body++) {
    if (isUncovered(body)) takeGivenBox(body);
  }
}

/** Adds a query for each later body whose box meets that of `a`. */
function addPairsOf(a: usize): void {
  const box = changetype<usize>(boxOf(a));
  const lowX = v128.load32_splat(box);
  const lowY = v128.load32_splat(box, 16);
  const lowZ = v128.load32_splat(box, 32);
  const highX = v128.load32_splat(box, 48);
  const highY = v128.load32_splat(box, 64);
  const highZ = v128.load32_splat(box, 80);
  const rowWords = (bodyCount + 31) / 32;
  for (let word = a / 32; word < rowWords; word++) {
    let meeting = load<u32>(tested + 4 * (a * rowWords + word));
    const end = min<usize>(32 * word + 32, bodyCount);
    let first = max<usize>(32 * word, (a + 1) & ~3);
    for (let four = boxOf(first); first < end; first += 4, four = four.next) {
      const low = four.low;
      const high = four.high;
      const before = or(or(less<f32>(high.x, lowX), less<f32>(high.y, lowY)), less<f32>(high.z, lowZ));
      const beyond = or(or(less<f32>(highX, low.x), less<f32>(highY, low.y)), less<f32>(highZ, low.z));
      meeting &= ~((i32x4.bitmask(or(before, beyond)) as u32) << (first as u32));
    }
    for (; meeting !== 0; meeting &= meeting - 1) {
      const b = 32 * word + ctz<u32>(meeting);
      const candidate = candidates + 12 * queryCount();
      store<u32>(candidate, environment as u32);
      store<u32>(candidate, a as u32, 4);
      store<u32>(candidate, b as u32, 8);
      addQuery(shapeOf(a), poseOf(a), shapeOf(b), poseOf(b));
    }
  }
}

/** Goes on from where it last stopped, until there are enough queries to solve or no environments are left. */
export function addCandidates(): void {
  while (isCulling() && queryCount() < (USUAL_QUERIES as usize)) {
    if (body === 0) boundAll();
    addPairsOf(body++);
    if (body + 1 < bodyCount) continue;
    body = 0;
    environment++;
  }
}
