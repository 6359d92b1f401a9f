/**
 * worker.ts and all it imports, as the text of a script that defines `osculateWorker`; scripts/build-steps/batch.ts
 * writes it. Text starts a worker under any bundler, from another origin, and where an import map does not reach.
 */
export declare const WORKER_SOURCE: string;
