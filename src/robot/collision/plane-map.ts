// Supporting planes of a convex shape, looked up by direction from its centre, as in a cube map. Each cell holds the
// plane that best parts the shape from what lies just outside it that way. So one lookup bounds a point's distance from
// below, and closely where that matters.
import { Core, Kind } from '../../convex/core.ts';
import { roundedSupport, scanVertices } from '../../convex/support.ts';
import { Vector } from '../../math/vector.ts';

/** The cells along one side of a face of the cube. Odd, so that the axes are among the directions. */
const SIDE = 11;
const CELLS = 6 * SIDE * SIDE;
/** Of the shape's size: how far outside it the point is for which a cell's plane is chosen. */
const STANDOFF = 0.1;
/** The normals of a hull with more faces than this lie close enough to the cells' own directions. */
const MOST_FACES = 2000;

export class PlaneMap {
  /** Four numbers a cell: a unit normal, and the shape's height along it from its centre. */
  readonly planes = new Float64Array(4 * CELLS);
  /** Stretches the shape's box into a cube, so that a long shape has as many cells at its ends as a round one. */
  private readonly stretch = new Vector();

  constructor(core: Core, center: Vector, halfExtents: Vector) {
    const [x, y, z] = halfExtents.toTuple().map((half) => half + core.radius + STANDOFF * core.size || 1);
    this.stretch.set(1 / x, 1 / y, 1 / z);
    const directions = Array.from({ length: CELLS }, (_, cell) => directionOf(cell));
    const normals = [...faceNormals(core), ...directions.map((direction) => new Vector().copy(direction))];
    const corner = new Vector();
    const heights = normals.map((normal) => {
      roundedSupport(core, normal, corner);
      return corner.subtract(corner, center).dot(normal);
    });
    // With all planes moved out by the standoff, the first that a ray meets is the farthest vertex of their polar dual.
    const dual = new Float64Array(3 * normals.length);
    for (const [i, normal] of normals.entries()) {
      corner.scale(normal, 1 / (Math.max(heights[i], 0) + STANDOFF * core.size || 1)).store(dual, 3 * i);
    }
    const polar = Object.assign(new Core(Kind.Points), { vertices: dual, vertexCount: normals.length });
    for (const [cell, direction] of directions.entries()) {
      const best = scanVertices(polar, direction.multiply(direction, corner.set(x, y, z)));
      this.planes.set([...normals[best].toTuple(), heights[best]], 4 * cell);
    }
  }

  /** Where in `planes` the plane is for a point, given from the shape's centre. Any plane would be a true bound. */
  find(point: Vector): number {
    const { stretch } = this;
    const x = point.x * stretch.x;
    const y = point.y * stretch.y;
    const z = point.z * stretch.z;
    const sizeX = Math.abs(x);
    const sizeY = Math.abs(y);
    const sizeZ = Math.abs(z);
    // Which face it is would be mispredicted, so the coordinates are chosen by arithmetic.
    const onX = +(sizeX >= sizeY) & +(sizeX >= sizeZ);
    const onY = (1 - onX) & +(sizeY >= sizeZ);
    const onZ = 1 - onX - onY;
    const along = onX * x + onY * y + onZ * z;
    const scale = (0.499 * SIDE) / (Math.abs(along) + 1e-300);
    const row = ((onX * y + onY * z + onZ * x) * scale + SIDE / 2) | 0;
    const column = ((onX * z + onY * x + onZ * y) * scale + SIDE / 2) | 0;
    return 4 * (((2 * (onY + 2 * onZ) + +(along < 0)) * SIDE + row) * SIDE + column);
  }
}

/** The unit vector through the middle of a cell. */
function directionOf(cell: number): Vector {
  const face = Math.floor(cell / (SIDE * SIDE));
  const [row, column] = [Math.floor(cell / SIDE) % SIDE, cell % SIDE].map((place) => (2 * place + 1) / SIDE - 1);
  const parts = [face % 2 === 0 ? 1 : -1, row, column];
  const direction = new Vector().copyList([0, 1, 2].map((axis) => parts[(axis + 3 - (face >> 1)) % 3]));
  direction.normalize();
  return direction;
}

function faceNormals(core: Core): Vector[] {
  const { vertices, faces } = core.outline?.() ?? { vertices: new Float64Array(0), faces: [] };
  return (faces.length > MOST_FACES ? [] : faces).flatMap((face) => {
    const [a, b, c] = face.slice(0, 3).map((vertex) => new Vector().load(vertices, 3 * vertex));
    return a.cross(b.subtract(b, a), c.subtract(c, a)).normalize() ? a : [];
  });
}
