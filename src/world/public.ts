// The types that both entries export.
export type { BodyTraits, SceneJSON } from './document.ts';
export type { Events } from './events.ts';
export type {
  BodyChanges,
  CastOptions,
  CollisionOptions,
  NearestOptions,
  OverlapOptions,
  PairOptions,
  RayOptions,
  SearchOptions,
  WorldOptions,
} from './options.ts';
export type { Snapshot } from './snapshot.ts';
