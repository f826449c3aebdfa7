/** Over each hanging rope: its exact catenary, dashed, and how far it is from that. */
import type { Catenary, Rope, World } from '@hawser/client';
import type { Overlay } from '../draw/overlay.js';
import type { Stage } from '../draw/stage.js';
import { catenaryOf, sagErrorOf, stretchOf } from '../truth.js';
import { box, make, setText } from './dom.js';
import { nameOf, percent, solverOf } from './format.js';

const MOST_CURVES = 100;
const MOST_LABELS = 10;
const CURVE_STEPS = 48;
const GAP = 4; // pixels

class Label {
  readonly element = make('div', 'label');
  size = { width: 0, height: 0 };
  private readonly title = make('b');
  private readonly stretch = make('output');
  private readonly sag = make('output');

  constructor() {
    this.element.append(
      this.title,
      make('span', '', 'stretch'),
      this.stretch,
      make('span', '', 'sag'),
      this.sag,
    );
    box('labels').append(this.element);
  }

  write(title: string, stretch: number, sagError: number): void {
    setText(this.title, title);
    setText(this.stretch, percent(stretch));
    setText(this.sag, percent(sagError));
    const error = Math.abs(sagError);
    this.element.dataset.grade = error < 0.01 ? 'good' : error < 0.1 ? 'fair' : 'poor';
    this.size = { width: this.element.offsetWidth, height: this.element.offsetHeight };
  }
}

export function comparesSolvers(ropes: readonly Rope[]): boolean {
  return new Set(ropes.map(solverOf)).size > 1;
}

export class Labels {
  private readonly labels = new Map<Rope, Label>();

  constructor(
    private readonly stage: Stage,
    private readonly overlay: Overlay,
  ) {}

  /** The numbers change only if `isDue`, so that they can be read. */
  draw(ropes: readonly Rope[], { gravity }: World, isDue: boolean): void {
    const hanging = new Map<Rope, Catenary>();
    for (const rope of ropes) {
      const curve = hanging.size < MOST_CURVES && catenaryOf(rope, gravity);
      if (curve) hanging.set(rope, curve);
    }
    for (const curve of hanging.values()) this.drawCurve(curve);
    if (hanging.size > MOST_LABELS) hanging.clear();
    for (const [rope, label] of this.labels) {
      if (hanging.has(rope)) continue;
      label.element.remove();
      this.labels.delete(rope);
    }
    const titleOf = comparesSolvers([...hanging.keys()]) ? solverOf : nameOf;
    const taken: DOMRect[] = [];
    for (const [rope, curve] of hanging) {
      const label = this.labels.get(rope) ?? new Label();
      if (isDue || !this.labels.has(rope))
        label.write(titleOf(rope), stretchOf(rope), sagErrorOf(rope, curve));
      this.labels.set(rope, label);
      this.place(label, curve, taken);
    }
  }

  private drawCurve(curve: Catenary): void {
    const spots = Array.from({ length: CURVE_STEPS + 1 }, (_, step) =>
      this.stage.project(curve.pointAt((curve.length * step) / CURVE_STEPS)),
    );
    if (spots.some(({ z }) => z <= 0)) return;
    this.overlay.line(spots, { colour: '#0b122090', width: 3.5, dashes: [5, 7] });
    this.overlay.line(spots, { colour: '#ffffff', width: 1.5, dashes: [5, 7] });
  }

  /** Over the pins, and higher still where another label is in the way. */
  private place(
    { element, size: { width, height } }: Label,
    curve: Catenary,
    taken: DOMRect[],
  ): void {
    const [start, end] = [0, curve.length].map((arc) => this.stage.project(curve.pointAt(arc)));
    element.style.visibility = start.z > 0 && end.z > 0 ? '' : 'hidden';
    const place = new DOMRect(
      (start.x + end.x - width) / 2,
      (start.y + end.y) / 2 - height - 4 * GAP,
      width,
      height,
    );
    for (const other of [...taken].sort((a, b) => b.y - a.y)) {
      const overlaps =
        place.left < other.right &&
        other.left < place.right &&
        place.top < other.bottom &&
        other.top < place.bottom;
      if (overlaps) place.y = other.y - height - GAP;
    }
    taken.push(place);
    element.style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
  }
}
