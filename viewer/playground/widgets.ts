import { type Child, el, fill } from '../shared/dom.ts';

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return el('button', { type: 'button', onclick }, text);
}

export function row(...children: Child[]): HTMLElement {
  return el('div', { className: 'row' }, ...children);
}

/** Buttons of which one is pressed. */
export class Choice<Key extends string> {
  readonly element: HTMLElement;
  private readonly buttons: [Key, HTMLButtonElement][];

  constructor(label: string, titles: Record<Key, string>, chosen: Key, onChoice: (key: Key) => void) {
    const choose = (key: Key): void => {
      this.show(key);
      onChoice(key);
    };
    this.buttons = (Object.keys(titles) as Key[]).map((key) => [key, button(titles[key], () => choose(key))]);
    const group = { className: 'choice', role: 'group', ariaLabel: label };
    this.element = el('div', group, ...this.buttons.map(([, element]) => element));
    this.show(chosen);
  }

  show(chosen: Key): void {
    for (const [key, element] of this.buttons) element.ariaPressed = String(key === chosen);
  }
}

export function slider(min: number, max: number, value: number, onInput: (value: number) => void): HTMLInputElement {
  const input = el('input', { type: 'range', min: `${min}`, max: `${max}`, value: `${value}` });
  input.oninput = (): void => onInput(input.valueAsNumber);
  return input;
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return el('label', { className: 'labelled' }, el('span', {}, text), control);
}

/** A table of named values. */
export class Readout {
  readonly element = el('dl', { className: 'readout' });

  show(values: Record<string, string>): void {
    const entries = Object.entries(values);
    fill(
      this.element,
      entries.flatMap(([name, value]) => [el('dt', {}, name), el('dd', { data: { name } }, value)]),
    );
  }
}

/** To a number of significant digits, with a true minus sign. */
export function formatNumber(value: number, digits = 5): string {
  const rounded = Number(value.toPrecision(digits));
  const text = rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : `${rounded}`;
  return text.replace('Infinity', '∞').replaceAll('-', '−');
}

export function formatDirection(direction: number[]): string {
  return direction.map((x) => formatNumber(Number(x.toFixed(2)))).join(', ');
}
