export * from './broadphase/public.ts';
export { type ErrorCode, OsculateError } from './core/errors.ts';
export type { Step } from './core/steps.ts';
export type * from './core/types.ts';
export * from './decompose/public.ts';
export * from './query/public.ts';
export * from './scene/public.ts';
export * from './serialize/public.ts';
export * from './shapes/public.ts';
