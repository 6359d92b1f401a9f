// On the sphere of directions each vertex of a hull owns a region, its normal cone, in which it is the farthest.
// Each edge of the hull is an arc that parts the cones of its two ends, and runs between its two faces' normals.
import { Vector } from '../../vector.ts';
import { faceNormal } from './normal.ts';

/** The borders of a hull's normal cones, as arcs of at most a quarter turn. */
export class Arcs {
  count = 0;
  /** The sum of the arcs' chords. */
  totalLength = 0;
  /** Two unit vectors an arc. */
  readonly ends: Float64Array;
  /** The two vertices whose cones each arc parts. */
  readonly owners: Uint32Array;
  private readonly from = new Vector();
  private readonly to = new Vector();
  private readonly middle = new Vector();
  private readonly chord = new Vector();

  /** `points` are the hull's vertices in the exact range. */
  constructor(
    private readonly points: Float64Array,
    faces: number[][],
  ) {
    const normals = new Float64Array(3 * faces.length);
    for (let f = 0; f < faces.length; f++) faceNormal(points, faces[f], this.from).store(normals, 3 * f);
    // Each edge has two corners, and gives two arcs at most.
    const cornerCount = faces.reduce((sum, face) => sum + face.length, 0);
    this.ends = new Float64Array(6 * cornerCount);
    this.owners = new Uint32Array(2 * cornerCount);
    forEachEdge(faces, points.length / 3, cornerCount, (tail, head, left, right) => {
      this.from.load(normals, 3 * left);
      this.to.load(normals, 3 * right);
      this.addEdge(tail, head);
    });
  }

  /** For each vertex, a unit vector well inside its cone. */
  coneMiddles(): Float64Array {
    const { from, to, middle, chord } = this;
    const middles = new Float64Array(this.points.length);
    for (let i = 0; i < 2 * this.count; i++) {
      from.load(this.ends, 6 * (i >> 1));
      to.load(this.ends, 6 * (i >> 1) + 3);
      const weight = chord.subtract(to, from).length();
      const offset = 3 * this.owners[i];
      middle.addScaled(middle.load(middles, offset), chord.add(from, to), weight).store(middles, offset);
    }
    for (let offset = 0; offset < middles.length; offset += 3) {
      if (middle.load(middles, offset).normalize()) middle.store(middles, offset);
    }
    return middles;
  }

  private addEdge(tail: number, head: number): void {
    const { from, to, middle, chord, points } = this;
    if (from.dot(to) >= 0) {
      this.add(from, to, tail, head);
      return;
    }
    // The normals at a sharp edge are nearly opposite, and only the edge tells which way round the arc runs.
    middle.subtract(middle.load(points, 3 * head), chord.load(points, 3 * tail));
    middle.cross(middle, chord.subtract(from, to)).normalize();
    this.add(from, middle, tail, head);
    this.add(middle, to, tail, head);
  }

  private add(from: Vector, to: Vector, tail: number, head: number): void {
    const arc = this.count++;
    from.store(this.ends, 6 * arc);
    to.store(this.ends, 6 * arc + 3);
    this.owners[2 * arc] = tail;
    this.owners[2 * arc + 1] = head;
    this.totalLength += this.chord.subtract(to, from).length();
  }
}

/** Visits each edge once. It runs from `tail` to `head` in face `left`, and back in face `right`. */
function forEachEdge(
  faces: number[][],
  vertexCount: number,
  cornerCount: number,
  visit: (tail: number, head: number, left: number, right: number) => void,
): void {
  // Each vertex's corners, as a linked list of records: face, previous vertex, next vertex, link.
  const first = new Int32Array(vertexCount).fill(-1);
  const corners = new Int32Array(4 * cornerCount);
  for (let f = 0, corner = 0; f < faces.length; f++) {
    const face = faces[f];
    for (let i = 0; i < face.length; i++, corner += 4) {
      corners[corner] = f;
      corners[corner + 1] = face[i === 0 ? face.length - 1 : i - 1];
      corners[corner + 2] = face[i === face.length - 1 ? 0 : i + 1];
      corners[corner + 3] = first[face[i]];
      first[face[i]] = corner;
    }
  }
  const faceToward = new Int32Array(vertexCount);
  for (let head = 0; head < vertexCount; head++) {
    for (let c = first[head]; c >= 0; c = corners[c + 3]) faceToward[corners[c + 2]] = corners[c];
    for (let c = first[head]; c >= 0; c = corners[c + 3]) {
      const tail = corners[c + 1];
      if (tail < head) visit(tail, head, corners[c], faceToward[tail]);
    }
  }
}
