/** The chosen rope: its numbers, its tension over time, and its solver, passes and links. */
import { RopeProperty, Solver, type Rope } from '@hawser/client';
import type { Bench } from '../play/gesture.js';
import { catenaryOf, sagErrorOf, stretchOf } from '../truth.js';
import { box, input, onInput, select, setText, setValue, throttled } from './dom.js';
import { metres, nameOf, newtons, percent } from './format.js';
import { Plot } from './plot.js';

const MOST_LISTED = 200;
const SOLVERS = [Solver.DIRECT, Solver.XPBD, Solver.VERLET]; // as the page lists them

/** The sliders hold logarithms. */
const countOf = (slider: HTMLInputElement) => Math.round(2 ** slider.valueAsNumber);

export class RopeCard {
  private readonly choice = select('rope-choice');
  private readonly solver = select('solver');
  private readonly passes = input('passes');
  private readonly links = input('links');
  private readonly tension = new Plot(box('tension-plot'), 'Tension', newtons);
  private listed: Rope[] = [];
  private shown: Rope | undefined;

  constructor(private readonly bench: Bench) {
    onInput(
      this.choice,
      () => (bench.drawing.selected = this.listed[this.choice.selectedIndex - 1]),
    );
    onInput(this.solver, () =>
      this.set(RopeProperty.SOLVER, { solver: SOLVERS[this.solver.selectedIndex] }),
    );
    onInput(
      this.passes,
      throttled(120, () => this.set(RopeProperty.PASSES, { passes: countOf(this.passes) })),
    );
    onInput(
      this.links,
      throttled(120, () => this.set(RopeProperty.LINKS, { links: countOf(this.links) })),
    );
  }

  update(): void {
    const { drawing, client } = this.bench;
    const rope = drawing.selected;
    this.list(client.world.ropes, rope);
    if (rope !== this.shown) this.tension.clear();
    this.shown = rope;
    box('rope-details').hidden = !rope;
    if (!rope) return;

    const { info, strand } = rope;
    const curve = catenaryOf(rope, client.world.gravity);
    setText(box('rope-length'), metres(rope.restLength));
    setText(box('rope-stretch'), percent(stretchOf(rope)));
    setText(box('rope-sag'), curve ? percent(sagErrorOf(rope, curve)) : '–');
    this.tension.add(strand.tensions.reduce((most, tension) => Math.max(most, tension), 0));
    setValue(this.solver, info.solver);
    setValue(this.passes, Math.log2(info.passes || 1));
    setValue(this.links, Math.log2(strand.links));
    this.passes.disabled = info.solver !== Solver.VERLET && info.solver !== Solver.XPBD;
    setText(box('passes-value'), this.passes.disabled ? '–' : String(info.passes));
    setText(box('links-value'), String(strand.links));
  }

  private list(ropes: readonly Rope[], chosen: Rope | undefined): void {
    const listed = ropes.slice(0, MOST_LISTED);
    if (chosen && !listed.includes(chosen)) listed.push(chosen);
    if (
      listed.length !== this.listed.length ||
      listed.some((rope, at) => rope !== this.listed[at])
    ) {
      this.choice.length = 1;
      for (const rope of listed) this.choice.add(new Option(nameOf(rope)));
      this.listed = listed;
    }
    const index = chosen ? listed.indexOf(chosen) + 1 : 0;
    if (this.choice.selectedIndex !== index) this.choice.selectedIndex = index;
  }

  private set(changes: number, values: { solver?: Solver; passes?: number; links?: number }): void {
    const bench = this.bench;
    const rope = bench.drawing.selected;
    if (rope)
      bench.attempt(
        bench.client.command({ case: 'setRope', value: { rope: rope.id, changes, ...values } }),
      );
  }
}
