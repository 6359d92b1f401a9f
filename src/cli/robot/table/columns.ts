// Matching the headings of a joint table to a robot's joints.
import { damaged } from '../../../io/model/faults.ts';
import type { JointDescription } from '../../../robot/description.ts';
import { COMPONENTS, Layout } from '../../../robot/kinematics/configuration.ts';
import { listNames, quote, unknownName } from '../../../robot/names.ts';

/** One configuration of a table. */
export interface Row {
  /** Where a text table has it. */
  line?: number;
  values: number[];
}

/** A column that is read: where it is, where it goes in a configuration, and what brings it to radians or metres. */
export interface Column {
  heading: string;
  index: number;
  at: number;
  factor: number;
}

/** One number of a configuration. */
interface Target {
  name: string;
  at: number;
  kind: 'angle' | 'length' | 'quaternion';
}

const DEGREE = Math.PI / 180;

const UNITS: [spelling: RegExp, kind: Target['kind'], factor: number][] = [
  [/^(rad|radians?)$/, 'angle', 1],
  [/^(°|deg|degrees?)$/, 'angle', DEGREE],
  [/^(m|met(er|re)s?)$/, 'length', 1],
  [/^cm$/, 'length', 0.01],
  [/^mm$/, 'length', 0.001],
];

export const isUnit = (word: string): boolean => UNITS.some(([spelling]) => spelling.test(word));

/** Headings that are plainly not joints. */
const LABEL = /^(|t|time.*|.*stamp|secs?|seconds|index|id|no|row|step|frame|point|name|label|notes?|comments?)$/;

/** Letter case and the marks between words make no difference. */
function loosen(name: string): string {
  const plain = name.normalize('NFKC').toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Splits `elbow (deg)`, `grip [mm]` or `elbow_deg` into a name and a unit. */
function splitUnit(heading: string): [name: string, unit: string | undefined] {
  const found = /[([]([^()[\]]*)[)\]]$|[ _/](rad|deg|mm|m|°)$/i.exec(heading);
  return [heading.slice(0, found?.index).trim(), (found?.[1] ?? found?.[2])?.trim().toLowerCase()];
}

export class Headings {
  readonly layout: Layout;
  /** The places in a configuration that the table gives in degrees. */
  readonly degrees = new Set<number>();
  private readonly targets: Target[];
  /** Null for fixed and mimic joints, whose columns are passed over. */
  private readonly exact = new Map<string, Target | null>();
  /** Undefined where two joints differ only in case or marks. */
  private readonly loose = new Map<string, Target | null | undefined>();

  constructor(
    joints: JointDescription[],
    private readonly inDegrees: boolean,
    private readonly warn: (message: string) => void,
  ) {
    this.layout = new Layout(joints);
    this.targets = this.layout.slots.flatMap(({ name, type, at }): Target[] => {
      const parts = COMPONENTS[type];
      if (!parts) return [{ name, at, kind: type === 'prismatic' ? 'length' : 'angle' }];
      const kindOf = (part: string): Target['kind'] =>
        part === 'angle' ? part : part[0] === 'q' ? 'quaternion' : 'length';
      return parts.map((part, i) => ({ name: `${name}.${part}`, at: at + i, kind: kindOf(part) }));
    });
    for (const { name } of joints) if (!this.layout.slotOf(name)) this.exact.set(name, null);
    for (const target of this.targets) this.exact.set(target.name, target);
    for (const [name, target] of this.exact)
      this.loose.set(loosen(name), this.loose.has(loosen(name)) ? undefined : target);
  }

  /** The headings of a table that has none. */
  get inOrder(): string[] {
    return this.targets.map(({ name }) => name);
  }

  namesJoint(heading: string): boolean {
    return this.find(heading)[0] !== undefined;
  }

  /** A column that names no joint is passed over, unless a joint lacks one too: then it is likely a misspelling. */
  match(headings: string[], place: string): Column[] {
    const columns = new Map<Target, Column>();
    const unknown: string[] = [];
    for (const [index, heading] of headings.entries()) {
      const [target, unit] = this.find(heading);
      if (target === undefined && !LABEL.test(loosen(splitUnit(heading)[0]))) unknown.push(heading);
      if (!target) continue;
      if (columns.has(target)) damaged(place, `joint ${quote(target.name)} is given twice.`);
      const factor = this.factor(target, unit, place);
      if (factor === DEGREE) this.degrees.add(target.at);
      columns.set(target, { heading, index, at: target.at, factor });
    }
    const missing = this.targets.filter((target) => !columns.has(target)).map(({ name }) => name);
    if (missing.length > 0 && unknown.length > 0)
      damaged(place, `there is ${unknownName('joint', unknown[0], this.inOrder)}`);
    if (missing.length > 0 && columns.size === 0) damaged(place, `no joint is named. They are ${listNames(missing)}.`);
    if (missing.length > 0) this.warn(`no values are given for ${listNames(missing)}, so zero is used.`);
    if (unknown.length > 0) this.warn(`passing over ${listNames(unknown)}: the robot has no such joint.`);
    return [...columns.values()];
  }

  /** `read` gives the number in a column. */
  configuration(columns: Column[], read: (column: Column) => number): number[] {
    const values = Array.from(this.layout.create());
    for (const column of columns) values[column.at] = read(column) * column.factor;
    return values;
  }

  private find(heading: string): [target: Target | null | undefined, unit: string | undefined] {
    const lookUp = (name: string): Target | null | undefined =>
      this.exact.has(name) ? this.exact.get(name) : loosen(name) ? this.loose.get(loosen(name)) : undefined;
    const [name, unit] = splitUnit(heading);
    const hasUnit = this.exact.get(heading) === undefined && lookUp(name) !== undefined;
    return hasUnit ? [lookUp(name), unit] : [lookUp(heading), undefined];
  }

  private factor({ name, kind }: Target, unit: string | undefined, place: string): number {
    if (unit === undefined) return this.inDegrees && kind === 'angle' ? DEGREE : 1;
    const found = UNITS.find(([spelling, measures]) => measures === kind && spelling.test(unit));
    const choices = { angle: 'rad or deg', length: 'm, cm or mm', quaternion: 'none' }[kind];
    return found?.[2] ?? damaged(place, `the unit ${quote(unit)} does not fit joint ${quote(name)}. Use ${choices}.`);
  }
}
