export { type BroadPhase, type BroadPhaseKind, type BroadPhaseOptions, createBroadPhase } from './broad-phase.ts';
