// Files place geometry with any affine map, and colliders only turn and move. The rest goes into the vertices.
import { IN_RANGE, isCoordinate } from '../../core/checks.ts';
import type { Quaternion } from '../../core/types.ts';
import { quaternionOf } from '../../math/quaternion.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { checkLimit, damaged } from './faults.ts';
import type { Geometry, Part } from './model.ts';

/** An affine map, as the images of the three axes and then of the origin: twelve numbers. */
export type Affine = readonly number[];

type Numbers = ArrayLike<number>;

export const IDENTITY: Affine = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** The map that applies `child` and then `parent`. */
export function compose(parent: Affine, child: Affine): Affine {
  return IDENTITY.map((_, i) => {
    const row = i % 3;
    const column = i - row;
    const turned = parent[row] * child[column] + parent[3 + row] * child[column + 1];
    return turned + parent[6 + row] * child[column + 2] + (column === 9 ? parent[9 + row] : 0);
  });
}

/** The inverse of a map that only turns and moves. */
export function invertRigid(map: Affine): Affine {
  const turnBack = IDENTITY.map((_, i) => (i < 9 ? map[3 * (i % 3) + Math.floor(i / 3)] : 0));
  return compose(turnBack, [...IDENTITY.slice(0, 9), -map[9], -map[10], -map[11]]);
}

export function scaling(factor: number): Affine {
  return IDENTITY.map((entry) => entry * factor);
}

/** The map that scales, then turns, then moves. */
export function affineOf(position: Numbers, rotation: Numbers, scale: Numbers = [1, 1, 1]): Affine {
  const transform = new Transform();
  transform.setRotation(Float64Array.from(rotation));
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = transform;
  const axes = [xx, yx, zx, xy, yy, zy, xz, yz, zz].map((entry, i) => entry * scale[Math.floor(i / 3)]);
  return [...axes, position[0], position[1], position[2]];
}

/** A mapped copy, still wound outward. */
export function transformGeometry({ vertices, indices }: Geometry, map: Affine): Geometry {
  const mapped = new Float64Array(vertices.length);
  for (let i = 0; i < vertices.length; i += 3) {
    for (let row = 0; row < 3; row++) {
      const turned = map[row] * vertices[i] + map[3 + row] * vertices[i + 1] + map[6 + row] * vertices[i + 2];
      mapped[i + row] = turned + map[9 + row];
    }
  }
  return woundFor({ vertices: mapped, indices }, map);
}

/** For vertices that `map` has moved: reverses the triangles if it mirrors, so that outward stays outward. */
export function woundFor({ vertices, indices }: Geometry, map: Affine): Geometry {
  const [x, y, z] = axesOf(map);
  if (x.cross(x, y).dot(z) >= 0) return { vertices, indices };
  return { vertices, indices: indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]) };
}

/** A part's triangles in world space. */
export function worldGeometry({ geometry, position, rotation }: Part): Geometry {
  return transformGeometry(geometry, affineOf(position, rotation));
}

/** Stretches this close, relative to each axis, are one stretch: matrices are often stored as float32. */
const SAME_STRETCH = 2 ** -22;

/** How many stretched copies of a geometry are searched for a match. More would make a forest quadratic. */
const COPIES_SEARCHED = 64;

/** Turns placed geometry into parts. Instances that differ only by a rigid move share their geometry. */
export class Placer {
  readonly parts: Part[] = [];
  private readonly copies = new Map<Geometry, { stretch: Affine; geometry: Geometry }[]>();
  private idLength = 0;
  private copiedTriangles = 0;
  private copiedVertices = 0;

  /** `place` says where the file gives the map, for messages. */
  add({ name, id }: Pick<Part, 'name' | 'id'>, geometry: Geometry, map: Affine, place: string): void {
    checkLimit('parts', this.parts.length + 1, place);
    this.idLength += id?.length ?? 0;
    checkLimit('characters in all ids', this.idLength, place);
    if (!map.every(isCoordinate)) damaged(place, `the transform must be ${IN_RANGE}.`);
    const { rotation, stretch } = factor(map);
    const position: Part['position'] = [map[9], map[10], map[11]];
    this.parts.push({ name, id, geometry: this.stretched(geometry, stretch, place), position, rotation });
  }

  private stretched(original: Geometry, stretch: Affine, place: string): Geometry {
    if (isSameStretch(stretch, IDENTITY)) return original;
    const copies = this.copies.get(original) ?? [];
    const known = copies.find((copy) => isSameStretch(copy.stretch, stretch));
    if (known) return known.geometry;
    // One stretch is most often the file's unit, and a mesh of its own is quicker to query than an instance.
    const isShared = copies.length > 0 && !original.surface && !isFlattening(stretch);
    this.copiedTriangles += isShared ? 0 : original.indices.length / 3;
    this.copiedVertices += isShared ? 0 : original.vertices.length / 3;
    checkLimit('triangles', this.copiedTriangles, place);
    checkLimit('vertices', this.copiedVertices, place);
    const geometry = isShared ? instanceOf(original, stretch) : stretchGeometry(original, stretch);
    this.copies.set(original, [{ stretch, geometry }, ...copies.slice(0, COPIES_SEARCHED - 1)]);
    return geometry;
  }
}

/** An instance is queried through the inverse of its stretch, which must not magnify rounding much. */
function isFlattening(stretch: Affine): boolean {
  const least = Math.min(...[0, 4, 8].map((i) => Math.abs(stretch[i])));
  return !(least > 1e-6 * Math.max(...stretch.map(Math.abs), 1e-24));
}

function instanceOf(original: Geometry, stretch: Affine): Geometry {
  let copy: Geometry | undefined;
  const copied = (): Geometry => (copy ??= transformGeometry(original, stretch));
  return {
    instanceOf: { original, stretch },
    solid: original.solid,
    get vertices() {
      return copied().vertices;
    },
    get indices() {
      return copied().indices;
    },
  };
}

/** A stretched mesh strays from its stretched surface by no more than the Frobenius norm times as much. */
function stretchGeometry(original: Geometry, stretch: Affine): Geometry {
  const { solid, surface } = original;
  const gain = Math.sqrt(stretch.reduce((sum, entry) => sum + entry * entry, 0));
  const remesh = async (deflection: number): Promise<Geometry> =>
    stretchGeometry((await surface?.remesh(deflection / gain)) ?? original, stretch);
  return {
    ...transformGeometry(original, stretch),
    solid,
    surface: surface && { deflection: gain * surface.deflection, remesh },
  };
}

export function isSameStretch(a: Affine, b: Affine): boolean {
  for (let i = 0; i < 9; i++) {
    const axisLength = Math.abs(a[4 * Math.floor(i / 3)]);
    if (Math.abs(a[i] - b[i]) > SAME_STRETCH * axisLength) return false;
  }
  return true;
}

function axesOf(map: Affine): Vector[] {
  return [0, 3, 6].map((offset) => new Vector(map[offset], map[offset + 1], map[offset + 2]));
}

/** Splits a map's linear part into a stretch (scale, shear and mirroring) followed by a rotation. */
export function factor(map: Affine): { rotation: Quaternion; stretch: Affine } {
  const axes = axesOf(map);
  const x = new Vector().copy(axes[0]);
  if (!x.normalize()) x.set(1, 0, 0);
  const z = new Vector().cross(x, axes[1]);
  // Crossed twice, since where the axes are nearly parallel the first product is rounding, and not square to x.
  const y = new Vector().cross(z, x);
  if (!y.normalize()) y.perpendicular(x);
  z.cross(x, y);
  const stretch = [...axes.flatMap((axis) => [x.dot(axis), y.dot(axis), z.dot(axis)]), 0, 0, 0];
  return { rotation: quaternionOf(x, y, z), stretch };
}
