export type * from '../world/public.ts';
export { moveAndSlide } from './move-and-slide.ts';
export { type Body, World } from './world.ts';
