import { describe } from '../../../core/errors.ts';
import { CUT_OFF, damaged, unsupported } from '../../model/faults.ts';
import { Field, parseJSON } from '../json.ts';
import { viewOf } from '../text.ts';

/** The layout of GLB. Tags are four letters read as a little-endian number. */
export const enum Glb {
  Magic = 0x46546c67,
  JsonChunk = 0x4e4f534a,
  BinaryChunk = 0x004e4942,
  Header = 12,
  ChunkHeader = 8,
}

export interface Container {
  root: Field;
  /** A GLB's binary chunk. */
  binary: Uint8Array | null;
}

const GEOMETRY_EXTENSIONS =
  /^(KHR_mesh_quantization|KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|EXT_mesh_gpu_instancing)$/;

/** An extension has no bearing on geometry if its name says so, or if it extends one of these lists. */
const OTHER_EXTENSIONS =
  /material|texture|image|light|technique|outline|xmp|metadata|features|audio|animation|interactiv|physics|implicit_shapes|(visi|selecta|hovera)bility|_lod$|manifold|^VRM/i;
const OTHER_LISTS = ['materials', 'textures', 'images', 'samplers', 'cameras', 'animations'];

/** Opens glTF or GLB, and refuses versions and extensions that would be misread. */
export function openContainer(bytes: Uint8Array): Container {
  const isBinary = bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === Glb.Magic;
  const container = isBinary ? openGLB(bytes) : { root: new Field(parseJSON(bytes)), binary: null };
  const asset = container.root.get('asset');
  const version = asset.get('version').text();
  if (!/^2(\.|$)/.test(version)) refuseVersion(describe(version));
  const needed = asset.get('minVersion').text('2.0');
  if (needed !== '2.0') refuseVersion(describe(needed));
  const others = OTHER_LISTS.flatMap((list) => container.root.get(list).value);
  const extended = new Set(others.flatMap((item) => Object.keys(Object(Object(item).extensions))));
  for (const extension of container.root.get('extensionsRequired').items()) {
    const name = extension.text();
    if (GEOMETRY_EXTENSIONS.test(name) || OTHER_EXTENSIONS.test(name) || extended.has(name)) continue;
    unsupported(`the required extension ${describe(name)} is not read. Export without it.`);
  }
  return container;
}

function refuseVersion(version: string | number): never {
  unsupported(`glTF version ${version} is not read. Export as glTF 2.0.`);
}

function openGLB(bytes: Uint8Array): Container {
  if (bytes.length < Glb.Header) damaged(`byte ${bytes.length}`, `the header is incomplete. ${CUT_OFF}`);
  const view = viewOf(bytes);
  if (view.getUint32(4, true) !== 2) refuseVersion(view.getUint32(4, true));
  const length = view.getUint32(8, true);
  if (length > bytes.length) damaged('byte 8', `the header counts ${length} bytes of ${bytes.length}. ${CUT_OFF}`);

  const chunkAt = (offset: number, type: Glb): Uint8Array | null => {
    const start = offset + Glb.ChunkHeader;
    if (start > length || view.getUint32(offset + 4, true) !== type) return null;
    const end = start + view.getUint32(offset, true);
    if (end > length) damaged(`byte ${offset}`, `a chunk runs past the end of the file. ${CUT_OFF}`);
    return bytes.subarray(start, end);
  };
  const json = chunkAt(Glb.Header, Glb.JsonChunk) ?? damaged(`byte ${Glb.Header}`, 'the first chunk is not JSON.');
  const binary = chunkAt(Glb.Header + Glb.ChunkHeader + json.length, Glb.BinaryChunk);
  // The padding should be spaces, but some exporters use zeros.
  return { root: new Field(parseJSON(json.subarray(0, json.findLastIndex((byte) => byte !== 0) + 1))), binary };
}
