import { formatLength, formatPoint } from '../../../src/cli/shared/lengths.ts';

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

  point(point: number[]): string {
    return formatPoint(
      point.map((coordinate) => coordinate * this.factor),
      5,
    ).replaceAll(/(?<!e)-/g, '−');
  }
}
