/** The choices of how ropes look, and the legend of tensions. */
import { STYLES, TENSION_RAMP, type Look } from '../draw/look.js';
import { box, input, setText } from './dom.js';
import { newtons } from './format.js';

export class LookCard {
  private readonly byTension = input('by-tension');
  readonly catenaries = input('catenaries');
  private readonly trueThickness = input('true-thickness');
  private readonly styles = STYLES.map((style) => input(`style-${style}`));

  constructor(onChange: () => void) {
    box('look-card').addEventListener('input', onChange);
    box('legend-ramp').style.background =
      `linear-gradient(to right in srgb-linear, ${TENSION_RAMP.join(', ')})`;
  }

  get look(): Look {
    return {
      style: STYLES.find((_, at) => this.styles[at].checked) ?? 'rope',
      byTension: this.byTension.checked,
      catenaries: this.catenaries.checked,
      trueThickness: this.trueThickness.checked,
    };
  }

  update(mostTension: number): void {
    box('legend').hidden = !this.byTension.checked;
    setText(box('legend-middle'), newtons(mostTension / 4));
    setText(box('legend-top'), newtons(mostTension));
  }
}
