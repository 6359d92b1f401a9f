import { OsculateError } from '../../core/errors.ts';
import { inFile, unsupported } from '../model/faults.ts';
import type { MeshingChoices, Model } from '../model/model.ts';
import { type Source, splitName } from '../sources/source.ts';
import { detectFormat, type FileFormat } from './detect.ts';
import { readGLTF } from './gltf/gltf.ts';
import { readOBJ } from './obj.ts';
import { readPCD } from './pcd/pcd.ts';
import { readPLY } from './ply/ply.ts';
import { readSTL } from './stl.ts';

export interface ReadOptions extends MeshingChoices {
  format?: FileFormat;
}

type Reader = (source: Source, choices: MeshingChoices) => Model | Promise<Model>;

const READERS: Record<FileFormat, Reader> = {
  stl: ({ bytes }) => readSTL(bytes),
  obj: readOBJ,
  ply: ({ bytes }) => readPLY(bytes),
  pcd: ({ bytes }) => readPCD(bytes),
  gltf: readGLTF,
  glb: readGLTF,
  // Loaded when needed, since their libraries would slow the start of every command.
  dae: async (source) => (await import('./collada/collada.ts')).readCOLLADA(source),
  '3mf': async ({ bytes }) => (await import('../cad/3mf.ts')).read3MF(bytes),
  step: async (source, choices) => (await import('../cad/step/step.ts')).readSTEP(source, choices),
  ifc: async (source, choices) => (await import('../cad/ifc/ifc.ts')).readIFC(source, choices),
  json: () => unsupported('scene JSON cannot stand here. Name a model, such as an STL file.'),
};

/**
 * Reads a mesh file as parts on plain arrays. There is at least one part, each has a name, and errors and warnings
 * name the file.
 */
export function readModel(source: Source, options: ReadOptions = {}): Promise<Model> {
  return inFile(source.name, async () => {
    const read = READERS[detectFormat(source, options.format)];
    const { parts, unit, warnings } = await read(source, options);
    const cause = warnings.slice(0, 3).join(' ') || 'Export faces, not only points or curves; or it may be cut off.';
    if (parts.length === 0) throw new OsculateError('INVALID_FILE', `there are no triangles. ${cause}`);
    const stem = splitName(source).stem || 'part';
    for (const part of parts) part.name ||= stem;
    return { parts, unit, warnings: warnings.map((warning) => `${source.name}: ${warning}`) };
  });
}
