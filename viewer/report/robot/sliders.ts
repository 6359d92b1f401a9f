// A slider and a number field for each number of a robot's configuration.
import { MathUtils } from 'three';
import { printable } from '../../../src/check/text.ts';
import { COMPONENTS, type Slot } from '../../../src/robot/kinematics/configuration.ts';
import { el } from '../../shared/dom.ts';

/** How a number is shown: times `factor`, and from `-span` to `span` if it has no limits. */
interface Scale {
  unit: string;
  factor: number;
  span: number;
  step: number;
}

const ANGLE: Scale = { unit: '°', factor: MathUtils.RAD2DEG, span: 180, step: 1 };
const LENGTH: Scale = { unit: 'mm', factor: 1000, span: 2000, step: 1 };
const QUATERNION: Scale = { unit: '', factor: 1, span: 1, step: 0.01 };

function scaleOf({ type }: Slot, component: string): Scale {
  if (component.startsWith('q')) return QUATERNION;
  return type === 'prismatic' || ['x', 'y', 'z'].includes(component) ? LENGTH : ANGLE;
}

export class Sliders {
  readonly element = el('div', { className: 'joints', role: 'group', ariaLabel: 'Joints' });
  /** In radians and metres, and exact: a slider only shows the nearest of its steps. */
  values: number[] = [];
  private readonly refreshers: (() => void)[] = [];

  constructor(
    slots: Slot[],
    private readonly onInput: () => void,
  ) {
    for (const slot of slots) {
      for (const [i, component] of (COMPONENTS[slot.type] ?? ['']).entries()) this.add(slot, i, component);
    }
  }

  set(values: number[]): void {
    this.values = [...values];
    for (const refresh of this.refreshers) refresh();
  }

  private add(slot: Slot, offset: number, component: string): void {
    const { unit, factor, span, step } = scaleOf(slot, component);
    const name = printable(`${slot.name} ${component}`.trim());
    const [lower, upper] = [slot.lower * factor, slot.upper * factor];
    const min = Number.isFinite(lower) ? Math.floor(lower / step) * step : -span;
    const max = Number.isFinite(upper) ? Math.ceil(upper / step) * step : span;
    const range = el('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: name });
    const field = el('input', { type: 'number', step: 'any', ariaLabel: `${name} value` });
    const refresh = (typedIn?: HTMLInputElement): void => {
      const shown = String(Number((this.values[slot.at + offset] * factor).toFixed(2)));
      range.value = shown;
      range.ariaValueText = `${shown} ${unit}`;
      if (typedIn !== field) field.value = shown;
    };
    for (const input of [range, field]) {
      input.oninput = () => {
        if (!(Math.abs(input.valueAsNumber) < Number.MAX_SAFE_INTEGER)) return;
        this.values[slot.at + offset] = MathUtils.clamp(input.valueAsNumber / factor, slot.lower, slot.upper);
        // Four zeros are no rotation.
        const isVoid = slot.type === 'floating' && this.values.slice(slot.at + 3, slot.at + 7).every((q) => q === 0);
        if (isVoid) this.values[slot.at + offset] = step;
        refresh(input);
        this.onInput();
      };
    }
    field.onblur = () => refresh();
    this.refreshers.push(refresh);
    this.element.append(el('span', {}, name), range, field, el('span', { className: 'muted' }, unit));
  }
}
