import { formatLength, formatPoint } from '../../../src/check/text.ts';

/** Writes lengths. Gaps in metres are mostly zeros, so those are shown in millimetres. */
export class Lengths {
  readonly unit: string | null;
  private readonly factor: number;

  constructor(unit: string | null) {
    [this.unit, this.factor] = unit === 'm' ? ['mm', 1000] : [unit, 1];
  }

  length(value: number): string {
    return formatLength(value * this.factor, this.unit).replace(/^-/, '−');
  }

  /** `size` is that of what is there. */
  point([x, y, z]: number[], size: number): string {
    const { factor } = this;
    return formatPoint([x * factor, y * factor, z * factor], size * factor).replaceAll(/(?<!e)-/g, '−');
  }
}
