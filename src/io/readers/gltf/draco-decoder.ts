// Draco's package reads its WebAssembly from disk, which browser bundles cannot. So the build replaces this module
// with one that has the decoder inside it (scripts/build-steps/draco.ts).
export { createDecoderModule } from 'draco3dgltf';
