// Draws what the queries see, as lines.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from 'three';
import { readLength, readObject, readVector, toList } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import { readPose, readShape } from '../geometry/collider.ts';
import {
  type Bounds,
  type Collider,
  type Manifold,
  type Shape,
  toMesh,
  type VectorLike,
  type Witness,
  type World,
} from '../index.ts';
import { weldExactly } from '../math/mesh/weld.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { findCreases } from './creases.ts';
import { checkWorld } from './world.ts';

/** Options of `DebugDraw`. */
export interface DebugDrawOptions {
  /** The length of a drawn normal, 0.25 by default. Points are crosses of a quarter of that. */
  markSize?: number;
  /** Where unbounded shapes are cut off, as in `toMesh`. */
  extent?: number;
}

const [MOVING, FIXED, BOX, MARK] = [0x3d9be0, 0x8a94a3, 0x009e73, 0xe69f00];

const FIRST_CAPACITY = 1024;

/** One degree, so that a curved shape shows its facets and a flat face does not show its diagonals. */
const LEAST_BEND = Math.PI / 180;

/**
 * One three.js object that holds lines in world space, drawn over the scene. Add it to the scene once. Each frame,
 * call `reset` and then whatever is to be shown.
 */
export class DebugDraw extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #markSize: number;
  readonly #extent: number | undefined;
  readonly #edges = new WeakMap<Shape, ArrayLike<number>>();
  readonly #color = new Color();

  constructor(options: DebugDrawOptions = {}) {
    super(withRoom(FIRST_CAPACITY), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
    const { markSize = 0.25, extent } = readObject(options, 'options', '{ markSize: 0.1 }', 'INVALID_ARGUMENT');
    this.#markSize = readLength(markSize, 'options.markSize', 'INVALID_ARGUMENT');
    this.#extent = extent;
    this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
  }

  /** Forgets all lines. */
  reset(): this {
    this.geometry.setDrawRange(0, 0);
    return this;
  }

  /** A line between two points. */
  line(from: VectorLike, to: VectorLike, color: ColorRepresentation = MARK): this {
    const ends = [readVector(from, 'from', 3, 'INVALID_ARGUMENT'), readVector(to, 'to', 3, 'INVALID_ARGUMENT')];
    return this.#addLines(ends.flat(), new Transform(), color);
  }

  /** A small cross. */
  point(at: VectorLike, color: ColorRepresentation = MARK): this {
    const transform = new Transform();
    transform.origin.copyList(readVector(at, 'point', 3, 'INVALID_ARGUMENT'));
    const arm = this.#markSize / 8;
    return this.#addLines([-arm, 0, 0, arm, 0, 0, 0, -arm, 0, 0, arm, 0, 0, 0, -arm, 0, 0, arm], transform, color);
  }

  /** The edges of a collider or a body. */
  collider(collider: Collider, color: ColorRepresentation = MOVING): this {
    const shape = readShape(readObject(collider, 'collider', '{ shape, position }').shape, 'collider.shape');
    const transform = new Transform();
    readPose(collider, 'collider', transform);
    return this.#addLines(this.#edgesOf(shape), transform, color);
  }

  /** All bodies of a world, with the fixed ones in grey. */
  world(world: World<unknown>): this {
    checkWorld(world);
    for (const body of world.bodies) this.collider(body, body.fixed ? FIXED : MOVING);
    return this;
  }

  /** A box such as `bounds` returns. One without end is not drawn. */
  bounds(input: Bounds<VectorLike>, color: ColorRepresentation = BOX): this {
    const [min, max] = [toList(input?.min), toList(input?.max)];
    if (min?.length !== 3 || max?.length !== 3) {
      refuse('INVALID_ARGUMENT', 'bounds', '{ min, max } in 3D', input);
    }
    const corner = (bits: number): number[] => [0, 1, 2].map((axis) => (bits & (1 << axis) ? max : min)[axis]);
    if ([...corner(0), ...corner(7)].some((coordinate) => Math.abs(coordinate) === Number.POSITIVE_INFINITY))
      return this;
    for (let bits = 0; bits < 8; bits++) {
      for (const bit of [1, 2, 4]) if (!(bits & bit)) this.line(corner(bits), corner(bits | bit), color);
    }
    return this;
  }

  /** The two points of a `distance`, `penetration` or `timeOfImpact`, joined, and its normal. A miss draws nothing. */
  witness(result: Pick<Witness, 'pointA' | 'pointB' | 'normal'> | null, color: ColorRepresentation = MARK): this {
    if (!result) return this;
    const [pointA, pointB, normal] = (['pointA', 'pointB', 'normal'] as const).map((key) =>
      readVector(result[key], `result.${key}`, 3, 'INVALID_ARGUMENT'),
    );
    if (normal.every((component) => component === 0)) return this;
    const tip = new Vector3(...pointB).addScaledVector(new Vector3(...normal), this.#markSize).toArray();
    return this.point(pointA, color).point(pointB, color).line(pointA, pointB, color).line(pointB, tip, color);
  }

  /** Every point of the manifolds that `contacts` returns. */
  contacts(manifolds: Manifold[], color: ColorRepresentation = MARK): this {
    if (!Array.isArray(manifolds)) refuse('INVALID_ARGUMENT', 'manifolds', 'the list that contacts returns', manifolds);
    for (const { normal, points } of manifolds) for (const point of points) this.witness({ ...point, normal }, color);
    return this;
  }

  /** Frees the geometry and the material. */
  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  #edgesOf(shape: Shape): ArrayLike<number> {
    const known = this.#edges.get(shape);
    if (known) return known;
    const { vertices, indices } = toMesh(shape, { extent: this.#extent });
    const welded = weldExactly(vertices);
    const creases = findCreases(
      vertices,
      indices.map((i) => welded[i]),
      LEAST_BEND,
    );
    const edges = creases.flatMap((i) => [...vertices.subarray(3 * i, 3 * i + 3)]);
    if (shape.type !== 'deformableMesh') this.#edges.set(shape, edges);
    return edges;
  }

  #addLines(ends: ArrayLike<number>, transform: Transform, color: ColorRepresentation): this {
    const start = this.geometry.drawRange.count;
    const end = start + ends.length / 3;
    if (end > this.geometry.attributes.position.count) this.#grow(2 * end);
    const { position, color: colors } = this.geometry.attributes;
    const { r, g, b } = this.#color.set(color);
    const point = new Vector();
    for (let i = 0; i < ends.length; i += 3) {
      transform.transformPoint(point, point.set(ends[i], ends[i + 1], ends[i + 2]));
      position.setXYZ(start + i / 3, point.x, point.y, point.z);
      colors.setXYZ(start + i / 3, r, g, b);
    }
    position.needsUpdate = colors.needsUpdate = true;
    this.geometry.setDrawRange(0, end);
    return this;
  }

  /** A buffer that the GPU has seen cannot change its size, so the geometry is replaced. */
  #grow(capacity: number): void {
    const old = this.geometry;
    this.geometry = withRoom(capacity);
    for (const name of ['position', 'color']) this.geometry.attributes[name].array.set(old.attributes[name].array);
    old.dispose();
  }
}

function withRoom(capacity: number): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const name of ['position', 'color']) {
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * capacity), 3));
  }
  geometry.setDrawRange(0, 0);
  return geometry;
}
