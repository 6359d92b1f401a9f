export type { Clearance } from './checks/check.ts';
export type { RobotContact } from './checks/first-contact.ts';
export type { LinkPair } from './description.ts';
export { type LoadRobotOptions, loadRobot } from './files/load.ts';
export type { JointValues } from './kinematics/configuration.ts';
export type { AttachOptions, ClearanceOptions, FirstContactOptions, MarginOptions, RobotOptions } from './options.ts';
export type { Robot } from './robot.ts';
