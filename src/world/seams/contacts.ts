import { overlap } from '../../broadphase/boxes.ts';
import type { Manifold, ManifoldPoint } from '../../core/types.ts';
import { Vector } from '../../math/vector.ts';
import { Body } from '../body.ts';
import { createList, toVector, writeList } from '../collider-view.ts';
import { isConvex } from '../space.ts';
import type { BodyTable } from '../table.ts';
import { SeamTest } from './seam-test.ts';

/** Normals with a greater cosine between them stand for the same face. */
const SAME_FACE = 1 - 1e-9;

type BodyManifold = Manifold<number[]> & { a: Body; b: Body };

/** A manifold between a fixed body and one that is not, as seen from the fixed one. */
class LevelContact {
  readonly tile: Body;
  readonly mover: Body;
  readonly part: number;
  /** Out of the tile. */
  readonly outward: Vector;
  readonly distance: number;
  readonly onTile: 'pointA' | 'pointB';
  readonly onMover: 'pointA' | 'pointB';

  constructor(readonly manifold: BodyManifold) {
    const { a, b, normal, points, partA, partB } = manifold;
    [this.tile, this.mover, this.part, this.onTile, this.onMover] = a.fixed
      ? [a, b, partB, 'pointA', 'pointB']
      : [b, a, partA, 'pointB', 'pointA'];
    this.outward = toVector(normal);
    if (b.fixed) this.outward.negate(this.outward);
    this.distance = Math.min(...points.map(({ distance }) => distance));
  }
}

/** A world's manifolds, without the ghosts of the seams between its fixed bodies. */
export function mendContactSeams(table: BodyTable, manifolds: BodyManifold[], margin: number): BodyManifold[] {
  const byMover = new Map<Body, BodyManifold[]>();
  for (const manifold of manifolds) {
    const mover = manifold.a.fixed ? manifold.b : manifold.b.fixed ? manifold.a : null;
    if (mover && !byMover.get(mover)?.push(manifold)) byMover.set(mover, [manifold]);
  }
  const ghosts = new Set<BodyManifold>();
  const test = new SeamTest(table.space);
  for (const [mover, group] of byMover) {
    if (group.length < 2) continue;
    // A ghost's way out is never longer than the face's own, so faces come first.
    const contacts = group.map((manifold) => new LevelContact(manifold)).sort((a, b) => a.distance - b.distance);
    const isFlat = contacts.every(({ outward }) => outward.dot(contacts[0].outward) > SAME_FACE);
    if (isFlat || !test.scaleTo(table.boxes, Body.slotIn(table, mover))) continue;
    const level = new Level(table, test, [...new Set(contacts.map(({ tile }) => tile))], margin);
    const faces: LevelContact[] = [];
    for (const contact of contacts) {
      if (faces.some((face) => level.isHiddenBy(contact, face))) ghosts.add(contact.manifold);
      else faces.push((level.isBuried(contact) && level.turnOutward(contact)) || contact);
    }
  }
  return ghosts.size > 0 ? manifolds.filter((manifold) => !ghosts.has(manifold)) : manifolds;
}

/** The fixed bodies that one mover touches. */
class Level {
  constructor(
    private readonly table: BodyTable,
    private readonly test: SeamTest,
    private readonly tiles: Body[],
    private readonly margin: number,
  ) {}

  isHiddenBy(contact: LevelContact, face: LevelContact): boolean {
    const { test } = this;
    const { outward } = face;
    if (face.part !== contact.part || outward.dot(contact.outward) > SAME_FACE) return false;
    const planePoint = toVector(face.manifold.points[0][face.onTile]);
    return contact.manifold.points.every((point) => {
      test.moveTo(point[contact.onTile]);
      const height = test.point.dot(outward) - planePoint.dot(outward);
      const gap =
        height >= Math.min(face.distance, 0) - this.margin - test.width ? this.gapToOthers(contact.tile) : Number.NaN;
      if (!(gap <= 1)) return false;
      // A body that only pokes into another is not flush with it, and keeps its own contact.
      const rise = test.riseOf(contact.tile, planePoint, outward);
      return rise <= 1 && (gap >= -1 || rise >= -1);
    });
  }

  /** Whether another tile lies right in front of the whole contact. */
  isBuried({ tile, manifold, onTile, outward }: LevelContact): boolean {
    const { test } = this;
    return manifold.points.every((point) => {
      test.moveTo(point[onTile]);
      test.point.addScaled(test.point, outward, 4 * test.width);
      return this.gapToOthers(tile) <= 1;
    });
  }

  /**
   * A shape that is sunk in a seam deeper than it is wide leaves each tile soonest sideways, so it has no contact with
   * the face. This turns a buried contact into one with the face that is nearest to the shape's centre.
   */
  turnOutward(contact: LevelContact): LevelContact | null {
    const { test, table } = this;
    const { manifold, tile, mover, onTile, onMover } = contact;
    const at = 6 * Body.slotIn(table, mover);
    const center = new Vector().load(table.boxes, at);
    center.scale(center.add(center, new Vector().load(table.boxes, at + 3)), 0.5);
    const distances = this.tiles.map((other) => test.closest(other, center).distance);
    const face = test.closest(this.tiles[distances.indexOf(Math.min(...distances))], center);
    const outward = toVector(face.normal);
    const planePoint = toVector(face.point);
    if (face.distance <= 0 || outward.dot(contact.outward) > SAME_FACE) return null;
    if (Math.abs(test.riseOf(tile, planePoint, outward)) > 1) return null;

    const inward = new Vector().negate(outward);
    const toList = (vector: Vector): number[] => writeList(vector, createList(table.space.dimensions));
    const project = (point: number[], id: number): ManifoldPoint<number[]> => {
      const distance = toVector(point).dot(outward) - planePoint.dot(outward);
      return {
        pointA: point,
        pointB: point,
        distance,
        id,
        [onTile]: toList(new Vector().addScaled(toVector(point), inward, distance)),
      };
    };
    let points = manifold.points.map((point) => project(point[onMover], point.id));
    if (isConvex(mover.shape)) {
      const deepest = project(table.space.support(mover, toList(inward)), points[0].id);
      if (points.every(({ distance }) => distance > deepest.distance + test.width)) points = [deepest];
    }
    points = points.filter(({ distance }) => distance <= this.margin);
    if (points.length === 0) return null;
    manifold.points = points;
    manifold.normal = toList(manifold.a === tile ? outward : inward);
    return new LevelContact(manifold);
  }

  /** From the test's point to the nearest tile but one, in widths of a seam. */
  private gapToOthers(tile: Body): number {
    const { table, test } = this;
    const near = this.tiles.filter(
      (other) => other !== tile && overlap(table.boxes, Body.slotIn(table, other), test.box, 0),
    );
    return Math.min(...near.map((other) => test.gapTo(other)));
  }
}
