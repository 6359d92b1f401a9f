// The bodies of a world, in flat arrays by slot. A move only writes a pose. Boxes follow when the next query starts,
// and each tree when a query first needs it, so a frame pays for what changed and what it asks.
import type { BoxTree } from '../broadphase/box-tree.ts';
import { copyBox } from '../broadphase/boxes.ts';
import { DynamicTree } from '../broadphase/dynamic-tree.ts';
import { IndexList, withRoom } from '../core/lists.ts';
import { Body, type BodyState, DEFAULT_STATE, mergeState } from './body.ts';
import { BoxMaker, ROUNDING } from './collider-box.ts';
import { ColliderView } from './collider-view.ts';
import type { BodyTraits } from './document.ts';
import { isSamePose, PoseLayout } from './pose.ts';
import { Primitives, ShapeClass } from './primitives.ts';
import type { AnyShape, Space } from './space.ts';

const enum Flag {
  /** In the list of stale slots. */
  Stale = 1,
  /** Turned or deformed, so its shape must be measured again. */
  Reshaped = 2,
  Fixed = 4,
  Mover = 8,
}

/** All of a table that an answer depends on. Boxes and trees follow from it. */
export interface TableCopy {
  readonly bodies: readonly (Body | undefined)[];
  readonly states: readonly (BodyState | undefined)[];
  readonly poses: Float64Array;
  readonly lastMoves: Float64Array;
  readonly nextId: number;
}

export class BodyTable {
  readonly bodies: (Body | undefined)[] = [];
  readonly states: (BodyState | undefined)[] = [];
  poses: Float64Array = new Float64Array(0);
  /** For each slot, how its position changed when it was last set. It tells a character that a platform is moving. */
  lastMoves: Float64Array = new Float64Array(0);
  boxes: Float64Array = new Float64Array(0);
  ids: Float64Array = new Float64Array(0);
  /** The layer and the mask of each slot. */
  groups: Int32Array = new Int32Array(0);
  /** The slots of the bodies that are not fixed. */
  readonly movers = new IndexList();
  readonly primitives = new Primitives();
  size = 0;
  nextId = 0;
  private changes = 0;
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
  private readonly view: ColliderView;
  private readonly measured = new Float64Array(6);

  constructor(readonly space: Space) {
    this.boxMaker = new BoxMaker(space);
    this.view = new ColliderView(space.dimensions);
  }

  add(shape: AnyShape, pose: Float64Array, traits: BodyTraits): Body {
    this.measureNew(shape, pose, 0);
    const slot = this.freeSlots.pop() ?? this.addSlot();
    const body = new Body(this.nextId++, traits, this, slot);
    this.poses.set(pose, PoseLayout.Size * slot);
    this.lastMoves.fill(0, 3 * slot, 3 * slot + 3);
    this.insert(slot, body, mergeState(shape, traits, DEFAULT_STATE));
    this.keepMeasured(slot);
    return body;
  }

  update(slot: number, state: BodyState): void {
    this.measureNew(state.shape, this.poses, slot);
    this.setState(slot, state);
    this.keepMeasured(slot);
  }

  remove(slot: number): void {
    Body.detach(this.bodyAt(slot));
    this.treeOf(slot).remove(slot);
    this.unlist(slot);
    this.bodies[slot] = this.states[slot] = undefined;
    this.freeSlots.push(slot);
    this.size--;
    this.changes++;
  }

  clear(): void {
    for (let slot = this.bodies.length - 1; slot >= 0; slot--) if (this.bodies[slot]) this.remove(slot);
  }

  copy(): TableCopy {
    const { bodies, states, poses, nextId } = this;
    return {
      bodies: bodies.slice(),
      states: states.slice(),
      poses: poses.slice(0, PoseLayout.Size * bodies.length),
      lastMoves: this.lastMoves.slice(0, 3 * bodies.length),
      nextId,
    };
  }

  /** Changes only the slots that differ from the copy, so the boxes and leaves of the rest stay. */
  restore(copy: TableCopy): void {
    const { bodies, states, freeSlots } = this;
    for (let slot = 0; slot < bodies.length; slot++) {
      const body = copy.bodies[slot];
      if (bodies[slot] && bodies[slot] !== body) this.remove(slot);
      if (!body) continue;
      const state = copy.states[slot] as BodyState;
      if (!bodies[slot]) this.insert(slot, body, state);
      else if (states[slot] !== state) this.setState(slot, state);
      const at = PoseLayout.Size * slot;
      if (!isSamePose(this.poses, at, copy.poses, at)) this.setPose(slot, copy.poses, at);
    }
    freeSlots.length = 0;
    for (let slot = bodies.length - 1; slot >= 0; slot--) if (!bodies[slot]) freeSlots.push(slot);
    this.lastMoves.set(copy.lastMoves);
    this.nextId = copy.nextId;
  }

  /** Grows whenever anything changes that a query could see. */
  get revision(): number {
    if (this.revisions.size > 0) this.pollShapes();
    return this.changes;
  }

  bodyAt(slot: number): Body {
    return this.bodies[slot] as Body;
  }

  stateAt(slot: number): BodyState {
    return this.states[slot] as BodyState;
  }

  getPose(slot: number, pose: Float64Array): void {
    for (let i = 0; i < PoseLayout.Size; i++) pose[i] = this.poses[PoseLayout.Size * slot + i];
  }

  /** Takes the pose that starts at `from` in `source`. */
  setPose(slot: number, source: Float64Array, from = 0): void {
    const poses = this.poses;
    const at = PoseLayout.Size * slot;
    let turned = false;
    for (let i = PoseLayout.Rotation; i < PoseLayout.Size; i++) turned ||= poses[at + i] !== source[from + i];
    for (let i = 0; i < 3; i++) this.lastMoves[3 * slot + i] = source[from + i] - poses[at + i];
    for (let i = 0; i < PoseLayout.Size; i++) poses[at + i] = source[from + i];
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
      this.treeOf(slot).touch(slot);
    }
    stale.length = 0;
  }

  /** The tree of the fixed bodies, or of the others, as of the last `refresh`. Its items are slots. */
  tree(fixed: boolean): BoxTree {
    const index = fixed ? this.fixedTree : this.moverTree;
    index.update(this.boxes);
    return index.tree;
  }

  /** A body that is restored goes back into the slot that it had. */
  private insert(slot: number, body: Body, state: BodyState): void {
    Body.attach(body, this, slot);
    this.bodies[slot] = body;
    this.ids[slot] = body.id;
    this.list(slot, state);
    this.size++;
  }

  /** Enters a slot in the lists that its state calls for. */
  private list(slot: number, state: BodyState): void {
    const { shape, fixed, layer, mask } = state;
    this.states[slot] = state;
    this.primitives.set(slot, shape);
    this.groups[2 * slot] = layer;
    this.groups[2 * slot + 1] = mask;
    this.markStale(slot, Flag.Reshaped | (fixed ? Flag.Fixed : Flag.Mover));
    if (!fixed) {
      this.placeInMovers[slot] = this.movers.length;
      this.movers.push(slot);
    }
    if (shape.revision !== undefined) this.revisions.set(slot, shape.revision);
  }

  /** Undoes `list`, but for the slot's leaf, which a new state may keep. */
  private unlist(slot: number): void {
    if (!this.stateAt(slot).fixed) {
      const last = this.movers.items[--this.movers.length];
      this.movers.items[this.placeInMovers[slot]] = last;
      this.placeInMovers[last] = this.placeInMovers[slot];
    }
    this.flags[slot] &= Flag.Stale;
    this.revisions.delete(slot);
  }

  private setState(slot: number, state: BodyState): void {
    if (state.fixed !== this.stateAt(slot).fixed) this.treeOf(slot).remove(slot);
    this.unlist(slot);
    this.list(slot, state);
  }

  private treeOf(slot: number): DynamicTree {
    return this.flags[slot] & Flag.Fixed ? this.fixedTree : this.moverTree;
  }

  /** A shape's callback may throw, so a new shape is measured before anything changes. */
  private measureNew(shape: AnyShape, poses: Float64Array, slot: number): void {
    this.boxMaker.write(this.view.set(shape, poses, slot).moveToOrigin(), this.measured, 0);
  }

  private keepMeasured(slot: number): void {
    if (this.primitives.classes[slot] === ShapeClass.Primitive) return;
    copyBox(this.measured, 0, this.offsets, slot);
    this.flags[slot] &= ~Flag.Reshaped;
  }

  private addSlot(): number {
    const slot = this.bodies.length;
    if (slot === this.flags.length) {
      this.flags = withRoom(this.flags, slot + 16);
      const room = this.flags.length;
      this.poses = withRoom(this.poses, PoseLayout.Size * room);
      this.lastMoves = withRoom(this.lastMoves, 3 * room);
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
    this.changes++;
  }

  /** Asking the shapes, rather than being told by them, means that a shape never keeps a world alive. */
  private pollShapes(): void {
    for (const [slot, seen] of this.revisions) {
      const revision = this.stateAt(slot).shape.revision as number;
      if (revision === seen) continue;
      this.revisions.set(slot, revision);
      this.markStale(slot, Flag.Reshaped);
    }
  }

  private measure(slot: number): void {
    const { primitives, poses, offsets } = this;
    if (primitives.classes[slot] === ShapeClass.Primitive) primitives.turn(slot, poses, this.space.dimensions, offsets);
    else this.boxMaker.write(this.view.set(this.stateAt(slot).shape, poses, slot).moveToOrigin(), offsets, slot);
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
