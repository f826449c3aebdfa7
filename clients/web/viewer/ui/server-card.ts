/** Looking inside the server: its tick and hash, and plots of its time and of the connection. */
import type { Client, Status } from '@hawser/client';
import { box, setText } from './dom.js';
import { bitRate, milliseconds } from './format.js';
import { Plot } from './plot.js';

const COUNTS_IN_A_RATE = 6;

export class ServerCard {
  private readonly step = new Plot(box('step-plot'), 'Tick time', milliseconds);
  private readonly bandwidth = new Plot(box('bandwidth-plot'), 'Bandwidth', bitRate);
  private readonly roundTrip = new Plot(box('round-trip-plot'), 'Round trip', milliseconds);
  private counts: { at: number; bytes: number }[] = [];

  clear(): void {
    for (const plot of [this.step, this.bandwidth, this.roundTrip]) plot.clear();
    this.counts = [];
  }

  update(status: Status, client: Client): void {
    setText(box('tick'), String(status.tick));
    setText(box('hash'), status.hash.toString(16).padStart(16, '0'));
    setText(box('clients'), String(status.clients));
    this.step.add(1000 * status.stepSeconds);
    this.roundTrip.add(1000 * client.roundTrip);

    const last = { at: performance.now() / 1000, bytes: client.bytesReceived };
    if (this.counts.push(last) > COUNTS_IN_A_RATE) this.counts.shift();
    const [first] = this.counts;
    if (last.at - first.at > 0.2)
      this.bandwidth.add((8 * (last.bytes - first.bytes)) / (last.at - first.at));
  }
}
