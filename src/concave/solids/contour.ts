// Meshes a body from its signed distances: dual contouring on an octree, which is refined wherever the mesh is found
// to stray from the surface, or the surface from the mesh. Each sign change gets a face, so the mesh is closed.
import { OsculateError } from '../../base/errors.ts';
import { Vector } from '../../math/vector.ts';
import { Finding } from '../../shapes/engine.ts';
import type { Body } from '../bodies/body.ts';
import { buildMeshParts, MeshBody, type MeshParts } from '../mesh/mesh-body.ts';
import { FacetedBody } from './faceted-body.ts';
import { OffsetField, type Sample } from './offset-field.ts';

/** The root's side in lattice steps. Three coordinates make one exact key. */
const LATTICE = 2 ** 16;
/** Cubes that the surface may cross start this small. */
const FIRST_SIDE = LATTICE / 8;
const MOST_CUBES = 1_000_000;
/** Only some points of each face are measured, so they are held to this part of the tolerance. */
const MEASURED = 0.7;
/** Tangent planes count as one until they differ by about the root of this, in radians. */
const DAMPING = 0.02;
/** Of the body's size: how well triangles stand in for a body where only they will do. */
const FACET_TOLERANCE = 3e-3;

interface Cube {
  readonly corner: number[];
  readonly side: number;
  children?: Cube[];
  /** Its edges that change sign, found once. */
  edges?: Edge[];
  crossings: Sample[];
  /** How many crossings `vertex` was placed from. */
  placed: number;
  vertex: Vector;
  index: number;
}

/** A lattice edge that the surface crosses. Its face joins the vertices of the four cubes around it. */
interface Edge {
  readonly crossing: Sample;
  /** A point in each of the four, anticlockwise from outside. */
  readonly around: number[][];
  /** The last face that was measured, starting at an end of its diagonal. */
  face: Vector[];
  turn: number;
  round: number;
}

class Contour {
  private readonly root = createCube([0, 0, 0], LATTICE);
  private readonly samples = new Map<number, Sample>();
  private readonly edges = new Map<number, Edge>();
  /** The cubes that the surface may cross. */
  private readonly leaves = new Set<Cube>();
  /** Surface points that the mesh has not yet come near. */
  private feet: Vector[] = [];
  private readonly step: number;
  private round = 0;

  constructor(
    private readonly field: OffsetField,
    private readonly tolerance: number,
  ) {
    this.step = field.side / LATTICE;
  }

  run(): MeshParts | null {
    const found = new Finding();
    let coarse = [this.root];
    let parts: MeshParts | null = null;
    while (coarse.length > 0) {
      for (const cube of coarse) this.split(cube);
      const marked = new Set<Cube>();
      parts = this.build(marked);
      const body = parts && new MeshBody(parts, false);
      this.feet = this.feet.filter((foot) => !body?.findNearest(foot, MEASURED * this.tolerance, found));
      for (const foot of this.feet) {
        marked.add(
          this.locate(
            new Vector()
              .subtract(foot, this.field.origin)
              .toTuple()
              .map((x) => x / this.step),
          ),
        );
      }
      // In a cube well under the tolerance, any vertex is near enough.
      coarse = [...marked].filter(({ side }) => side > 2 && side * this.step > this.tolerance / 2);
    }
    return parts;
  }

  private split(cube: Cube): void {
    const side = cube.side / 2;
    if (this.leaves.size > MOST_CUBES) {
      throw new OsculateError('LIMIT_EXCEEDED', `A tolerance of ${this.tolerance} needs too many triangles. Raise it.`);
    }
    this.leaves.delete(cube);
    cube.children = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => createCube(offset(cube.corner, i, side), side));
    for (const child of cube.children) {
      if (Math.abs(this.sample(offset(child.corner, 7, side / 2)).value) > side * this.step) continue;
      if (side > FIRST_SIDE) this.split(child);
      else this.leaves.add(child);
    }
  }

  /** Makes the mesh of the cubes as they stand, and marks those around faces that stray. */
  private build(marked: Set<Cube>): MeshParts | null {
    const faces: [Edge, Cube[]][] = [];
    const used: Cube[] = [];
    this.round++;
    for (const cube of this.leaves) cube.crossings = [];
    for (const cube of this.leaves) {
      cube.edges ??= this.findEdges(cube);
      for (const edge of cube.edges) {
        if (edge.round === this.round) continue;
        edge.round = this.round;
        const cubes = edge.around.map((point) => this.locate(point));
        // Beside a smaller cube, the halves of this edge make the faces.
        if (cubes.some(({ side }) => side < cube.side)) continue;
        for (const each of new Set(cubes)) if (each.crossings.push(edge.crossing) === 1) used.push(each);
        faces.push([edge, cubes]);
      }
    }
    const vertices = new Float64Array(3 * used.length);
    for (const [index, cube] of used.entries()) {
      if (cube.placed !== cube.crossings.length) cube.vertex = this.place(cube);
      cube.placed = cube.crossings.length;
      cube.index = index;
      cube.vertex.store(vertices, 3 * index);
    }
    const indices: number[] = [];
    for (const [edge, cubes] of faces) {
      if (cubes.some(({ vertex }, i) => vertex !== edge.face[i]) && !this.fits(edge, cubes)) {
        const largest = Math.max(...cubes.map(({ side }) => side));
        for (const cube of cubes) if (cube.side === largest) marked.add(cube);
        edge.face = [];
      }
      const [a, b, c, d] = [0, 1, 2, 3].map((i) => cubes[(i + edge.turn) % 4].index);
      if (a !== b && b !== c) indices.push(a, b, c);
      if (c !== d && d !== a) indices.push(a, c, d);
    }
    return indices.length > 0 ? buildMeshParts(vertices, Uint32Array.from(indices)) : null;
  }

  private findEdges({ corner, side }: Cube): Edge[] {
    const edges: Edge[] = [];
    for (let i = 0; i < 24; i++) {
      const [axis, from] = [i >> 3, i & 7];
      if (from & (1 << axis)) continue;
      const start = offset(corner, from, side);
      const [near, far] = [this.sample(start), this.sample(offset(start, 1 << axis, side))];
      if (near.value < 0 === far.value < 0) continue;
      const middle = offset(start, 1 << axis, side / 2);
      let edge = this.edges.get(keyOf(middle));
      if (!edge) {
        const [u, v] = [1 << ((axis + 1) % 3), 1 << ((axis + 2) % 3)];
        const quadrants = near.value < 0 ? [0, u, u | v, v] : [0, v, u | v, u];
        const around = quadrants.map((bits) => offset(offset(middle, u | v, -0.5), bits, 1));
        edge = { crossing: this.field.cross(near, far), around, face: [], turn: 0, round: 0 };
        this.edges.set(keyOf(middle), edge);
      }
      edges.push(edge);
    }
    return edges;
  }

  /** The surface point by the meeting of the crossings' tangent planes. That is what keeps edges and corners sharp. */
  private place({ crossings, side }: Cube): Vector {
    const [mean, pull, move] = [new Vector(), new Vector(), new Vector()];
    const rows = [new Vector(DAMPING, 0, 0), new Vector(0, DAMPING, 0), new Vector(0, 0, DAMPING)];
    for (const { at, normal } of crossings) {
      mean.addScaled(mean, at, 1 / crossings.length);
      for (const [i, part] of normal.toTuple().entries()) rows[i].addScaled(rows[i], normal, part);
    }
    const inverse = rows.map((_, i) => new Vector().cross(rows[(i + 1) % 3], rows[(i + 2) % 3]));
    const vertex = new Vector().copy(mean);
    // Each pass takes away more of the damping's pull toward the mean.
    for (let pass = 0; pass < 8; pass++) {
      pull.set(0, 0, 0);
      for (const { at, normal } of crossings) pull.addScaled(pull, normal, move.subtract(at, vertex).dot(normal));
      move.set(inverse[0].dot(pull), inverse[1].dot(pull), inverse[2].dot(pull));
      vertex.addScaled(vertex, move, 1 / inverse[0].dot(rows[0]));
    }
    const near = move.subtract(vertex, mean).length() < 2 * side * this.step;
    return this.field.footOf(this.field.sample(near ? vertex : mean)) ?? crossings[0].at;
  }

  /** Chooses the diagonal that keeps nearer the surface, and says whether the face is then near enough. */
  private fits(edge: Edge, cubes: Cube[]): boolean {
    edge.face = cubes.map(({ vertex }) => vertex);
    const stray = (...corners: number[]): number => {
      const point = new Vector();
      for (const i of corners) point.addScaled(point, edge.face[(i + edge.turn) % 4], 1 / corners.length);
      return Math.abs(this.field.sample(point).value);
    };
    edge.turn = 0;
    edge.turn = +(stray(1, 3) < stray(0, 2));
    const places = [
      [0, 2],
      [0, 1, 2],
      [0, 2, 3],
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 0],
    ];
    return places.every((corners) => stray(...corners) <= MEASURED * this.tolerance);
  }

  private sample(point: number[]): Sample {
    let sample = this.samples.get(keyOf(point));
    if (!sample) {
      const at = new Vector().copyList(point);
      sample = this.field.sample(at.addScaled(this.field.origin, at, this.step));
      this.samples.set(keyOf(point), sample);
      const foot = this.field.footOf(sample);
      if (foot) this.feet.push(foot);
    }
    return sample;
  }

  private locate([x, y, z]: number[]): Cube {
    let cube = this.root;
    while (cube.children) {
      const middle = cube.children[7].corner;
      cube = cube.children[+(x >= middle[0]) + 2 * +(y >= middle[1]) + 4 * +(z >= middle[2])];
    }
    return cube;
  }
}

function createCube(corner: number[], side: number): Cube {
  return { corner, side, children: undefined, edges: undefined, crossings: [], placed: 0, vertex: NOWHERE, index: 0 };
}

const NOWHERE = /* @__PURE__ */ new Vector();

/** Moves a lattice point along the axes whose bits are set. */
function offset([x, y, z]: number[], bits: number, by: number): number[] {
  return [bits & 1 ? x + by : x, bits & 2 ? y + by : y, bits & 4 ? z + by : z];
}

function keyOf([x, y, z]: number[]): number {
  return x + (LATTICE + 1) * (y + (LATTICE + 1) * z);
}

/** A body grown by a radius, as a closed mesh; null if there is nothing to it. One without end is cut off at `extent`. */
export function contour(body: Body, radius: number, tolerance: number, extent?: number): MeshParts | null {
  return new Contour(new OffsetField(body, radius, tolerance, extent), tolerance).run();
}

/** A solid of triangles to stand in for a body grown by a radius. */
export function facet(body: Body, radius: number): Body {
  const tolerance = FACET_TOLERANCE * (body.size + radius);
  const parts = contour(body, radius, tolerance) ?? buildMeshParts(body.anchors.slice(0, 3), new Uint32Array(3));
  return new FacetedBody(parts, tolerance + body.error);
}
