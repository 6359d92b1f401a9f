/** kernels/entries/batch.ts, compiled, in base64; scripts/build-steps/simd.ts writes it. */
export declare const WASM: string;
