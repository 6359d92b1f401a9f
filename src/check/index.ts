export { type CheckOptions, type CheckPart, check } from './check.ts';
export type { Rule, Rules } from './gate/rules.ts';
export { toBCF } from './output/bcf.ts';
export { toJUnit } from './output/junit.ts';
export type { Change, CheckedPair, Report, RuleUse, Status } from './report.ts';
