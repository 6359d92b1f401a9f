import { memoize } from '../../../core/memoize.ts';
import { checkLimit } from '../../model/faults.ts';
import { type Geometry, mergeGeometry, VertexPool } from '../../model/model.ts';
import type { Affine } from '../../model/placement.ts';
import { type Influences, skinVertices } from '../../model/skin.ts';
import type { Field } from '../json.ts';
import { type Accessors, checkIndex, type Drawing } from './accessors.ts';

const enum Mode {
  Triangles = 4,
  Strip = 5,
  Fan = 6,
}

/** Reads each of a file's meshes once, with all its primitives as one geometry. */
export class Meshes {
  private readonly known = new Map<string, Geometry>();
  /** CAD exporters write a primitive for each face or material, often all on the same vertices. */
  private readonly positions = new Map<string, Float64Array>();
  private readonly poolOf = memoize((vertices: Float64Array) => new VertexPool(vertices));
  private triangles = 0;

  constructor(
    private readonly accessors: Accessors,
    private readonly warnings: Set<string>,
  ) {}

  /** `override` holds a node's own morph weights, if it has any. With `joints`, the result is in world space. */
  async read(mesh: Field, override: Field, joints?: Affine[]): Promise<Geometry> {
    const weights = (override.exists ? override : mesh.get('weights')).numbers();
    const key = `${mesh.path} ${weights}`;
    const known = !joints && this.known.get(key);
    if (known) return known;
    const pieces: Geometry[] = [];
    for (const primitive of mesh.get('primitives').items()) {
      const mode = primitive.get('mode').count(Mode.Triangles);
      if (mode > Mode.Fan) primitive.get('mode').expected('a mode from 0 to 6');
      if (mode < Mode.Triangles) this.warnings.add(`${mesh.path} has points or lines, which are left out.`);
      else if (!primitive.get('attributes').get('POSITION').exists) {
        this.warnings.add(`${primitive.path} has no positions, and is left out.`);
      } else pieces.push(await this.readPrimitive(primitive, mode, weights, joints));
    }
    const geometry = mergeGeometry(pieces);
    if (!joints) this.known.set(key, geometry);
    return geometry;
  }

  private async readPrimitive(primitive: Field, mode: Mode, weights: number[], joints?: Affine[]): Promise<Geometry> {
    const draco = primitive.extension('KHR_draco_mesh_compression');
    const names: [string, number][] = [['POSITION', 3]];
    for (let set = 0; joints && primitive.get('attributes').get(`JOINTS_${set}`).exists; set++) {
      names.push([`JOINTS_${set}`, 4], [`WEIGHTS_${set}`, 4]);
    }
    const drawing = draco.exists
      ? await (await import('./draco.ts')).readDraco(primitive, names, this.accessors)
      : await this.readDrawing(primitive, names);
    // Draco always decodes to separate triangles.
    const indices = trianglesOf(drawing, draco.exists ? Mode.Triangles : mode, primitive);
    this.triangles += indices.length / 3;
    checkLimit('triangles', this.triangles, primitive.path);
    let vertices = await this.morph(drawing.attributes[0], primitive, weights);
    if (joints) vertices = skinVertices(vertices, influencesOf(drawing, joints, primitive), joints, joints[0]);
    return (vertices === drawing.attributes[0] ? this.poolOf(vertices) : new VertexPool(vertices)).extract(indices);
  }

  private async readDrawing(primitive: Field, names: [string, number][]): Promise<Drawing> {
    const [listed, indices] = [primitive.get('attributes'), primitive.get('indices')];
    const position = listed.get('POSITION');
    // Such an accessor stands for data that an extension supplies. As zeros it would pass for a point.
    const accessor = this.accessors.describe(position);
    if (!accessor.get('sparse').exists && !accessor.get('bufferView').exists) accessor.fail('it has no bufferView.');
    const vertices = this.positions.get(accessor.path) ?? (await this.accessors.read(position, 'VEC3'));
    this.positions.set(accessor.path, vertices);
    const attributes = [vertices];
    for (const [name] of names.slice(1)) attributes.push(await this.accessors.read(listed.get(name), 'VEC4'));
    return { attributes, order: indices.exists ? await this.accessors.read(indices, 'SCALAR') : null };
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

function* influencesOf({ attributes: [vertices, ...sets] }: Drawing, joints: Affine[], primitive: Field): Influences {
  for (let set = 0; set < sets.length; set += 2) {
    for (let i = 0; i < (4 * vertices.length) / 3; i++) {
      const [joint, weight] = [sets[set][i], sets[set + 1][i]];
      if (weight !== 0 && !joints[joint]) primitive.fail(`vertex ${i >> 2} names a joint that the skin lacks.`);
      yield [i >> 2, joint, weight];
    }
  }
}

function trianglesOf({ attributes: [vertices], order }: Drawing, mode: Mode, primitive: Field): Uint32Array {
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
