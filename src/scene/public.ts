export type { Ground, SlideOptions, SlideResult } from '../character/options.ts';
export type * from '../world/public.ts';
export { createWorld } from './create-world.ts';
export { moveAndSlide } from './move-and-slide.ts';
export { type Body, World } from './world.ts';
