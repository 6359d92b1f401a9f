import { ConvexMeshDecomposition } from 'vhacd-js/lib/vhacd.js';
import type { Geometry } from '../../build/io/model/model.js';
import { type ConvexHull, decompose } from '../../dist/index.js';
import { serve } from '../harness/race.ts';
import { loadModel } from './models.ts';

export interface Answer {
  clouds: Float64Array[];
  /** As reported, where it is. */
  error: number;
}

/** The default tolerance is 2% of the diagonal. */
async function osculate(model: Geometry): Promise<Answer> {
  const { shape, error } = await decompose(model);
  return { clouds: shape.children.map((child) => (child.shape as ConvexHull).vertices), error };
}

const vhacd = process.argv[2] === 'vhacd-js' ? await ConvexMeshDecomposition.create() : null;

serve(async (file) => {
  const model = await loadModel(file);
  let answer: Answer;
  const run = async (): Promise<void> => {
    const hulls = vhacd?.computeConvexHulls({ positions: model.vertices, indices: model.indices });
    answer = hulls ? { clouds: hulls.map(({ positions }) => positions), error: Number.NaN } : await osculate(model);
  };
  return { run, answer: () => answer };
});
