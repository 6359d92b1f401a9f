// Shapes that are not convex carry their queries with them, so that a bundle without such a shape holds none of the code.
import { Scratch } from '../../core/context.ts';
import type { Engine } from '../geometry/shape.ts';
import { CastVisitor } from './cast/visitor.ts';
import { ContactVisitor } from './contact/visitor.ts';
import { SeparationVisitor } from './visitors/separation.ts';

const separations = /* @__PURE__ */ new Scratch(() => new SeparationVisitor());
const contacts = /* @__PURE__ */ new Scratch(() => new ContactVisitor(separations.get()));
const casts = /* @__PURE__ */ new Scratch(() => new CastVisitor(separations.get()));

export const engine: Engine = {
  intersects: (query) => separations.get().intersects(query),
  distance: (query) => separations.get().measure(query),
  contacts: (query) => contacts.get().run(query),
  cast: (query) => casts.get().run(query),
};
