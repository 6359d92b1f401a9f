// Cubes on a lattice around a surface, with the samples at their corners and the edges that the surface crosses.
import { Vector } from '../../math/vector.ts';
import type { OffsetField, Sample } from './offset-field.ts';

/** The root's side in lattice steps. Three coordinates make one exact key. */
const LATTICE = 2 ** 16;
/** Cubes that the surface may cross start this small. */
const FIRST_SIDE = LATTICE / 8;
const NOWHERE = /* @__PURE__ */ new Vector();

export interface Cube {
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
export interface Edge {
  readonly crossing: Sample;
  /** A point in each of the four, anticlockwise from outside. */
  readonly around: number[][];
  /** The last face that was measured, starting at an end of its diagonal. */
  face: Vector[];
  turn: number;
  round: number;
}

export class Octree {
  readonly root = createCube([0, 0, 0], LATTICE);
  /** The cubes that the surface may cross. */
  readonly leaves = new Set<Cube>();
  /** The length of one lattice step. */
  readonly step: number;
  /** The surface points that samples have pointed at. The caller takes away those that it has dealt with. */
  feet: Vector[] = [];
  private readonly samples = new Map<number, Sample>();
  private readonly edges = new Map<number, Edge>();

  constructor(private readonly field: OffsetField) {
    this.step = field.side / LATTICE;
  }

  cubeAt(point: Vector): Cube {
    const place = new Vector().subtract(point, this.field.origin);
    return this.locate(place.scale(place, 1 / this.step).toTuple());
  }

  split(cube: Cube): void {
    const side = cube.side / 2;
    this.leaves.delete(cube);
    cube.children = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => createCube(offset(cube.corner, i, side), side));
    for (const child of cube.children) {
      if (Math.abs(this.sample(offset(child.corner, 7, side / 2)).value) > side * this.step) continue;
      if (side > FIRST_SIDE) this.split(child);
      else this.leaves.add(child);
    }
  }

  findEdges({ corner, side }: Cube): Edge[] {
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

  /** The cube that holds a point of the lattice. */
  locate([x, y, z]: number[]): Cube {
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

/** Moves a lattice point along the axes whose bits are set. */
function offset([x, y, z]: number[], bits: number, by: number): number[] {
  return [bits & 1 ? x + by : x, bits & 2 ? y + by : y, bits & 4 ? z + by : z];
}

function keyOf([x, y, z]: number[]): number {
  return x + (LATTICE + 1) * (y + (LATTICE + 1) * z);
}
