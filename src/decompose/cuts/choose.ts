// Choosing a cut. Hundreds of planes are ranked cheaply, by the straying chords that they sever; the best few are
// then compared by how much they shrink the hulls. Neither test does well alone: the first is blind to the shape of
// what is left, and the second sees no gain in halving a ring.

import type { Work } from '../../core/work.ts';
import { pow } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';
import { heightOver, type Plane, type Polygon, separation, unflatten } from '../geometry/polygon.ts';
import { boxOf, middlePlane } from '../geometry/polytope.ts';
import { NUDGE, sampleSurface, scatter } from '../geometry/sampling.ts';
import type { Part } from '../part.ts';
import type { Solid } from '../solid/solid.ts';
import { type Chord, findChords, severedExcess } from './chords.ts';
import { Wireframe } from './wireframe.ts';

interface Candidate extends Plane {
  severed: number;
}

const SURFACE_SAMPLES = 150;
const CORNER_SAMPLES = 50;
const FACE_CANDIDATES = 8;
const FREE_CANDIDATES = 14;
const HOLLOW_CANDIDATES = 3;
const MOST_EDGES = 12;
const LIKE_COSINE = 0.95;

/** The thickness of the skin on each hull, in tolerances. */
const SKIN = 0.1;

/** A cut's merit is `(gain + LEAST_GAIN) * severed ** SEVERING_POWER`, where the gain is the share of bulk lost. */
const LEAST_GAIN = 0.02;
const SEVERING_POWER = 0.2;

/** Points within this share of a piece's size count as in a plane: a flat face, after rounding to single precision. */
const FLAT = 1e-5;

export function* chooseCut(solid: Solid, polygons: Polygon[], { hull, stray }: Part, tolerance: number): Work<Plane> {
  const corners = unflatten(hull.vertices);
  const { min, max } = boxOf(corners);
  const size = separation(min, max);
  const samples = sampleSurface(polygons, SURFACE_SAMPLES);
  // Just under the surface, so that a cut along a face leaves its samples with the solid behind it.
  const ends = samples.map(({ point, normal }) => ({ point: new Vector().addScaled(point, normal, -NUDGE), normal }));
  for (let i = 0; i < CORNER_SAMPLES; i++) {
    ends.push({ point: corners[Math.floor(scatter(i) * corners.length)], normal: new Vector() });
  }
  const chords = findChords(solid, ends, stray, tolerance);
  yield;

  const rank = (planes: Plane[]): Candidate[] =>
    planes
      .map(({ normal, offset }) => ({ normal, offset, severed: severedExcess(chords, { normal, offset }) }))
      .sort((a, b) => b.severed - a.severed);
  const isUseful = (plane: Candidate): boolean => plane.severed > 0 && passesThrough(plane, corners, 10 * FLAT * size);
  const alongFaces = samples.flatMap(({ point, normal }, i) => {
    // A face with nothing behind it comes off only with a thin slice.
    const shifts = solid.filled || solid.contains(ends[i].point) ? [0] : [-tolerance / 2, tolerance / 2];
    return shifts.map((shift) => ({ normal, offset: normal.dot(point) + shift }));
  });
  const halving = middlePlane(corners);
  const candidates = [
    ...shortlist(rank(alongFaces), isUseful, FACE_CANDIDATES, tolerance),
    ...shortlist(rank(acrossChords(chords, stray.worst)), isUseful, FREE_CANDIDATES, tolerance),
    ...shortlist(rank(throughHollow(polygons, stray.worst)), isUseful, HOLLOW_CANDIDATES, tolerance),
    ...rank([halving]),
  ];
  const wireframe = new Wireframe(polygons, min, size);
  const skin = SKIN * tolerance;
  const bulk = wireframe.bulk(skin);
  let best = halving;
  let bestMerit = 0;
  for (const candidate of candidates) {
    const gain = Math.max(0, 1 - wireframe.bulkWhenCut(candidate, FLAT * size, skin) / bulk);
    const merit = (gain + LEAST_GAIN) * (candidate.severed && pow(candidate.severed, SEVERING_POWER));
    if (merit > bestMerit) [best, bestMerit] = [candidate, merit];
    yield;
  }
  return clearOfFace(best, polygons, FLAT * size);
}

function planeThrough(point: Vector, direction: Vector): Plane {
  const normal = new Vector().copy(direction);
  normal.normalize();
  return { normal, offset: normal.dot(point) };
}

function acrossChords(chords: Chord[], worst: Vector): Plane[] {
  const axes = [new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1)];
  return chords.flatMap(({ from, to, middle }, i) => [
    planeThrough(middle, axes[i % 3]),
    planeThrough(worst, new Vector().subtract(to.point, from.point)),
    // Halves the angle between the two faces, so on a curved wall it runs along the wall's straight direction.
    planeThrough(middle, new Vector().subtract(to.normal, from.normal)),
  ]);
}

/**
 * Planes through the corner that is nearest the worst point, each along two of its edges. On a machined part the
 * bottom of a hollow is an edge, and a cut that just misses it leaves a sliver that takes many more.
 */
function throughHollow(polygons: Polygon[], worst: Vector): Plane[] {
  let corner = polygons[0]?.[0];
  for (const polygon of polygons) {
    for (const point of polygon) if (separation(point, worst) < separation(corner, worst)) corner = point;
  }
  const ends = polygons.flatMap((polygon) => {
    const at = polygon.findIndex((point) => separation(point, corner) === 0);
    return at < 0 ? [] : polygon[(at + 1) % polygon.length];
  });
  const edges = ends.slice(0, MOST_EDGES).map((end) => new Vector().subtract(end, corner));
  return edges.flatMap((u, i) => edges.slice(0, i).map((v) => planeThrough(corner, new Vector().cross(u, v))));
}

function passesThrough(plane: Plane, corners: Vector[], margin: number): boolean {
  return [1, -1].every((sign) => corners.some((corner) => sign * heightOver(plane, corner) > margin));
}

/** The first `count` useful planes that are not much like an earlier one. */
function shortlist(
  ranked: Candidate[],
  isUseful: (plane: Candidate) => boolean,
  count: number,
  tolerance: number,
): Candidate[] {
  const chosen: Candidate[] = [];
  const areAlike = (a: Plane, b: Plane): boolean => {
    const cosine = a.normal.dot(b.normal);
    return Math.abs(cosine) > LIKE_COSINE && Math.abs(a.offset - Math.sign(cosine) * b.offset) < 2 * tolerance;
  };
  for (const plane of ranked) {
    if (chosen.length < count && !chosen.some((other) => areAlike(plane, other)) && isUseful(plane)) chosen.push(plane);
  }
  return chosen;
}

/** Raises a plane over all points that are barely above it, so that no sliver of a face ends up on the wrong side. */
function clearOfFace({ normal, offset }: Plane, polygons: Polygon[], reach: number): Plane {
  let raised = offset;
  for (const polygon of polygons) {
    for (const point of polygon) {
      const along = normal.dot(point);
      if (along > raised && along < offset + reach) raised = along;
    }
  }
  return { normal, offset: raised };
}
