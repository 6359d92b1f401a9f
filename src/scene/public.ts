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
export { type Body, World } from './world.ts';
