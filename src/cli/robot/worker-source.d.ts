/** worker.ts and all it imports, as the text of a script that defines `osculateWorker`. The build writes it. */
export declare const WORKER_SOURCE: string;
