// The page: its header, its messages, and the view that is open.
import { el, fill } from '../shared/dom.ts';
import { Pane } from './drawing/pane.ts';
import { type Dimensions, METHODS, type Method } from './library.ts';
import type { Page, View } from './page.ts';
import { readLink, writeLink } from './pair/link.ts';
import { readModel } from './pair/model.ts';
import { hullOf, type Pair } from './pair/pair.ts';
import { createPair } from './pair/presets.ts';
import { Settings } from './settings.ts';
import { broadView } from './views/broad.ts';
import { fieldView } from './views/field.ts';
import { pairView } from './views/pair.ts';
import { solversView } from './views/solvers.ts';
import { button, Choice } from './widgets.ts';

const VIEWS: Record<string, View> = { pair: pairView, solvers: solversView, field: fieldView, broad: broadView };
const TITLES = Object.fromEntries(Object.entries(VIEWS).map(([key, { title }]) => [key, title]));
/** The settings that hold each pane's camera. */
const CAMERAS = ['left', 'right'];

class Playground implements Page {
  dimensions: Dimensions = 3;
  method: Method = 'gjk';
  settings = new Settings();
  readonly panes: [Pane, Pane] = [new Pane((error) => this.complain(error)), new Pane((error) => this.complain(error))];
  private view = 'pair';
  private visit = new AbortController();
  private readonly pairs = { 2: createPair(2), 3: createPair(3) };
  private readonly panel = el('aside', { className: 'panel' });
  private readonly message = el('div', { className: 'message', role: 'status' });
  private readonly views = new Choice('View', TITLES, this.view, (view) => this.open(view, this.dimensions));
  private readonly spaces = new Choice<`${Dimensions}`>('Dimensions', { 2: '2D', 3: '3D' }, '3', (key) =>
    this.open(this.view, key === '2' ? 2 : 3),
  );

  get pair(): Pair {
    return this.pairs[this.dimensions];
  }

  start(): void {
    const [left, right] = this.panes;
    left.lead(right);
    right.lead(left);
    const title = el('h1', {}, 'Osculate ', el('span', { className: 'muted' }, 'playground'));
    const game = el('a', { href: 'game.html' }, 'Play a level');
    const pictures = el('div', { className: 'panes' }, left.element, right.element);
    fill(document.body, [
      el('header', {}, title, el('nav', {}, this.views.element), game, this.spaces.element),
      el('main', {}, this.panel, pictures),
      this.message,
    ]);
    addEventListener('error', ({ error }) => error && this.complain(error));
    addEventListener('hashchange', () => this.followLink());
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      const card = event.target instanceof Element ? event.target.closest<HTMLElement>('.card') : null;
      this.load([...(event.dataTransfer?.files ?? [])], Number(card?.dataset.side ?? 0));
    });
    this.open(this.view, this.dimensions);
    this.followLink();
  }

  load(files: File[], side: number): void {
    if (files.length === 0) return;
    this.say('Reading…');
    this.attempt(async () => {
      const model = await readModel(files);
      const pair = this.pairs[3];
      const hull = { name: `Hull of ${model.name}`, shape: hullOf(model.shape) };
      const [whole] = [model, hull].map((named) => pair.offer(named));
      pair.edit(side, whole);
      if (this.dimensions === 2 || !['pair', 'solvers'].includes(this.view)) this.open('pair', 3);
      return model.summary;
    });
  }

  private share(): void {
    this.attempt(async () => {
      const { settings, dimensions } = this;
      settings.set('view', this.view);
      settings.set('method', this.method);
      for (const [i, { viewpoint }] of this.panes.entries()) if (viewpoint) settings.set(CAMERAS[i], viewpoint);
      history.replaceState(null, '', `#${writeLink({ settings, dimensions, bodies: this.pair.bodies })}`);
      try {
        await navigator.clipboard.writeText(location.href);
        return 'The link is copied. It opens what you see now.';
      } catch {
        return 'The link is in the address bar. It opens what you see now.';
      }
    });
  }

  private followLink(): void {
    if (!location.hash) return;
    this.attempt(async () => {
      const { settings, dimensions, bodies } = readLink(location.hash.slice(1));
      const pair = this.pairs[dimensions];
      this.visit.abort();
      for (const [side, body] of bodies.entries()) pair.edit(side, { ...body, ...pair.offer(body) });
      this.method = METHODS.find((known) => known === settings.fields.get('method')) ?? this.method;
      this.open(settings.choice('view', VIEWS, 'pair'), dimensions, settings);
      for (const [i, pane] of this.panes.entries()) pane.viewpoint = settings.numbers(CAMERAS[i], 7);
      return '';
    });
  }

  private open(view: string, dimensions: Dimensions, settings: Settings = new Settings()): void {
    this.visit.abort();
    this.settings = settings;
    [this.view, this.dimensions, this.visit] = [view, dimensions, new AbortController()];
    this.say('');
    this.views.show(view);
    this.spaces.show(`${dimensions}`);
    for (const pane of this.panes) pane.show(null);
    const lesson = el('p', { className: 'lesson' }, VIEWS[view].lesson(dimensions));
    fill(this.panel, [lesson, ...VIEWS[view].open(this, this.visit.signal), button('Copy link', () => this.share())]);
  }

  /** Shows what an action returns or throws. */
  private attempt(action: () => Promise<string>): void {
    action().then(
      (message) => this.say(message),
      (error) => this.complain(error),
    );
  }

  private complain(error: unknown): void {
    this.say(error instanceof Error ? error.message : String(error), true);
  }

  private say(message: string, isProblem = false): void {
    this.message.classList.toggle('problem', isProblem);
    fill(this.message, message ? [el('p', {}, message), button('Close', () => this.say(''))] : []);
  }
}

new Playground().start();
