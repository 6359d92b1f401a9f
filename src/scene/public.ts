export type { BodyTraits, SceneJSON } from '../world/document.ts';
export type { Events } from '../world/events.ts';
export type {
  CastOptions,
  CollisionOptions,
  NearestOptions,
  OverlapOptions,
  PairOptions,
  SearchOptions,
  WorldOptions,
} from '../world/options.ts';
export type { SlideOptions, SlideResult } from '../world/slide/options.ts';
export { moveAndSlide } from './move-and-slide.ts';
export { type Body, World } from './world.ts';
