import type { Attribute, DecoderModule } from 'draco3dgltf';
import { OsculateError } from '../../../core/errors.ts';
import { checkLimit, refuseWebAssembly } from '../../model/faults.ts';
import type { Field } from '../json.ts';
import { type Accessors, type Drawing, finishValues } from './accessors.ts';
import { createDecoderModule } from './draco-decoder.ts';

/** One decoder a file, so that its memory is freed with the file, and a damaged file cannot spoil the next. */
const modules = /* @__PURE__ */ new WeakMap<Accessors, DecoderModule>();

/** With the members that Draco's published types leave out. */
type FullAttribute = Attribute & { ptr: number; normalized(): boolean };

const DAMAGED = 'the Draco data is damaged. Export the file again.';

/** `names` are those of the attributes that are wanted, each with its width. */
export async function readDraco(primitive: Field, names: [string, number][], accessors: Accessors): Promise<Drawing> {
  const extension = primitive.extension('KHR_draco_mesh_compression');
  const { bytes } = await accessors.buffers.view(extension.get('bufferView'));
  const start = (): Promise<DecoderModule> =>
    createDecoderModule({ print: () => {}, printErr: () => {} }).catch((cause) => refuseWebAssembly('Draco', cause));
  const draco = modules.get(accessors) ?? (await start());
  modules.set(accessors, draco);
  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];

  const copyOut = (Kind: typeof Float32Array | typeof Uint32Array, length: number, write: (at: number) => void) => {
    const at = draco._malloc(4 * length) || extension.fail(DAMAGED);
    write(at);
    const values = new Kind(draco.HEAPU8.buffer as ArrayBuffer, at, length).slice();
    draco._free(at);
    return values;
  };
  const readAttribute = ([name, width]: [string, number]): Float64Array => {
    const id = extension.get('attributes').get(name);
    const attribute = decoder.GetAttributeByUniqueId(mesh, id.count()) as FullAttribute;
    if (attribute.ptr === 0 || attribute.num_components() !== width) id.expected(`the id of ${width} numbers a vertex`);
    const values = accessors.allocate(width * mesh.num_points(), extension);
    const write = (at: number): unknown =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, 4 * values.length, at);
    values.set(copyOut(Float32Array, values.length, write));
    // The decoder has already normalised the integers of a stream that is marked so.
    return finishValues(values, accessors.describe(primitive.get('attributes').get(name)), attribute.normalized());
  };

  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) extension.fail(DAMAGED);
    checkLimit('triangles', mesh.num_faces(), extension.path);
    const count = 3 * mesh.num_faces();
    const order = copyOut(Uint32Array, count, (at) => decoder.GetTrianglesUInt32Array(mesh, 4 * count, at));
    const attributes = names.map(readAttribute);
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
    return { attributes, order };
  } catch (error) {
    // On some damage the decoder aborts instead of returning a status.
    if (error instanceof OsculateError) throw error;
    return extension.fail(DAMAGED);
  }
}
