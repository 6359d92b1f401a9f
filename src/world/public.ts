// The types that both entries export.
export type { BodyTraits, SceneJSON } from './document.ts';
export type { Events } from './events.ts';
export type {
  CastOptions,
  CollisionOptions,
  NearestOptions,
  OverlapOptions,
  PairOptions,
  SearchOptions,
  WorldOptions,
} from './options.ts';
export type { SlideOptions, SlideResult } from './slide/options.ts';
