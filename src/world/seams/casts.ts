import type { Impact, Separation } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import { ColliderView, toVector, writeList } from '../collider-view.ts';
import { interpolate, PoseLayout } from '../pose.ts';
import type { AnyShape, Geometry, MovingIn } from '../space.ts';
import type { BodyTable } from '../table.ts';
import { TreeQuery } from '../tree-query.ts';
import { SeamTest } from './seam-test.ts';

/** In widths of a seam. */
const BACK_OFF = 16;
const IDENTITY = [0, 0, 0, 1];

/** Rids the impacts of a world's cast of ghosts. */
export class CastSeams {
  /** Scale it to the moving shape before each cast. */
  readonly test: SeamTest;
  private readonly query = new TreeQuery();
  private readonly neighbours: number[] = [];
  private count = 0;
  private readonly pose = new Float64Array(PoseLayout.Size);
  /** The moving collider at the time of impact, and its start and end when it is lifted off a face. */
  private readonly stopped: ColliderView;
  private readonly lifted: ColliderView & MovingIn<Geometry>;
  private readonly liftedEnd: ColliderView;
  private readonly neighbour: ColliderView;
  private readonly outward = new Vector();
  private readonly back = new Vector();
  private readonly lift = new Vector();
  private readonly planePoint = new Vector();
  private readonly spare = new Vector();
  private readonly measuring: { maxDistance: number; out?: Separation<number[]> } = {
    maxDistance: 0.5,
    out: undefined,
  };

  /** `admits` says which slots the cast looks at. */
  constructor(
    private readonly table: BodyTable,
    private readonly start: Float64Array,
    private readonly end: Float64Array,
    private readonly admits: (slot: number) => boolean,
  ) {
    const { dimensions } = table.space;
    this.test = new SeamTest(table.space);
    this.stopped = new ColliderView(dimensions);
    this.neighbour = new ColliderView(dimensions);
    this.liftedEnd = new ColliderView(dimensions);
    this.lifted = Object.assign(new ColliderView(dimensions), { to: this.liftedEnd });
  }

  private readonly collect = (slot: number): void => {
    this.neighbours[this.count++] = slot;
  };

  /** Gives an impact at a seam the normal of the face, or casts on past it. `options` are those that it was found with. */
  mend(
    shape: AnyShape,
    slot: number,
    body: ColliderView,
    impact: Impact<number[]>,
    options: { margin: number; ignoreSeparating: boolean; out?: Impact<number[]> },
  ): Impact<number[]> | null {
    const { test, table, query, outward, planePoint, spare, measuring, lift, back } = this;
    const { margin, ignoreSeparating } = options;
    // Shapes that close to a margin have only one normal.
    if (!ignoreSeparating && margin > 0 && impact.time > 0) return impact;
    test.moveTo(impact.pointB);
    query.box.set(test.box);
    query.rest(0);
    this.count = 0;
    query.search(table, this.collect);
    if (this.count < 2) return impact;
    this.sortNeighbours();

    interpolate(this.start, this.end, impact.time, shape.dimensions, this.pose);
    const stopped = this.stopped.set(shape, this.pose, 0);
    // Shapes that touch exactly have many normals, so the faces are measured from a little way back.
    back.subtract(back.load(this.start), spare.load(this.end));
    const way = back.length();
    if (back.normalize()) stopped.translate(spare.scale(back, BACK_OFF * test.width));
    measuring.maxDistance = margin + (BACK_OFF + 1) * test.width;
    let isResting = false;
    lift.set(0, 0, 0);
    for (let i = 0; i < this.count; i++) {
      const other = this.neighbours[i];
      if (other === slot || !this.admits(other)) continue;
      const neighbour = this.neighbour.set(table.stateAt(other).shape, table.poses, other);
      const face = this.faceOf(neighbour);
      if (!face || test.gapTo(neighbour) > 1) continue;
      if (test.riseOf(body, planePoint, outward) > 1) continue;
      if (ignoreSeparating && way * back.dot(outward) <= test.width) {
        isResting = true;
        lift.addScaled(lift, outward, Math.max(margin - face.distance + 2 * test.width - lift.dot(outward), 0));
      } else if (this.risesBefore(neighbour, impact)) this.turnToFace(impact);
    }
    return isResting ? this.castLifted(shape, body, impact, options) : impact;
  }

  /** Sets `outward` and `planePoint` to the stopped collider's contact with a body, if it has one. */
  private faceOf(body: ColliderView): Separation<number[]> | null {
    const face = this.table.space.distance(this.stopped, body, this.measuring);
    this.measuring.out = face;
    this.outward.negate(toVector(face.normal, this.outward));
    toVector(face.pointB, this.planePoint);
    return face.distance <= this.measuring.maxDistance ? face : null;
  }

  private risesBefore(body: ColliderView, { normal }: Impact<number[]>): boolean {
    const { test, spare } = this;
    return test.riseOf(body, test.point, spare.negate(toVector(normal, spare))) > 1;
  }

  private turnToFace(impact: Impact<number[]>): void {
    const { outward, spare } = this;
    const gap = toVector(impact.pointA, spare).dot(outward) - this.planePoint.dot(outward);
    writeList(spare.addScaled(spare, outward, -gap), impact.pointB);
    writeList(spare.negate(outward), impact.normal);
  }

  /** Lifted clear of the faces that it rests on, the collider meets only what rises out of them. */
  private castLifted(
    shape: AnyShape,
    body: ColliderView,
    ghost: Impact<number[]>,
    options: { out?: Impact<number[]> },
  ): Impact<number[]> | null {
    const { lift, spare } = this;
    this.lifted.set(shape, this.start, 0).translate(lift);
    this.liftedEnd.set(shape, this.end, 0).translate(lift);
    // An omitted rotation would stay as it was at the start.
    if (this.lifted.rotation !== undefined) this.liftedEnd.rotation ??= IDENTITY;
    options.out = ghost;
    const impact = this.table.space.timeOfImpact(this.lifted, body, options);
    if (impact) writeList(spare.subtract(toVector(impact.pointA, spare), lift), impact.pointA);
    return impact;
  }

  /** By id, since the order of a tree depends on its history. */
  private sortNeighbours(): void {
    const { neighbours } = this;
    const { ids } = this.table;
    for (let i = 1; i < this.count; i++) {
      const slot = neighbours[i];
      let at = i;
      for (; at > 0 && ids[neighbours[at - 1]] > ids[slot]; at--) neighbours[at] = neighbours[at - 1];
      neighbours[at] = slot;
    }
  }
}
