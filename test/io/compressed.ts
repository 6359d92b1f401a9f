// Compressed glTF, written by glTF Transform with the reference encoders.
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { CORNERS, TRIANGLES } from './models.ts';

/** The unit cube, moved by 5 along X. */
export async function compressedCube(codec: 'draco' | 'meshopt') {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(CORNERS.flat())))
    .setIndices(accessor('SCALAR', Uint16Array.from(TRIANGLES.flat())));
  const node = document.createNode('cube').setTranslation([5, 0, 0]);
  document.createScene().addChild(node.setMesh(document.createMesh().addPrimitive(primitive)));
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
