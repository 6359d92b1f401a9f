// What all reports have: a header with the verdict, a side panel, and the 3D view with its tools.
import type { Sphere } from 'three';
import { plural, printable } from '../../../src/check/text.ts';
import type { PageData } from '../../../src/cli/report/data.ts';
import { type Child, el, fill } from '../../shared/dom.ts';
import { Stage } from '../../shared/stage.ts';
import { Lengths } from './lengths.ts';

export class Shell {
  readonly stage: Stage;
  readonly lengths: Lengths;
  readonly panel = el('section', { className: 'panel' });
  /** Floats over the view. */
  readonly tools = el('div', { className: 'tools' });
  /** Under the view: what is picked, in words. */
  readonly detail = el('div', { className: 'detail', role: 'status' });
  private readonly verdict = el('strong', { className: 'verdict' });
  private readonly facts = el('dl', { className: 'facts' });

  /** `whole` gives the sphere round all that there is to see. */
  constructor(
    { title, unit, up, warnings }: PageData,
    kind: string,
    private readonly whole: () => Sphere,
  ) {
    this.stage = new Stage({ label: `3D view of ${title}`, up });
    this.lengths = new Lengths(unit);
    document.title = `${title}: ${kind.toLowerCase()}`;
    const heading = el('hgroup', {}, el('p', { className: 'muted' }, `Osculate · ${kind}`), el('h1', { title }, title));
    if (this.stage.renderer) this.stage.element.append(this.tools, this.cameraTools());
    fill(document.body, [
      el('header', {}, heading, this.verdict, this.facts),
      warnings.length > 0 && disclosure('warnings', plural(warnings.length, 'warning'), warnings),
      el('main', {}, this.panel, el('section', { className: 'view' }, this.stage.element, this.detail)),
    ]);
  }

  /** Facts that are null are left out. */
  summarise(isGood: boolean, verdict: string, facts: Record<string, string | null>): void {
    this.verdict.dataset.good = String(isGood);
    this.verdict.textContent = verdict;
    fill(this.facts, factList(facts));
  }

  /** Adds a line under the header, which opens to show more. */
  note(summary: string, lines: string[]): void {
    document.querySelector('main')?.before(disclosure('scope', summary, lines));
  }

  showWhole(fly: boolean): void {
    this.stage.view(this.whole(), { from: this.stage.home, fly });
  }

  private cameraTools(): HTMLElement {
    const { stage } = this;
    const upName = (): string => (stage.camera.up.y > 0 ? 'Y up' : 'Z up');
    const turn = el('button', { title: 'Change the axis that points up' }, upName());
    turn.onclick = () => {
      stage.setUp(stage.camera.up.y > 0 ? 'z' : 'y');
      turn.textContent = upName();
      this.showWhole(false);
    };
    return el(
      'div',
      { className: 'tools low' },
      turn,
      el('button', { onclick: () => this.showWhole(true) }, 'Reset view'),
    );
  }
}

/** The children of a `dl`. */
export function factList(facts: Record<string, string | null>): Child[] {
  return Object.entries(facts).map(([name, value]) => value && el('div', {}, el('dt', {}, name), el('dd', {}, value)));
}

function disclosure(className: string, summary: string, lines: string[]): HTMLElement {
  const list = el('ul');
  fill(
    list,
    lines.map((line) => el('li', {}, printable(line))),
  );
  return el('details', { className }, el('summary', {}, summary), list);
}

/** A row of buttons of which one is pressed: at first, the first. */
export function chooser<Choice extends string>(
  label: string,
  choices: Choice[],
  choose: (choice: Choice) => void,
): HTMLElement {
  const buttons = choices.map((choice, i) => {
    const onclick = (): void => {
      for (const [j, button] of buttons.entries()) button.ariaPressed = String(i === j);
      choose(choice);
    };
    return el('button', { ariaPressed: String(i === 0), onclick }, choice);
  });
  return el('div', { className: 'chooser', role: 'group', ariaLabel: label }, ...buttons);
}
