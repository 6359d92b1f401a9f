// A configuration is the numbers of all free joints in one flat array. This file lays it out, and reads callers' values.
import { IN_RANGE, isCoordinate, isList, LARGEST } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import { hypot } from '../../math/elementary.ts';
import type { JointDescription, JointType } from '../description.ts';
import { unknownName } from '../names.ts';

/**
 * Values by joint name, or in the order of `robot.joints`. In radians and metres. A planar joint takes `[x, y, angle]`
 * and a floating one `[x, y, z, qx, qy, qz, qw]`. A joint that is not named is at zero.
 */
export type JointValues = Readonly<Record<string, number | ArrayLike<number>>> | ArrayLike<number | ArrayLike<number>>;

/** What the numbers of a joint with several are called. */
export const COMPONENTS: Partial<Record<JointType, string[]>> = {
  planar: ['x', 'y', 'angle'],
  floating: ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'],
};

/** Files round their limits, and tables their values: 3.1416 is not beyond a limit of pi. */
const LIMIT_SLACK = 1e-4;

/** Where a free joint's numbers are. */
export interface Slot {
  readonly name: string;
  readonly type: JointType;
  readonly at: number;
  readonly size: number;
  readonly lower: number;
  readonly upper: number;
}

export type BeyondLimits = (slot: Slot, value: number) => void;

export class Layout {
  readonly slots: Slot[] = [];
  readonly size: number = 0;
  /** Null for fixed and mimic joints. */
  private readonly named = new Map<string, Slot | null>();
  private readonly zero: Float64Array;
  /** The range in which each number can be taken as it is. It is empty for a quaternion, which must be normalised. */
  private readonly least: Float64Array;
  private readonly most: Float64Array;

  constructor(joints: JointDescription[]) {
    for (const { name, type, mimic, limits } of joints) {
      const [lower, upper] = [limits?.[0] ?? Number.NEGATIVE_INFINITY, limits?.[1] ?? Number.POSITIVE_INFINITY];
      const slot = { name, type, at: this.size, size: COMPONENTS[type]?.length ?? 1, lower, upper };
      const isFree = type !== 'fixed' && !mimic;
      this.named.set(name, isFree ? slot : null);
      if (!isFree) continue;
      this.slots.push(slot);
      this.size += slot.size;
    }
    this.zero = new Float64Array(this.size);
    this.least = new Float64Array(this.size);
    this.most = new Float64Array(this.size);
    for (const { type, at, size, lower, upper } of this.slots) {
      if (type === 'floating') this.zero[at + 6] = 1;
      this.least.fill(type === 'floating' ? Number.POSITIVE_INFINITY : Math.max(lower, -LARGEST), at, at + size);
      this.most.fill(Math.min(upper, LARGEST), at, at + size);
    }
  }

  slotOf(joint: string): Slot | null {
    return this.named.get(joint) ?? null;
  }

  create(): Float64Array {
    return this.zero.slice();
  }

  /** Checks the argument called `name`, and copies it into `out`. `onBeyond` hears of values beyond their limits. */
  read(joints: JointValues, name: string, out: Float64Array, onBeyond: BeyondLimits): void {
    if (Array.isArray(joints) || (isList(joints) && !this.isKeyedByLength(joints))) this.readList(joints, name, out);
    else this.readNamed(joints, name, out);
    if (!this.isUsual(out, 0)) this.finish(name, out, 0, onBeyond);
  }

  /** The same for `count` rows of a flat list, from row `first` on. */
  readRows(rows: ArrayLike<number>, first: number, count: number, out: Float64Array, onBeyond: BeyondLimits): void {
    const { size } = this;
    // V8 would box each number on its way through code that has also seen plain arrays.
    const isCopied = rows instanceof Float64Array;
    if (isCopied) out.set(rows.subarray(first * size, (first + count) * size));
    for (let row = 0; row < count; row++) {
      if (isCopied && this.isUsual(out, row * size)) continue;
      const from = (first + row) * size;
      for (let i = 0; i < size; i++) {
        const value = rows[from + i];
        out[row * size + i] = isCoordinate(value) ? value : refuseNumber(`rows[${from + i}]`, value);
      }
      if (!this.isUsual(out, row * size)) this.finish(`rows[${from}…]`, out, row * size, onBeyond);
    }
  }

  /** Whether a configuration's numbers are all within their limits, and need no closer look. */
  private isUsual(values: Float64Array, start: number): boolean {
    const { size, least, most } = this;
    for (let i = 0; i < size; i++) if (!(values[start + i] >= least[i] && values[start + i] <= most[i])) return false;
    return true;
  }

  private finish(name: string, out: Float64Array, start: number, onBeyond: BeyondLimits): void {
    for (const slot of this.slots) {
      if (slot.type === 'floating') normalizeRotation(slot, name, out.subarray(start));
      const value = out[start + slot.at];
      if (value < slot.lower - LIMIT_SLACK || value > slot.upper + LIMIT_SLACK) onBeyond(slot, value);
    }
  }

  /** A joint may be called "length". */
  private isKeyedByLength(joints: object): boolean {
    return !(Symbol.iterator in joints) && this.named.has('length');
  }

  private readList(list: ArrayLike<unknown>, name: string, out: Float64Array): void {
    const { slots, size } = this;
    if (list.length === size) {
      for (let i = 0; i < size; i++) {
        const value = list[i];
        out[i] = isCoordinate(value) ? value : refuseNumber(`${name}[${i}]`, value);
      }
    } else if (list.length === slots.length && slots.every((slot, i) => slot.size === 1 || isList(list[i]))) {
      for (const [i, slot] of slots.entries()) readSlot(slot, list[i], name, out);
    } else {
      const wanted = slots.map((slot) => (slot.size > 1 ? `${slot.size} for ${slot.name}` : slot.name)).join(', ');
      const message = `${name} must hold ${size} numbers (${wanted}), but holds ${list.length}.`;
      throw new OsculateError('INVALID_ARGUMENT', `${message} To give only some, pass { name: value }.`);
    }
  }

  private readNamed(joints: unknown, name: string, out: Float64Array): void {
    // A Map or a Promise has no keys, and would pass for a robot with every joint at zero.
    if (Object.prototype.toString.call(joints) !== '[object Object]') {
      refuse('INVALID_ARGUMENT', name, '{ name: value }, or an array in the order of robot.joints', joints);
    }
    out.set(this.zero);
    for (const key in joints as object) {
      const slot = this.named.get(key);
      if (slot) readSlot(slot, (joints as Record<string, unknown>)[key], name, out);
      else if (slot === undefined) {
        const known = this.slots.map((free) => free.name);
        throw new OsculateError('INVALID_ARGUMENT', `${name} names ${unknownName('joint', key, known)}`);
      }
    }
  }
}

function readSlot(slot: Slot, value: unknown, name: string, out: Float64Array): void {
  if (slot.size === 1) {
    out[slot.at] = isCoordinate(value) ? value : refuseNumber(`${name}.${slot.name}`, value);
    return;
  }
  if (!isList(value) || value.length !== slot.size || !Array.from(value).every(isCoordinate)) {
    const wanted = `[${COMPONENTS[slot.type]?.join(', ')}], since the joint is ${slot.type}`;
    refuse('INVALID_ARGUMENT', `${name}.${slot.name}`, wanted, value);
  }
  out.set(value as ArrayLike<number>, slot.at);
}

function normalizeRotation({ at, name: joint }: Slot, name: string, out: Float64Array): void {
  const length = hypot(out[at + 3], out[at + 4], out[at + 5], out[at + 6]);
  if (length === 0) {
    refuse('INVALID_ARGUMENT', `The rotation in ${name}.${joint}`, 'a quaternion such as [0, 0, 0, 1]', [0, 0, 0, 0]);
  }
  for (let i = at + 3; i < at + 7; i++) out[i] /= length;
}

function refuseNumber(name: string, value: unknown): never {
  refuse('INVALID_ARGUMENT', name, `a number, ${IN_RANGE}`, value);
}

/** The words of a warning about a value beyond its limits. With `inDegrees`, an angle is put as its table has it. */
export function beyondLimits({ name, type, lower, upper }: Slot, value: number, inDegrees = false): string {
  const joint = `joint ${JSON.stringify(name)}`;
  if (inDegrees && type !== 'prismatic') {
    const [at, from, to] = [value, lower, upper].map((angle) => Number(((180 * angle) / Math.PI).toPrecision(6)));
    return `${joint} is at ${at}°, beyond its limits of ${from}° to ${to}°.`;
  }
  const hint = type === 'prismatic' ? 'Lengths are in metres.' : 'Angles are in radians.';
  return `${joint} is at ${value}, beyond its limits of ${lower} to ${upper}. ${hint}`;
}
