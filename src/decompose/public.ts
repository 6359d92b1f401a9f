export type { DecomposeOptions } from '../base/decomposition.ts';
export { type Decomposition, decompose } from './decompose.ts';
