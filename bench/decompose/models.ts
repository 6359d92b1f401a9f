import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Geometry, mergeGeometry } from '../../build/io/model/model.js';
import { worldGeometry } from '../../build/io/model/placement.js';
import { readModel } from '../../build/io/readers/read.js';
import { openSource } from '../../build/io/sources/source.js';

const FOLDER = fileURLToPath(new URL('../../../shared/data/meshes/', import.meta.url));

export const hasModels = existsSync(FOLDER);

export async function loadModel(file: string): Promise<Geometry> {
  const { parts } = await readModel(await openSource(FOLDER + file));
  return mergeGeometry(parts.map(worldGeometry));
}
