/** The wind: its speed, its heading and its gusts. */
import type { Status } from '@hawser/client';
import { MathUtils } from 'three';
import type { Bench } from '../play/gesture.js';
import { box, input, onInput, setText, setValue, throttled } from './dom.js';

export class WindCard {
  private readonly speed = input('wind-speed');
  private readonly heading = input('wind-heading');
  private readonly gusts = input('wind-gusts');
  private seed = 0n;

  constructor(bench: Bench) {
    const send = throttled(120, () => {
      const [speed, angle] = [
        this.speed.valueAsNumber,
        MathUtils.degToRad(this.heading.valueAsNumber),
      ];
      const velocity = { x: speed * Math.cos(angle), y: 0, z: speed * Math.sin(angle) };
      bench.attempt(
        bench.client.command({
          case: 'setWind',
          value: { velocity, gusts: this.gusts.valueAsNumber, seed: this.seed },
        }),
      );
    });
    for (const slider of [this.speed, this.heading, this.gusts]) onInput(slider, send);
  }

  update({ wind }: Status): void {
    if (!wind?.velocity) return;
    this.seed = wind.seed;
    const { x, y, z } = wind.velocity;
    const speed = Math.hypot(x, y, z);
    setValue(this.speed, speed);
    setValue(this.gusts, wind.gusts);
    if (Math.hypot(x, z) > 0) setValue(this.heading, MathUtils.radToDeg(Math.atan2(z, x)));
    setText(box('wind-speed-value'), `${speed.toFixed(1)} m/s`);
    setText(box('wind-heading-value'), `${this.heading.value}°`);
    setText(box('wind-gusts-value'), `${wind.gusts.toFixed(1)} m/s`);
  }
}
