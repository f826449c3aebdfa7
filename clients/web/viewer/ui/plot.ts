/** One number over the last while: its name, its value, and a line from zero to its peak. */
import { make, setText } from './dom.js';

const SAMPLES = 120;
const SVG = 'http://www.w3.org/2000/svg';

export class Plot {
  private samples: number[] = [];
  private readonly value = make('output');
  private readonly peak = make('small');
  private readonly line = document.createElementNS(SVG, 'path');

  constructor(
    holder: HTMLElement,
    name: string,
    private readonly format: (value: number) => string,
  ) {
    const chart = document.createElementNS(SVG, 'svg');
    chart.setAttribute('viewBox', `0 -1.1 ${SAMPLES - 1} 1.1`);
    chart.setAttribute('preserveAspectRatio', 'none');
    chart.append(this.line);
    holder.classList.add('plot');
    holder.append(make('span', '', name), this.peak, this.value, chart);
  }

  clear(): void {
    this.samples = [];
  }

  add(value: number): void {
    if (this.samples.push(value) > SAMPLES) this.samples.shift();
    const peak = Math.max(...this.samples);
    const first = SAMPLES - this.samples.length;
    const points = this.samples.map(
      (sample, index) => `L${first + index} ${(-sample / (peak || 1)).toFixed(3)}`,
    );
    this.line.setAttribute('d', `M${first} 1${points.join('')}h9V1`);
    setText(this.value, this.format(value));
    setText(this.peak, `peak ${this.format(peak)}`);
  }
}
