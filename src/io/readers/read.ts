import { OsculateError } from '../../base/errors.ts';
import { inFile } from '../model/faults.ts';
import type { Model } from '../model/model.ts';
import { type Source, splitName } from '../sources/source.ts';
import { detectFormat, type FileFormat } from './detect.ts';
import { readGLTF } from './gltf/gltf.ts';
import { readOBJ } from './obj.ts';
import { readPLY } from './ply/ply.ts';
import { readSTL } from './stl.ts';

type Reader = (source: Source) => Model | Promise<Model>;

const READERS: Record<FileFormat, Reader> = {
  stl: ({ bytes }) => readSTL(bytes),
  obj: ({ bytes }) => readOBJ(bytes),
  ply: ({ bytes }) => readPLY(bytes),
  gltf: readGLTF,
  glb: readGLTF,
  // Loaded when needed, since its XML parser would slow the start of every command.
  dae: async ({ bytes }) => (await import('./collada/collada.ts')).readCOLLADA(bytes),
  json: () => {
    throw new OsculateError(
      'UNSUPPORTED_FORMAT',
      'scene JSON cannot stand here. Name an STL, OBJ, PLY, glTF or COLLADA file.',
    );
  },
};

/**
 * Reads a mesh file as parts on plain arrays. There is at least one part, each has a name, and errors and warnings
 * name the file.
 */
export function readModel(source: Source, format?: FileFormat): Promise<Model> {
  return inFile(source.name, async () => {
    const read = READERS[detectFormat(source, format)];
    const { parts, unit, warnings } = await read(source);
    if (parts.length === 0) {
      const advice = 'Export faces, not only points or curves; or the file may be cut off.';
      throw new OsculateError('INVALID_FILE', `there are no triangles. ${advice}`);
    }
    const stem = splitName(source).stem || 'part';
    for (const part of parts) part.name ||= stem;
    return { parts, unit, warnings: warnings.map((warning) => `${source.name}: ${warning}`) };
  });
}
