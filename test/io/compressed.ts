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
