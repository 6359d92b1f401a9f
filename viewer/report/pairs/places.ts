// The separate places where two parts overlap. Each is outlined by the curves along which their surfaces cross.
import { Box3, Line3, Plane, type Triangle, Vector3 } from 'three';
import { DisjointSets } from '../../../src/check/collections.ts';
import { meetingBoxes } from '../../../src/check/parts/part.ts';
import { type Collider, closestPoint, type Mesh } from '../../../src/index.ts';

/** A part as it is drawn, with its triangles in world space. */
export interface Outlined {
  collider: Collider & { shape: Mesh };
  triangles: Triangle[];
}

/** Where two triangles cross. */
export interface Crossing extends Line3 {
  /** A point beside its middle that is inside both parts. */
  inside: Vector3;
}

/** More would hold up the page. */
const MOST_TRIANGLES = 60_000;
const MOST_CURVES = 200;
/** Two curves are compared from this many of their crossings, and at this many points of the way between. */
const [STARTS, STEPS] = [12, 8];

/** `margin` is a length too small to matter: faces that meet within it only touch. */
export function findPlaces(a: Outlined, b: Outlined, margin: number): Crossing[][] {
  const crossings = findCrossings(a, b, margin);
  const curves = new DisjointSets(crossings.length);
  const ends = crossings.flatMap(({ start, end }) =>
    [start, end].map((point) => ({ min: point.toArray(), max: point.toArray() })),
  );
  for (const [i, j] of meetingBoxes(ends, () => margin)) curves.join(i >> 1, j >> 1);
  const outlines = curves.groups().map((group) => group.map((i) => crossings[i]));

  // A pin through a plate crosses it in two curves, which are one place since the overlap runs from one to the other.
  const places = new DisjointSets(outlines.length);
  const overlapsAt = (point: Vector3): boolean => depthIn(a, point) + depthIn(b, point) > 0;
  for (let i = 0; i < outlines.length && outlines.length <= MOST_CURVES; i++) {
    for (let j = 0; j < i; j++) {
      if (places.find(i) === places.find(j)) continue;
      const way = shortestWay(outlines[i], outlines[j]);
      const stops = Array.from({ length: STEPS }, (_, step) => way.at((step + 0.5) / STEPS, new Vector3()));
      if (stops.every(overlapsAt)) places.join(i, j);
    }
  }
  return places.groups().map((group) => group.flatMap((i) => outlines[i]));
}

export function depthIn({ collider }: { collider: Collider }, point: Vector3): number {
  return -closestPoint(collider, point.toArray()).distance;
}

function shortestWay(from: Crossing[], to: Crossing[]): Line3 {
  const way = new Line3(from[0].inside, to[0].inside);
  for (let i = 0; i < from.length; i += Math.ceil(from.length / STARTS)) {
    for (const { inside } of to) {
      if (inside.distanceToSquared(from[i].inside) < way.distanceSq()) [way.start, way.end] = [from[i].inside, inside];
    }
  }
  return way;
}

function findCrossings(a: Outlined, b: Outlined, margin: number): Crossing[] {
  const boxOf = ({ a, b, c }: Triangle): Box3 => new Box3().setFromPoints([a, b, c]);
  const [boxA, boxB] = [a, b].map(({ triangles }) =>
    triangles.reduce((box, next) => box.union(boxOf(next)), new Box3()),
  );
  const common = boxA.expandByScalar(margin).intersect(boxB.expandByScalar(margin));
  const [first, second] = [a, b].map(({ triangles }) => triangles.filter((each) => each.intersectsBox(common)));
  const all = [...first, ...second];
  if (all.length > MOST_TRIANGLES) return [];
  const boxes = all.map(boxOf).map(({ min, max }) => ({ min: min.toArray(), max: max.toArray() }));
  const isAcross = (i: number, j: number): boolean => i < first.length && j >= first.length;
  return meetingBoxes(boxes, () => margin / 8, isAcross).flatMap(([i, j]) => {
    const line = intersection(all[i], all[j], margin / 8);
    if (!line) return [];
    const normals = [all[i], all[j]].map((triangle) => triangle.getNormal(new Vector3()));
    const inside = pointInside([a, b], line.getCenter(new Vector3()), normals, margin);
    return inside ? Object.assign(line, { inside }) : [];
  });
}

/** Of the four wedges between two faces, the one inside both parts, whichever way they are wound. A touch has none. */
function pointInside(parts: Outlined[], middle: Vector3, [first, second]: Vector3[], margin: number): Vector3 | null {
  const cosine = first.dot(second);
  for (const wedge of [0, 1, 2, 3]) {
    const [p, q] = parts.map(({ collider }, side) =>
      collider.shape.solid ? ((wedge >> side) & 1 ? margin : -margin) : 0,
    );
    const point = middle.clone();
    point.addScaledVector(first, (p - q * cosine) / (1 - cosine * cosine));
    point.addScaledVector(second, (q - p * cosine) / (1 - cosine * cosine));
    if (parts.every((part) => !part.collider.shape.solid || depthIn(part, point) > margin / 2)) return point;
  }
  return null;
}

/** The first triangle's cut through the plane of the second, trimmed to the second's edges. Null if they are parallel. */
function intersection(first: Triangle, second: Triangle, slack: number): Line3 | null {
  const plane = second.getPlane(new Plane());
  if (first.getNormal(new Vector3()).cross(plane.normal).lengthSq() < 1e-10) return null;
  const corners = [first.a, first.b, first.c];
  const heights = corners.map((corner) => plane.distanceToPoint(corner)).map((h) => (Math.abs(h) < slack ? 0 : h));
  const ends = corners.flatMap((corner, i) => {
    const [here, next] = [heights[i], heights[(i + 1) % 3]];
    if (here === 0) return corner.clone();
    return here * next < 0 ? corner.clone().lerp(corners[(i + 1) % 3], here / (here - next)) : [];
  });
  if (ends.length !== 2) return null;
  const line = new Line3(ends[0], ends[1]);
  for (const [from, to] of [
    [second.a, second.b],
    [second.b, second.c],
    [second.c, second.a],
  ]) {
    const side = new Plane().setFromNormalAndCoplanarPoint(to.clone().sub(from).cross(plane.normal).normalize(), from);
    const [atStart, atEnd] = [line.start, line.end].map((end) => side.distanceToPoint(end) - slack);
    if (atStart > 0 && atEnd > 0) return null;
    if (atStart * atEnd < 0)
      (atStart > 0 ? line.start : line.end).copy(line.at(atStart / (atStart - atEnd), new Vector3()));
  }
  return line.distance() > 4 * slack ? line : null;
}
