export type { LinkPair } from './description.ts';
export { type LoadRobotOptions, loadRobot } from './files/load.ts';
export type { JointValues } from './kinematics/configuration.ts';
export type {
  AttachOptions,
  ClearanceOptions,
  FirstContactOptions,
  MarginOptions,
  ProximityOptions,
  RobotOptions,
  ScopeOptions,
} from './options.ts';
export type { Clearance, Proximity } from './queries/distance.ts';
export type { RobotContact } from './queries/sweep.ts';
export type { Robot } from './robot.ts';
export { type SuggestSrdfOptions, suggestSrdf } from './suggest-srdf.ts';
