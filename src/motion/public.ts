export type { Penalty, PenaltyBody, PenaltyOptions } from '../base/penalty.ts';
export type { Moving } from './cast/motion.ts';
export { createImpact, type ImpactOptions, timeOfImpact } from './cast/time-of-impact.ts';
export { type ContactOptions, contacts } from './contact/contacts.ts';
export { penaltyForce } from './penalty-force.ts';
