// The bodies of a world, in flat arrays by slot. A move only writes a pose. Boxes follow when the next query starts,
// and each tree when a query first needs it, so a frame pays for what changed and what it asks.
import type { BoxTree } from '../broad/box-tree.ts';
import { copyBox } from '../broad/boxes.ts';
import { DynamicTree } from '../broad/dynamic-tree.ts';
import { IndexList, withRoom } from '../broad/lists.ts';
import { Body } from './body.ts';
import { BoxMaker, ROUNDING } from './collider-box.ts';
import type { BodyTraits } from './document.ts';
import { PoseLayout } from './pose.ts';
import { Family, Primitives } from './primitives.ts';
import type { AnyShape, Space } from './space.ts';
import { StandIn } from './stand-in.ts';

const enum Flag {
  /** In the list of stale slots. */
  Stale = 1,
  /** Turned or deformed, so its shape must be measured again. */
  Reshaped = 2,
  Fixed = 4,
  Mover = 8,
}

export class BodyTable {
  readonly bodies: (Body | undefined)[] = [];
  poses: Float64Array = new Float64Array(0);
  boxes: Float64Array = new Float64Array(0);
  ids: Float64Array = new Float64Array(0);
  /** The layer and the mask of each slot. */
  groups: Int32Array = new Int32Array(0);
  /** The slots of the bodies that are not fixed. */
  readonly movers = new IndexList();
  readonly primitives = new Primitives();
  size = 0;
  nextId = 0;
  /** Each box as seen from its body's position, which a move without a turn leaves as it is. */
  private offsets: Float64Array = new Float64Array(0);
  private flags: Uint8Array = new Uint8Array(0);
  private placeInMovers: Int32Array = new Int32Array(0);
  private readonly freeSlots: number[] = [];
  private readonly stale = new IndexList();
  /** For each slot whose shape changes in place, the revision that its box was made from. */
  private readonly revisions = new Map<number, number>();
  private readonly fixedTree = new DynamicTree(0);
  private readonly moverTree = new DynamicTree(0.1);
  private readonly boxMaker: BoxMaker;
  private readonly standIn: StandIn;
  private readonly measured = new Float64Array(6);

  constructor(readonly space: Space) {
    this.boxMaker = new BoxMaker(space);
    this.standIn = new StandIn(space.dimensions);
  }

  add(shape: AnyShape, pose: Float64Array, traits: BodyTraits): Body {
    // Measuring comes first, since it may throw.
    this.boxMaker.write(this.standIn.set(shape, pose, 0).moveToOrigin(), this.measured, 0);
    const slot = this.freeSlots.pop() ?? this.addSlot();
    const body = new Body(this.nextId++, shape, traits, this, slot);
    this.bodies[slot] = body;
    this.poses.set(pose, PoseLayout.Size * slot);
    copyBox(this.measured, 0, this.offsets, slot);
    this.primitives.set(slot, shape);
    if (this.primitives.families[slot] === Family.Primitive) this.measure(slot);
    this.ids[slot] = body.id;
    this.groups[2 * slot] = body.layer;
    this.groups[2 * slot + 1] = body.mask;
    this.markStale(slot, body.fixed ? Flag.Fixed : Flag.Mover);
    if (!body.fixed) {
      this.placeInMovers[slot] = this.movers.length;
      this.movers.push(slot);
    }
    if (shape.revision !== undefined) this.revisions.set(slot, shape.revision);
    this.size++;
    return body;
  }

  remove(slot: number): void {
    const body = this.bodyAt(slot);
    Body.detach(body);
    (body.fixed ? this.fixedTree : this.moverTree).remove(slot);
    if (!body.fixed) {
      const last = this.movers.items[--this.movers.length];
      this.movers.items[this.placeInMovers[slot]] = last;
      this.placeInMovers[last] = this.placeInMovers[slot];
    }
    this.bodies[slot] = undefined;
    this.flags[slot] &= Flag.Stale;
    this.revisions.delete(slot);
    this.freeSlots.push(slot);
    this.size--;
  }

  bodyAt(slot: number): Body {
    return this.bodies[slot] as Body;
  }

  getPose(slot: number, pose: Float64Array): void {
    for (let i = 0; i < PoseLayout.Size; i++) pose[i] = this.poses[PoseLayout.Size * slot + i];
  }

  setPose(slot: number, pose: Float64Array): void {
    const poses = this.poses;
    const at = PoseLayout.Size * slot;
    let turned = false;
    for (let i = PoseLayout.Rotation; i < PoseLayout.Size; i++) turned ||= poses[at + i] !== pose[i];
    for (let i = 0; i < PoseLayout.Size; i++) poses[at + i] = pose[i];
    this.markStale(slot, turned ? Flag.Reshaped : 0);
  }

  /** Brings every box up to date. If a shape's callback throws, the next call starts over. */
  refresh(): void {
    if (this.revisions.size > 0) this.pollShapes();
    const { flags, stale } = this;
    for (let i = 0; i < stale.length; i++) {
      const slot = stale.items[i];
      if (flags[slot] & Flag.Reshaped) this.measure(slot);
    }
    for (let i = 0; i < stale.length; i++) {
      const slot = stale.items[i];
      flags[slot] &= ~Flag.Stale;
      if (flags[slot] === 0) continue;
      this.placeBox(slot);
      this.primitives.place(slot, this.poses);
      (flags[slot] & Flag.Fixed ? this.fixedTree : this.moverTree).touch(slot);
    }
    stale.length = 0;
  }

  /** The tree of the fixed bodies, or of the others, as of the last `refresh`. Its items are slots. */
  tree(fixed: boolean): BoxTree {
    const index = fixed ? this.fixedTree : this.moverTree;
    index.update(this.boxes);
    return index.tree;
  }

  private addSlot(): number {
    const slot = this.bodies.length;
    if (slot === this.flags.length) {
      this.flags = withRoom(this.flags, slot + 16);
      const room = this.flags.length;
      this.poses = withRoom(this.poses, PoseLayout.Size * room);
      this.boxes = withRoom(this.boxes, 6 * room);
      this.offsets = withRoom(this.offsets, 6 * room);
      this.ids = withRoom(this.ids, room);
      this.groups = withRoom(this.groups, 2 * room);
      this.placeInMovers = withRoom(this.placeInMovers, room);
    }
    return slot;
  }

  private markStale(slot: number, more: number): void {
    if ((this.flags[slot] & Flag.Stale) === 0) this.stale.push(slot);
    this.flags[slot] |= Flag.Stale | more;
  }

  /** Asking the shapes, rather than being told by them, means that a shape never keeps a world alive. */
  private pollShapes(): void {
    for (const [slot, seen] of this.revisions) {
      const revision = this.bodyAt(slot).shape.revision as number;
      if (revision === seen) continue;
      this.revisions.set(slot, revision);
      this.markStale(slot, Flag.Reshaped);
    }
  }

  private measure(slot: number): void {
    const { primitives, poses, offsets } = this;
    if (primitives.families[slot] === Family.Primitive) primitives.turn(slot, poses, this.space.dimensions, offsets);
    else this.boxMaker.write(this.standIn.set(this.bodyAt(slot).shape, poses, slot).moveToOrigin(), offsets, slot);
    this.flags[slot] &= ~Flag.Reshaped;
  }

  private placeBox(slot: number): void {
    const { boxes, offsets, poses } = this;
    for (let axis = 0, at = 6 * slot; axis < 3; axis++, at++) {
      const origin = poses[PoseLayout.Size * slot + axis];
      const rounding = ROUNDING * Math.abs(origin);
      boxes[at] = origin + (offsets[at] - rounding);
      boxes[at + 3] = origin + (offsets[at + 3] + rounding);
    }
  }
}
