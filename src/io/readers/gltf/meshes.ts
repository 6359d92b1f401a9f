import { checkLimit } from '../../model/faults.ts';
import { type Geometry, mergeGeometry, VertexPool } from '../../model/model.ts';
import type { Field } from '../json.ts';
import { type Accessors, checkIndex } from './accessors.ts';

const enum Mode {
  Triangles = 4,
  Strip = 5,
  Fan = 6,
}

/** A primitive's vertices, and the order in which they are drawn: null for one after another. */
export interface Drawing {
  vertices: Float64Array;
  order: ArrayLike<number> | null;
}

/** Reads each of a file's meshes once, with all its primitives as one geometry. */
export class Meshes {
  private readonly known = new Map<string, Geometry>();
  /** CAD exporters write a primitive for each face or material, often all on the same vertices. */
  private readonly positions = new Map<string, Float64Array>();
  private readonly pools = new WeakMap<Float64Array, VertexPool>();
  private triangles = 0;

  constructor(
    private readonly accessors: Accessors,
    private readonly warnings: Set<string>,
  ) {}

  /** `override` holds a node's own morph weights, if it has any. */
  async read(mesh: Field, override: Field): Promise<Geometry> {
    const weights = (override.exists ? override : mesh.get('weights')).numbers();
    const key = `${mesh.path} ${weights}`;
    const known = this.known.get(key);
    if (known) return known;
    const pieces: Geometry[] = [];
    for (const primitive of mesh.get('primitives').items()) {
      const mode = primitive.get('mode').count(Mode.Triangles);
      if (mode > Mode.Fan) primitive.get('mode').expected('a mode from 0 to 6');
      if (mode < Mode.Triangles) this.warnings.add(`${mesh.path} has points or lines, which are left out.`);
      else if (!primitive.get('attributes').get('POSITION').exists) {
        this.warnings.add(`${primitive.path} has no positions, and is left out.`);
      } else pieces.push(await this.readPrimitive(primitive, mode, weights));
    }
    const geometry = mergeGeometry(pieces);
    this.known.set(key, geometry);
    return geometry;
  }

  private async readPrimitive(primitive: Field, mode: Mode, weights: number[]): Promise<Geometry> {
    const draco = primitive.get('extensions').get('KHR_draco_mesh_compression');
    const drawing = draco.exists
      ? await (await import('./draco.ts')).readDraco(primitive, draco, this.accessors)
      : await this.readDrawing(primitive);
    // Draco always decodes to separate triangles.
    const indices = trianglesOf(drawing, draco.exists ? Mode.Triangles : mode, primitive);
    this.triangles += indices.length / 3;
    checkLimit('triangles', this.triangles, primitive.path);
    const vertices = await this.morph(drawing.vertices, primitive, weights);
    const pool = this.pools.get(vertices) ?? new VertexPool(vertices);
    this.pools.set(vertices, pool);
    return pool.extract(indices);
  }

  private async readDrawing(primitive: Field): Promise<Drawing> {
    const position = primitive.get('attributes').get('POSITION');
    const indices = primitive.get('indices');
    // Such an accessor stands for data that an extension supplies. As zeros it would pass for a point.
    const accessor = this.accessors.describe(position);
    if (!accessor.get('sparse').exists && !accessor.get('bufferView').exists) accessor.fail('it has no bufferView.');
    const vertices = this.positions.get(accessor.path) ?? (await this.accessors.read(position, 'VEC3'));
    this.positions.set(accessor.path, vertices);
    return { vertices, order: indices.exists ? await this.accessors.read(indices, 'SCALAR') : null };
  }

  private async morph(base: Float64Array, primitive: Field, weights: number[]): Promise<Float64Array> {
    let vertices = base;
    for (const [i, target] of primitive.get('targets').items().entries()) {
      if (!weights[i] || !target.get('POSITION').exists) continue;
      const shifts = await this.accessors.read(target.get('POSITION'), 'VEC3');
      if (shifts.length !== base.length) target.fail('it has a different number of vertices from its primitive.');
      vertices = vertices.map((coordinate, k) => coordinate + weights[i] * shifts[k]);
    }
    return vertices;
  }
}

function trianglesOf({ vertices, order }: Drawing, mode: Mode, primitive: Field): Uint32Array {
  const vertexCount = vertices.length / 3;
  const drawn = new Uint32Array(order?.length ?? vertexCount);
  for (let i = 0; i < drawn.length; i++) {
    if (order) checkIndex(order[i], vertexCount, primitive);
    drawn[i] = order ? order[i] : i;
  }
  if (mode === Mode.Triangles) {
    if (drawn.length % 3 !== 0) primitive.fail(`it draws ${drawn.length} vertices, which is not whole triangles.`);
    return drawn;
  }
  checkLimit('triangles', drawn.length - 2, primitive.path);
  const indices = new Uint32Array(3 * Math.max(drawn.length - 2, 0));
  for (let i = 0; i + 2 < drawn.length; i++) {
    // Every other triangle of a strip is reversed, to keep the winding.
    const corners = mode === Mode.Fan ? [i + 1, i + 2, 0] : [i, i + 1 + (i % 2), i + 2 - (i % 2)];
    for (let k = 0; k < 3; k++) indices[3 * i + k] = drawn[corners[k]];
  }
  return indices;
}
