// Compressed glTF, written by glTF Transform with the reference encoders.
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { cubeGLTF } from './models.ts';

/** The unit cube, moved by 5 along X. */
export function compressedCube(codec: 'draco' | 'meshopt') {
  return compressed(cubeGLTF({ nodes: [{ name: 'cube', mesh: 0, translation: [5, 0, 0] }] }), codec);
}

export async function compressed(json, codec: 'draco' | 'meshopt') {
  const document = await new NodeIO().readJSON({ json, resources: {} });
  const [buffer, ...others] = document.getRoot().listBuffers();
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  const Extension = codec === 'draco' ? KHRDracoMeshCompression : EXTMeshoptCompression;
  document.createExtension(Extension).setRequired(true);
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions([Extension])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}

/** One triangle of normalised 16-bit positions, which the Draco stream itself may or may not mark as normalised. */
export async function quantisedDraco(isMarked: boolean) {
  const { MeshBuilder, Mesh, Encoder, DracoInt8Array, POSITION } = await draco.createEncoderModule();
  const [builder, mesh, encoded] = [new MeshBuilder(), new Mesh(), new DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
  const id = builder.AddInt16Attribute(mesh, POSITION, 3, 3, Int16Array.of(0, 0, 0, 32767, 0, 0, 0, -32767, 0));
  builder.SetNormalizedFlagForAttribute(mesh, id, isMarked);
  const byteLength = new Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  const bytes = Buffer.from(Array.from({ length: byteLength }, (_, i) => encoded.GetValue(i)));
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: id } } };
  return {
    asset: { version: '2.0' },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
    accessors: [{ type: 'VEC3', componentType: 5122, normalized: true, count: 3 }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ byteLength, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
  };
}
