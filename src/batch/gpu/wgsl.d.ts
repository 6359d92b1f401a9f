/** The text of each file in kernels/, by its name. scripts/build-steps/batch.ts writes the module. */
export declare const WGSL: Record<
  'common' | 'shapes' | 'support' | 'cso' | 'gjk' | 'mpr' | 'pairs' | 'bounds' | 'cull',
  string
>;
