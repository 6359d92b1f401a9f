import { OsculateError } from '../../../base/errors.ts';
import { Scratch } from '../../../base/scratch.ts';
import { buildTree } from '../../../bvh/build.ts';
import type { BoxTree } from '../../../bvh/tree.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { hullCore } from '../../shapes/convex-hull.ts';
import type { Core } from '../../shapes/core.ts';
import { type Engine, Finding, type Matrix, RayQuery } from '../../shapes/engine.ts';
import { coreBounds } from '../../shapes/extent.ts';
import { afterRotation, mapPoints, mappedShape, roundedShape } from '../../shapes/mapped.ts';
import { type Identity, type Shape, seal } from '../../shapes/shape.ts';
import { closestOnCore } from '../../solvers/point.ts';
import { rayCore } from '../../solvers/rays.ts';
import { RegionWalk, walkRay } from '../walks/tree.ts';
import { Concave, Rank, type Slot } from './concave.ts';

/** Nesting multiplies: twenty compounds, each holding the one before twice, have this many members. */
const MOST_MEMBERS = 2 ** 20;

/** @internal A shape in a compound, and the top-level child that it belongs to. */
export interface Member {
  shape: Shape;
  frame: Frame;
  part: number;
}

/** @internal */
export function member(shape: Shape, part: number, frame = new Frame()): Member {
  return { shape, frame, part };
}

/** @internal A union of shapes. Nested compounds are flattened, so that its pieces are never compounds. */
export class Compound extends Concave {
  readonly rank = Rank.Compound;
  readonly members: Member[];
  readonly tree: BoxTree;
  readonly unbounded: number;
  readonly envelope: Core | null;

  constructor(identity: Identity, engine: Engine, children: Member[]) {
    super(identity, null, engine);
    const members = flatten(children);
    const isBounded = ({ shape }: Member): boolean => shape.core !== null || (shape as Concave).envelope !== null;
    const bounded = members.filter(isBounded);
    this.members = bounded.concat(members.filter((each) => !isBounded(each)));
    this.unbounded = members.length - bounded.length;
    const boxes = new Float64Array(4 * bounded.length);
    const [min, max] = [new Vector(), new Vector()];
    for (const [i, { shape, frame }] of bounded.entries()) {
      shapeBounds(shape, frame, min, max);
      boxes.set([min.x, min.y, max.x, max.y], 4 * i);
    }
    this.tree = buildTree(boxes, 2);
    const [left, bottom, right, top] = this.tree.bounds;
    const corners = Float64Array.of(left, bottom, right, bottom, right, top, left, top);
    this.envelope = this.unbounded === 0 ? hullCore(corners, 0) : null;
    seal(this, identity);
  }

  placePiece(piece: number, { placed }: Slot): void {
    const { shape, frame, part } = this.members[piece];
    placed.shape = shape;
    placed.core = shape.core;
    placed.part = part;
    placed.frame.compose(placed.frame, frame);
  }

  raycast(ray: RayQuery): boolean {
    let hit = walkRay(this.tree, ray, this, rayMember);
    for (let i = this.tree.order.length; i < this.members.length; i++) hit = rayMember(this, i, ray) || hit;
    return hit;
  }

  closestPoint(point: Vector, finding: Finding): void {
    scratch.get().nearest.find(this, point, finding);
  }

  bounds(frame: Frame, min: Vector, max: Vector): void {
    const { placed, low, high } = scratch.get();
    max.negate(min.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
    for (const each of this.members) {
      shapeBounds(each.shape, placed.compose(frame, each.frame), low, high);
      min.set(Math.min(min.x, low.x), Math.min(min.y, low.y));
      max.set(Math.max(max.x, high.x), Math.max(max.y, high.y));
    }
  }

  mapped(matrix: Matrix, identity: Identity): Shape {
    const members = this.members.map(({ shape, frame, part }) => {
      const moved = member(mappedShape(shape, afterRotation(matrix, frame), identity), part);
      moved.frame.origin.load(mapPoints(Float64Array.from(frame.origin.toTuple()), matrix));
      return moved;
    });
    return new Compound(identity, this.engine as Engine, members);
  }

  rounded(radius: number, identity: Identity): Shape {
    const members = this.members.map((each) => ({ ...each, shape: roundedShape(each.shape, radius, identity) }));
    return new Compound(identity, this.engine as Engine, members);
  }
}

function flatten(children: Member[]): Member[] {
  const count = children.reduce((sum, { shape }) => sum + (shape instanceof Compound ? shape.members.length : 1), 0);
  if (count > MOST_MEMBERS) {
    const message = `A compound holds at most ${MOST_MEMBERS} shapes, nested ones included, but got ${count}.`;
    throw new OsculateError('LIMIT_EXCEEDED', `${message} Put them in a World.`);
  }
  return children.flatMap((child) =>
    child.shape instanceof Compound
      ? child.shape.members.map(({ shape, frame }) =>
          member(shape, child.part, new Frame().compose(child.frame, frame)),
        )
      : child,
  );
}

function shapeBounds(shape: Shape, frame: Frame, min: Vector, max: Vector): void {
  if (shape.core !== null) coreBounds(shape.core, frame, min, max);
  else (shape as Concave).bounds(frame, min, max);
}

function rayMember({ members }: Compound, piece: number, ray: RayQuery): boolean {
  const { shape, frame, part } = members[piece];
  const { local } = scratch.get();
  frame.toLocal(ray.origin, local.origin);
  frame.unrotate(ray.direction, local.direction);
  local.reach = ray.reach;
  local.edge = -1;
  if (!(shape.core !== null ? rayCore(shape.core, local) : (shape as Concave).raycast(local))) return false;
  ray.reach = local.reach;
  frame.rotate(local.normal, ray.normal);
  ray.part = part;
  ray.edge = local.edge;
  return true;
}

/** The least signed distance to any member: inside, that of the deepest. */
class NearestMember extends RegionWalk {
  private members: Member[] = [];
  private best = new Finding();
  private readonly found = new Finding();
  private readonly local = new Vector();

  find({ members, tree }: Compound, point: Vector, finding: Finding): void {
    this.members = members;
    this.best = finding;
    this.reach = finding.distance = Number.POSITIVE_INFINITY;
    finding.error = 0;
    finding.pointA.copy(point);
    finding.normal.set(0, 0);
    this.max.copy(this.min.copy(point));
    this.walk(tree);
    for (let i = tree.order.length; i < members.length; i++) this.visit(i);
    // One member's boundary may lie inside another.
    if (finding.distance < 0 && members.length > 1) finding.error = Number.POSITIVE_INFINITY;
  }

  protected visit(piece: number): void {
    const { shape, frame } = this.members[piece];
    const { best, found } = this;
    frame.toLocal(this.min, this.local);
    if (shape.core !== null) closestOnCore(shape.core, this.local, found);
    else (shape as Concave).closestPoint(this.local, found);
    if (found.distance >= best.distance) return;
    best.distance = found.distance;
    best.error = Math.max(found.error, best.error);
    frame.toWorld(found.pointA, best.pointA);
    frame.rotate(found.normal, best.normal);
    this.reach = Math.max(0, found.distance);
  }
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Frame(),
  low: new Vector(),
  high: new Vector(),
  local: new RayQuery(),
  nearest: new NearestMember(),
}));
