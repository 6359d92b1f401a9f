// Draws a lesson's probes inside the Minkowski difference.
import { Vector3 } from 'three';
import { PALETTE } from '../../shared/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { toVector } from '../library.ts';
import { ORIGIN } from '../pair/pictures.ts';
import { type Corner, droppedBy, type Lesson, type Probe } from './lesson.ts';

const { green, red, neutral, a: blue, b: orange } = PALETTE;
/** With more corners than this, only those of the marked face are numbered. */
const FEW_CORNERS = 10;

const pointsOf = (corners: Corner[]): Vector3[] => corners.map(({ point }) => point);

export function drawSupport(pen: Pen, point: Vector3, direction: Vector3, length: number, color: string): void {
  pen.arrow(point, point.clone().addScaledVector(direction, length), { color });
  pen.dot(point, color, 5.5);
}

function drawNumbers(pen: Pen, corners: Corner[]): void {
  for (const { point, number } of corners) pen.label(point, `${number}`, -17);
}

function drawSimplex(pen: Pen, corners: Corner[], name: string): void {
  if (corners.length === 0) return;
  const points = pointsOf(corners);
  const faces = points.length === 4 ? points.map((_, i) => points.toSpliced(i, 1)) : [points];
  for (const face of faces) pen.paths([face], { color: green, width: 2.5, fill: 0.18 });
  for (const point of points) pen.dot(point, green, 5.5);
  drawNumbers(pen, corners);
  pen.explain(points.length > 2 ? 'patch' : points.length > 1 ? 'line' : 'dot', green, name);
}

function drawPolytope(pen: Pen, { step, corners, face }: Probe): void {
  const points = pointsOf(corners);
  const isFlat = step.direction.length === 2;
  const rings = isFlat || points.length < 3 ? [points] : step.faces.map((ring) => ring.map((i) => points[i]));
  for (const ring of rings) pen.paths([ring], { color: green, width: rings.length > 24 ? 0.75 : 1.5, fill: 0.07 });
  pen.explain('patch', green, isFlat ? 'polygon' : 'polytope');
  if (face) {
    pen.paths([pointsOf(face)], { color: blue, width: 4, fill: 0.55 });
    pen.explain(isFlat ? 'line' : 'patch', blue, isFlat ? 'nearest edge' : 'nearest face');
  }
  for (const point of points) pen.dot(point, green, points.length > FEW_CORNERS ? 2.5 : 4.5);
  drawNumbers(pen, points.length > FEW_CORNERS ? (face ?? []) : corners);
}

/** From MPR's inner point, through the origin and out of the difference. */
function drawRay(pen: Pen, { probes, dimensions }: Lesson, { corners }: Probe, interior: Vector3, size: number): void {
  // The first probe runs along the ray, and so tells where the difference ends.
  const [{ step, found }] = probes;
  const along = toVector(step.direction);
  const end = along.clone().multiplyScalar(Math.max(found.point.dot(along), 0) + size / 5);
  for (const { point } of corners) pen.line(interior, point, { color: blue, width: 1, opacity: 0.4 });
  pen.arrow(interior, end, { color: orange, width: 2.5 });
  pen.dot(interior, blue, 6);
  pen.explain('dot', blue, 'inner point');
  pen.explain('line', orange, 'ray');
  drawSimplex(pen, corners, corners.length === dimensions ? 'portal' : 'portal so far');
}

/** What a probe starts from. */
export function drawFigure(pen: Pen, lesson: Lesson, probe: Probe, size: number): void {
  const { solver, interior } = probe.step;
  if (interior) drawRay(pen, lesson, probe, toVector(interior), size);
  else if (solver === 'epa') drawPolytope(pen, probe);
  else drawSimplex(pen, probe.corners, 'simplex');
}

export function drawEnclosure(pen: Pen, corners: Corner[]): void {
  drawSimplex(pen, corners, 'simplex around the origin');
}

/** The plane through a probe's point, beyond which the difference has nothing. */
function drawSupportPlane(pen: Pen, point: Vector3, direction: Vector3, isFlat: boolean, size: number): void {
  const pole = Math.abs(direction.z) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0);
  const across = pole.cross(direction).setLength(isFlat ? size : 0.3 * size);
  const sides = isFlat ? 2 : 40;
  const rim = Array.from({ length: sides }, (_, i) =>
    across
      .clone()
      .applyAxisAngle(direction, (2 * Math.PI * i) / sides)
      .add(point),
  );
  pen.paths([rim], { color: red, width: 1, fill: 0.1, opacity: 0.7 });
  pen.explain('line', red, isFlat ? 'support line' : 'support plane');
}

/** The point that a probe finds, and what that changes. */
export function drawProbe(pen: Pen, probe: Probe, size: number): void {
  const { step, found, corners, next, nearest, face } = probe;
  const direction = toVector(step.direction);
  const isRepeat = corners.includes(found);
  drawSupportPlane(pen, found.point, direction, step.direction.length === 2, size);

  const joined = (step.solver === 'epa' ? (face ?? []) : corners).filter((corner) => next?.includes(corner));
  if (!isRepeat && next?.includes(found) && joined.length > 0) {
    for (const { point } of joined) pen.line(point, found.point, { color: green, dashed: true });
    pen.explain('dashes', green, 'new edges');
  }
  for (const { point } of droppedBy(probe)) {
    pen.dot(point, neutral, 6, pen.ink);
    pen.explain('dot', neutral, 'dropped');
  }
  if (nearest) {
    pen.line(nearest, ORIGIN, { color: pen.ink, width: 1, dashed: true });
    pen.explain('dashes', pen.ink, 'way to the origin');
  }
  pen.arrow(found.point, found.point.clone().addScaledVector(direction, size / 2), { color: red });
  if (isRepeat) pen.ring(found.point, red, 10);
  else pen.dot(found.point, red, 5.5);
  drawNumbers(pen, [found]);
  pen.explain(isRepeat ? 'ring' : 'dot', red, isRepeat ? 'found again' : 'point found');
}
