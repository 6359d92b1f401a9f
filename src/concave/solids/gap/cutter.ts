// Taking a convex body out of a cell.
import { Vector } from '../../../math/vector.ts';
import { type Core, Kind } from '../../../shapes/core.ts';
import { Cell, Plane } from '../../depth/cell.ts';
import { alongAxis, type Group, Literal, type Reading, type Term } from '../term.ts';
import { isSharp } from './cavity.ts';
import { clip, halve, split } from './cuts.ts';

/** Newton's method needs a few steps, but only halves its way to a surface that an edge grazes. */
const MOST_NEWTON_STEPS = 40;
/** A cut that takes away this much of a point's depth in a body has met a face that is all but flat. */
const FLAT = 0.7;
/** Normals with a cosine above this have no edge or fillet between them. */
const SMOOTH = 0.95;
/** Unit normals with a cosine above this are the same. */
const PARALLEL = 1 - 1e-12;

/** Of the way to the middle. */
const INSET = 1 / 64;

/** The sides of a box, and the two that a cylinder has, as `alongAxis` numbers them. */
export const ALL_SIDES = [0, 1, 2, 3, 4, 5];
export const ENDS = [1, 4];

/** A reading, kept together with its place. */
interface Sample extends Reading {
  readonly at: Vector;
}

/**
 * The parts of a cell that are beyond some flat faces of a box or a cylinder, by a grain. Each face takes its part and
 * leaves the rest to the next. Also returns whether any is left in the cell after the last.
 */
export function takeBeyondFaces(cell: Cell, cutter: Literal, sides: number[], grain: number): [Cell[], boolean] {
  const { core, frame } = cutter.piece;
  const plane = new Plane();
  const parts: Cell[] = [];
  for (const side of sides) {
    const inward = alongAxis(side);
    frame.rotate(inward, plane.normal);
    plane.through(frame.origin).offset -= Math.abs(inward.dot((core as Core).extent)) + grain;
    parts.push(...clip(new Cell().copy(cell), plane));
    plane.offset += grain;
    if (!cell.clip(plane.flip())) return [parts, false];
  }
  return [parts, true];
}

/** Whether a term is a cylinder that is nowhere wider than a cutter, which is one too. */
export function fitsInBore(term: Term, { piece: { core, frame } }: Literal, grain: number): boolean {
  if (!(term instanceof Literal && term.sign > 0 && isSharp(term.piece.core, Kind.Cylinder))) return false;
  const { extent } = term.piece.core as Core;
  return [1, -1].every((end) => {
    const center = new Vector(0, end * extent.y, 0);
    const { x, z } = frame.toLocal(term.piece.frame.toOuter(center, center), center);
    return Math.hypot(x, z) + extent.x < (core as Core).extent.x + grain;
  });
}

/**
 * Takes any convex body out of a cell that is in `all`, starting from a point in the body. What is left lies in the
 * hull of the corners outside the body and the points where edges enter it. The cell is cut down to that hull, and
 * split between the two faces that differ most.
 */
export function carve(cell: Cell, cutter: Literal, point: Vector, all: Group, grain: number): Cell[] {
  const here = sample(cutter, point);
  const hull = findRemainder(cell, cutter, grain);
  if (hull.length === 0) return [];
  const guides = findGuides(hull, cutter, grain);
  const one = mostUnlike(mostUnlike(guides[0], guides), guides);
  const other = mostUnlike(one, guides);
  const cosine = one.normal.dot(other.normal);
  // No planes could part two curved surfaces that coincide, and between them is nothing.
  if (cosine > SMOOTH && isShared(here, all, grain) && hull.every((corner) => isShared(corner, all, grain))) return [];

  const plane = new Plane();
  plane.normal.copy(here.normal);
  if (point.dot(here.normal) - wrap(hull, plane, grain).offset > FLAT * (here.value + grain)) return clip(cell, plane);
  plane.normal.add(one.normal, other.normal);
  if (cosine > 0 && !cell.clip(wrap(hull, plane, grain))) return [];
  plane.normal.subtract(one.normal, other.normal);
  plane.offset = one.normal.dot(one.at) - one.value - other.normal.dot(other.at) + other.value;
  return cell.isCutBy(plane) ? split(cell, plane) : halve(cell);
}

/** The corners of a cell that are outside a cutter, and the points where edges enter it. */
function findRemainder(cell: Cell, cutter: Literal, grain: number): Sample[] {
  const corners: Sample[] = [];
  for (let i = 0; i < cell.count; i++) corners.push(sample(cutter, new Vector().load(cell.corners, 3 * i)));
  const isOutside = ({ value }: Sample): boolean => value < -0.75 * grain;
  const hull = corners.filter(isOutside);
  for (let i = 0; i < cell.count; i++) {
    for (let j = 0; j < cell.count && isOutside(corners[i]); j++) {
      if (!isOutside(corners[j]) && cell.hasEdge(i, j)) hull.push(enter(cutter, corners[i], corners[j].at, grain));
    }
  }
  return hull;
}

/**
 * Samples that show how a cutter's surface bends in a cell. They are taken a little inside it, since
 * from outside an apex or a rim has every normal.
 */
function findGuides(hull: Sample[], cutter: Literal, grain: number): Sample[] {
  const entries = hull.filter(({ value }) => value > -2 * grain);
  if (entries.length < 3) return hull;
  const middle = new Vector();
  for (const { at } of entries) middle.addScaled(middle, at, 1 / entries.length);
  return entries.map(({ at }) => {
    const way = new Vector().subtract(middle, at);
    return sample(cutter, way.addScaled(at, way, INSET));
  });
}

/** Where an edge comes within `grain` of a convex body. From outside, Newton's method never overshoots. */
function enter(cutter: Literal, outer: Sample, inner: Vector, grain: number): Sample {
  const edge = new Vector().subtract(inner, outer.at);
  const at = new Vector().copy(outer.at);
  let reading: Reading = outer;
  for (let step = 0, along = 0; step < MOST_NEWTON_STEPS && reading.value < -1.25 * grain; step++) {
    const slope = reading.normal.dot(edge);
    along = slope > 0 ? Math.min(along - (reading.value + grain) / slope, 1) : 1;
    reading = cutter.read(at.addScaled(outer.at, edge, along));
  }
  return { at, value: reading.value, normal: new Vector().copy(reading.normal) };
}

/** Moves a plane to the far side of some samples. */
function wrap(hull: Sample[], plane: Plane, grain: number): Plane {
  let farthest = Number.NEGATIVE_INFINITY;
  for (const { at } of hull) farthest = Math.max(farthest, at.dot(plane.normal));
  // A cut exactly through a corner would leave the last cut's face behind, as a sliver.
  plane.offset = farthest - grain / 16;
  return plane;
}

/** Whether the surface of a cutter at a sample is also that of a curved body among `all`. */
function isShared({ at, value, normal }: Sample, all: Group, grain: number): boolean {
  return all.terms.some((term) => {
    if (!(term instanceof Literal && term.sign > 0 && term.isCurved)) return false;
    return Math.abs(term.read(at).value + value) < grain && -term.normal.dot(normal) > PARALLEL;
  });
}

function mostUnlike({ normal }: Sample, samples: Sample[]): Sample {
  return samples.reduce((best, next) => (next.normal.dot(normal) < best.normal.dot(normal) ? next : best));
}

function sample(cutter: Literal, at: Vector): Sample {
  const { value, normal } = cutter.read(at);
  return { at, value, normal: new Vector().copy(normal) };
}
