// A hull's farthest vertex, from its support field. The lanes find their cells together. Each then turns the register
// sideways, and tests the four candidates of its own cell at once.
import { CellField } from '../layout';
import { abs, add, and, choose, div, isDouble, less, min, mul, mulAdd, REGISTER, splat, sub } from './lanes';
import { dot, Vec } from './vector';

@unmanaged
class Cell {
  x: v128;
  y: v128;
  z: v128;
  /** The addresses of the candidates' records. */
  vertices: v128;

  @inline
  vertex(index: usize): usize {
    return load<u32>(changetype<usize>(this) + 4 * index, CellField.Vertices);
  }

  @inline
  get isCrowded(): bool {
    return this.vertex(0) === 0;
  }

  @inline
  get runStart(): usize {
    return load<u32>(changetype<usize>(this), CellField.RunStart);
  }

  @inline
  get runEnd(): usize {
    return load<u32>(changetype<usize>(this), CellField.RunEnd);
  }

  /** Here and below, `lane` is the address of one lane of a direction's x. */
  @inline
  heights(lane: usize): v128 {
    const x = v128.load32_splat(lane);
    return dot<f32>(
      this.x,
      this.y,
      this.z,
      x,
      v128.load32_splat(lane, REGISTER),
      v128.load32_splat(lane, 2 * REGISTER),
    );
  }

  /** In float64: the address of the winner's record. */
  @inline
  farthestVertex(lane: usize): usize {
    const x = v128.load64_splat(lane);
    const y = v128.load64_splat(lane, REGISTER);
    const z = v128.load64_splat(lane, 2 * REGISTER);
    const end = this.isCrowded ? this.runEnd : changetype<usize>(this) + CellField.Bytes;
    let next = this.isCrowded ? this.runStart : changetype<usize>(this);
    let best = f64x2.splat(f64.NEGATIVE_INFINITY);
    let winners = v128.load32_splat(next, CellField.Vertices);
    do {
      const cell = changetype<Cell>(next);
      const low = exactHeights(cell.vertex(0), cell.vertex(1), x, y, z);
      const high = exactHeights(cell.vertex(2), cell.vertex(3), x, y, z);
      const records = cell.vertices;
      const leaders = choose(
        f64x2.gt(high, low),
        i64x2.extend_high_i32x4_u(records),
        i64x2.extend_low_i32x4_u(records),
      );
      const heights = f64x2.pmax(low, high);
      winners = choose(f64x2.gt(heights, best), leaders, winners);
      best = f64x2.pmax(best, heights);
      next += CellField.Bytes;
    } while (next < end);
    const secondWins = f64x2.gt(f64x2.shuffle(best, best, 1, 0), best);
    return i32x4.extract_lane(choose(secondWins, f64x2.shuffle(winners, winners, 1, 0), winners), 0);
  }
}

function exactHeights(first: usize, second: usize, x: v128, y: v128, z: v128): v128 {
  const a = v128.load(first);
  const b = v128.load(second);
  const zs = f64x2.shuffle(v128.load(first, 16), v128.load(second, 16), 0, 2);
  return dot<f64>(f64x2.shuffle(a, b, 0, 2), f64x2.shuffle(a, b, 1, 3), zs, x, y, z);
}

/** The cell of a run that holds the winner. */
function bestOfRun(crowded: Cell, lane: usize): Cell {
  let best = f32x4.splat(f32.NEGATIVE_INFINITY);
  let winner = crowded.runStart;
  for (let next = winner; next < crowded.runEnd; next += CellField.Bytes) {
    const heights = changetype<Cell>(next).heights(lane);
    const pairs = f32x4.pmax(heights, f32x4.shuffle(heights, heights, 2, 3, 0, 1));
    const most = f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
    winner += (next - winner) * (i32x4.bitmask(f32x4.gt(most, best)) & 1);
    best = f32x4.pmax(best, most);
  }
  return changetype<Cell>(winner);
}

/** The address of each lane's cell. It is within the table whatever the direction, even NaN. */
export function findCells<T>(cells: v128, side: v128, direction: Vec<T>): v128 {
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  const size = add<T>(add<T>(abs<T>(x), abs<T>(y)), abs<T>(z));
  const scale = div<T>(side, add<T>(size, size));
  const last = sub<T>(side, splat<T>(1));
  const row = min<T>(last, v128.trunc<T>(mul<T>(add<T>(size, add<T>(x, y)), scale)));
  const column = min<T>(last, v128.trunc<T>(mul<T>(add<T>(size, sub<T>(x, y)), scale)));
  const index = mulAdd<T>(add<T>(row, and(less<T>(z, splat<T>(0)), side)), side, column);
  // Adding this power of two leaves a whole number in the low bits, which is quicker than a conversion.
  const shift = splat<T>(isDouble<T>() ? 2 ** 52 : 2 ** 23);
  return i32x4.add(cells, i32x4.shl(v128.xor(add<T>(index, shift), shift), 6));
}

/** In each lane, which of the four heights in that lane's register is the greatest. */
function placesOfGreatest(a: v128, b: v128, c: v128, d: v128): v128 {
  const lowAB = f32x4.shuffle(a, b, 0, 1, 4, 5);
  const lowCD = f32x4.shuffle(c, d, 0, 1, 4, 5);
  const highAB = f32x4.shuffle(a, b, 2, 3, 6, 7);
  const highCD = f32x4.shuffle(c, d, 2, 3, 6, 7);
  const first = f32x4.shuffle(lowAB, lowCD, 0, 2, 4, 6);
  const second = f32x4.shuffle(lowAB, lowCD, 1, 3, 5, 7);
  const third = f32x4.shuffle(highAB, highCD, 0, 2, 4, 6);
  const fourth = f32x4.shuffle(highAB, highCD, 1, 3, 5, 7);
  const isHigh = f32x4.gt(f32x4.pmax(third, fourth), f32x4.pmax(first, second));
  const isOdd = choose(isHigh, f32x4.gt(fourth, third), f32x4.gt(second, first));
  // A mask is -1.
  return i32x4.neg(i32x4.add(i32x4.add(isHigh, isHigh), isOdd));
}

function gatherWords(a: usize, b: usize, c: usize, d: usize, offset: usize): v128 {
  const low = f32x4.shuffle(v128.load32_zero(a + offset), v128.load32_zero(b + offset), 0, 4, 1, 5);
  return f64x2.shuffle(
    low,
    f32x4.shuffle(v128.load32_zero(c + offset), v128.load32_zero(d + offset), 0, 4, 1, 5),
    0,
    2,
  );
}

/** Sets `out` to the vertices whose records are given, stretched by `extent`. */
export function loadVertices(first: usize, second: usize, extent: Vec<f64>, out: Vec<f64>): void {
  const a = v128.load(first);
  const b = v128.load(second);
  out.x = mul<f64>(f64x2.shuffle(a, b, 0, 2), extent.x);
  out.y = mul<f64>(f64x2.shuffle(a, b, 1, 3), extent.y);
  out.z = mul<f64>(f64x2.shuffle(v128.load(first, 16), v128.load(second, 16), 0, 2), extent.z);
}

/**
 * Replaces the direction whose cells are given with each hull's farthest vertex, stretched by `extent`.
 * Returns the address of its record in float64, and of its x in its cell in
 * float32, from which `recordOf` finds the record.
 */
export function takeFarthest<T>(cells: v128, extent: Vec<T>, out: Vec<T>): v128 {
  const lanes = changetype<usize>(out);
  if (isDouble<T>()) {
    const first = changetype<Cell>(i32x4.extract_lane(cells, 0)).farthestVertex(lanes);
    const second = changetype<Cell>(i32x4.extract_lane(cells, 2)).farthestVertex(lanes + 8);
    loadVertices(first, second, changetype<Vec<f64>>(extent), changetype<Vec<f64>>(out));
    return i64x2(first as i64, second as i64);
  }
  const decisive = memory.data(16, 16);
  let cellA = changetype<Cell>(i32x4.extract_lane(cells, 0));
  let cellB = changetype<Cell>(i32x4.extract_lane(cells, 1));
  let cellC = changetype<Cell>(i32x4.extract_lane(cells, 2));
  let cellD = changetype<Cell>(i32x4.extract_lane(cells, 3));
  let crowded =
    (cellA.isCrowded as i32) |
    ((cellB.isCrowded as i32) << 1) |
    ((cellC.isCrowded as i32) << 2) |
    ((cellD.isCrowded as i32) << 3);
  if (crowded !== 0) {
    v128.store(decisive, cells);
    do {
      const offset: usize = 4 * ctz<i32>(crowded);
      store<Cell>(decisive + offset, bestOfRun(load<Cell>(decisive + offset), lanes + offset));
      crowded &= crowded - 1;
    } while (crowded !== 0);
    cellA = load<Cell>(decisive);
    cellB = load<Cell>(decisive, 4);
    cellC = load<Cell>(decisive, 8);
    cellD = load<Cell>(decisive, 12);
    cells = i32x4(changetype<i32>(cellA), changetype<i32>(cellB), changetype<i32>(cellC), changetype<i32>(cellD));
  }
  const places = placesOfGreatest(
    cellA.heights(lanes),
    cellB.heights(lanes + 4),
    cellC.heights(lanes + 8),
    cellD.heights(lanes + 12),
  );
  const winners = i32x4.add(cells, i32x4.shl(places, 2));
  const a: usize = i32x4.extract_lane(winners, 0);
  const b: usize = i32x4.extract_lane(winners, 1);
  const c: usize = i32x4.extract_lane(winners, 2);
  const d: usize = i32x4.extract_lane(winners, 3);
  out.x = mul<T>(gatherWords(a, b, c, d, CellField.X), extent.x);
  out.y = mul<T>(gatherWords(a, b, c, d, CellField.Y), extent.y);
  out.z = mul<T>(gatherWords(a, b, c, d, CellField.Z), extent.z);
  return winners;
}

export function recordOf(winner: usize): usize {
  return load<u32>(winner, CellField.Vertices);
}
