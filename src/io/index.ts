export { type LoadedScene, type LoadOptions, loadScene } from './load.ts';
export type { FileFormat } from './readers/detect.ts';
export type { NamedCollider } from './scene.ts';
export type { FileInput, FileResolver } from './sources/source.ts';
export { type WritableParts, type WriteOptions, writeGLB, writeOBJ, writeSTL } from './write.ts';
