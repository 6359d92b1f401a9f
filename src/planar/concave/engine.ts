// The queries that every shape which is not convex brings with it.
import { Scratch } from '../../base/scratch.ts';
import type { Engine } from '../shapes/engine.ts';
import type { Concave } from './shapes/concave.ts';
import { Cast } from './walks/cast.ts';
import { Contacts } from './walks/contacts.ts';
import { Nearest } from './walks/nearest.ts';

const nearest = /* @__PURE__ */ new Scratch(() => new Nearest());
const contacts = /* @__PURE__ */ new Scratch(() => new Contacts());
const casts = /* @__PURE__ */ new Scratch(() => new Cast());

export const engine: Engine = {
  intersects: (query) => nearest.get().run(query, true),
  distance: (query) => nearest.get().run(query, false),
  contacts: (query) => contacts.get().run(query, nearest.get()),
  cast: (query) => casts.get().run(query, nearest.get()),
  raycast: (shape, ray) => (shape as Concave).raycast(ray),
  closestPoint: (shape, point, finding) => (shape as Concave).closestPoint(point, finding),
  bounds: ({ shape, frame }, min, max) => (shape as Concave).bounds(frame, min, max),
  mapped: (shape, matrix, identity) => (shape as Concave).mapped(matrix, identity),
  rounded: (shape, radius, identity) => (shape as Concave).rounded(radius, identity),
};
