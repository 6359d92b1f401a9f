import type { Attribute, Decoder, DecoderModule, Mesh } from 'draco3dgltf';
import { OsculateError } from '../../../base/errors.ts';
import { checkLimit } from '../../model/faults.ts';
import type { Field } from '../json.ts';
import { type Accessors, finishValues } from './accessors.ts';
import { createDecoderModule } from './draco-decoder.ts';
import type { Drawing } from './meshes.ts';

/** One decoder a file, so that its memory is freed with the file, and a damaged file cannot spoil the next. */
const modules = /* @__PURE__ */ new WeakMap<Accessors, DecoderModule>();

/** With the members that Draco's published types leave out. */
type FullAttribute = Attribute & { ptr: number; normalized(): boolean };

const DAMAGED = 'the Draco data is damaged. Export the file again.';

export async function readDraco(primitive: Field, extension: Field, accessors: Accessors): Promise<Drawing> {
  const positions = accessors.describe(primitive.get('attributes').get('POSITION'));
  const { bytes } = await accessors.buffers.view(extension.get('bufferView'));
  const draco = modules.get(accessors) ?? (await createDecoderModule({ print: () => {}, printErr: () => {} }));
  modules.set(accessors, draco);
  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  let drawing: Drawing;
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) extension.fail(DAMAGED);
    drawing = copyOut(draco, decoder, mesh, extension, accessors, positions);
  } catch (error) {
    // On some damage the decoder aborts instead of returning a status.
    if (error instanceof OsculateError) throw error;
    extension.fail(DAMAGED);
  }
  for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  return drawing;
}

function copyOut(
  draco: DecoderModule,
  decoder: Decoder,
  mesh: Mesh,
  extension: Field,
  accessors: Accessors,
  positions: Field,
): Drawing {
  const id = extension.get('attributes').get('POSITION');
  const attribute = decoder.GetAttributeByUniqueId(mesh, id.count()) as FullAttribute;
  if (attribute.ptr === 0 || attribute.num_components() !== 3) id.expected('the id of an attribute of three numbers');
  checkLimit('triangles', mesh.num_faces(), extension.path);
  const vertices = accessors.allocate(3 * mesh.num_points(), extension);
  const order = new Uint32Array(3 * mesh.num_faces());

  const memory = draco._malloc(4 * Math.max(vertices.length, order.length)) || extension.fail(DAMAGED);
  decoder.GetTrianglesUInt32Array(mesh, order.byteLength, memory);
  order.set(new Uint32Array(draco.HEAPU8.buffer, memory, order.length));
  decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, 4 * vertices.length, memory);
  vertices.set(new Float32Array(draco.HEAPU8.buffer, memory, vertices.length));
  draco._free(memory);
  // The decoder has already normalised the integers of a stream that is marked so.
  return { vertices: finishValues(vertices, positions, attribute.normalized()), order };
}
