export type { DecomposeOptions } from '../core/decomposition.ts';
export { type Decomposition, decompose } from './decompose.ts';
