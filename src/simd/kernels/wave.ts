// The queries in flight. Between steps, lanes that have finished are refilled from the end, so that none idles.
//
// A step is a long chain of dependent instructions, too long for the processor to look past. So the solvers cut it into
// short passes and run each over the whole wave, where the work on one register overlaps that on the next.
import { CORNERS, Cso, MOST_REGISTERS, stateRegisters } from './cso';
import { bitsOf, isDouble, laneCount, REGISTER } from './lanes';
import { Query, Status } from './query';

/** Few enough to stay in the cache, and enough that the last few to finish cost little. */
export const WAVE: usize = 128;

/** GJK and MPR need about 6 steps on polytopes and 20 on curved shapes. What needs this many goes to the next solver. */
export const MOST_STEPS = 64;

const csos = memory.data(((WAVE / 2) * MOST_REGISTERS * REGISTER) as i32, 16);

/** The addresses of lanes, as `retire` sorts them. */
const finished = memory.data((4 * WAVE + REGISTER) as i32, 16);
const running = memory.data((4 * WAVE + REGISTER) as i32, 16);

/** For each set of up to four lanes, their numbers, packed at the start of a register. */
const packings = memory.data(16 * 16, 16);
for (let set: u32 = 0; set < 16; set++) {
  for (let rest = set, place: u32 = 0; rest !== 0; rest &= rest - 1)
    store<u32>(packings + 16 * set + 4 * place++, ctz<u32>(rest));
}

/** How many lanes are at work. They are the first ones. */
let active: usize = 0;
let end: usize = 0;

export function firstCso<T>(): Cso<T> {
  return changetype<Cso<T>>(csos);
}

/** Whether any of its lanes is at work. */
export function isActive<T>(cso: Cso<T>): bool {
  return changetype<usize>(cso) < end;
}

export function setActive<T>(lanes: usize): void {
  active = lanes;
  end = csos + ((lanes + laneCount<T>() - 1) / laneCount<T>()) * (changetype<usize>(firstCso<T>().next) - csos);
}

/** A lane's address is that of its CSO plus its offset in a register, so each field of the CSO reads that lane's. */
function report<T>(lane: usize): void {
  const cso = changetype<Cso<T>>(lane);
  const query = changetype<Query>(load<u32>(lane, offsetof<Cso<T>>('query')));
  query.status = load<u8>(lane, offsetof<Cso<T>>('status'));
  if (isDouble<T>()) return;
  query.first = load<u32>(changetype<usize>(cso.corner(0).onA));
  query.second = load<u32>(changetype<usize>(cso.corner(1).onA));
  query.third = load<u32>(changetype<usize>(cso.corner(2).onA));
}

/** Both counts of registers are even. */
function moveLane<T>(from: usize, to: usize, registers: usize): void {
  for (let offset: usize = 0; offset < registers * REGISTER; offset += 2 * REGISTER) {
    store<T>(to + offset, load<T>(from + offset));
    store<T>(to + offset, load<T>(from + offset, REGISTER), REGISTER);
  }
}

/** Appends the addresses of a set of a CSO's lanes without a branch, since the set is as good as random. */
function append<T>(listEnd: usize, cso: Cso<T>, set: i32): usize {
  const offsets = i32x4.shl(v128.load(packings + 16 * set), alignof<T>() as i32);
  v128.store(listEnd, i32x4.add(i32x4.splat(changetype<i32>(cso)), offsets));
  return listEnd + 4 * popcnt<i32>(set);
}

/** Reports the lanes that have a status to their queries, and refills them. Returns whether any lane goes on. */
export function retire<T>(hasCorners: bool = true): bool {
  let finishedEnd = finished;
  let runningEnd = running;
  let left = active;
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next, left -= laneCount<T>()) {
    const atWork = (1 << (min<usize>(left, laneCount<T>()) as i32)) - 1;
    const open = bitsOf<T>(cso.isOpen);
    finishedEnd = append<T>(finishedEnd, cso, atWork & ~open);
    runningEnd = append<T>(runningEnd, cso, atWork & open);
  }
  setActive<T>((runningEnd - running) / 4);
  for (let entry = finished; entry < finishedEnd; entry += 4) report<T>(load<u32>(entry));
  for (let entry = finished; entry < finishedEnd && runningEnd > running; entry += 4) {
    runningEnd -= 4;
    if (load<u32>(runningEnd) < load<u32>(entry)) break;
    moveLane<T>(load<u32>(runningEnd), load<u32>(entry), hasCorners ? stateRegisters<T>() : CORNERS);
  }
  return active > 0;
}

/** Ends every lane that is still at work. */
export function abandon<T>(status: Status): void {
  for (let cso = firstCso<T>(); isActive<T>(cso); cso = cso.next) cso.settle(i32x4.splat(-1), status);
  retire<T>();
}
