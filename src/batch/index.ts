export { createBatch } from './batch.ts';
export type * from './types.ts';
