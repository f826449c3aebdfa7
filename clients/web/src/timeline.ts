/** Which tick to draw: a little behind the newest, by as much as its arrival varies. */

const SMOOTHING = 0.05; // the weight of each arrival
const CATCH_UP = 3; // 1/s
const MOST_SLEW = 0.25; // the share by which time may run fast or slow
const JUMP = 0.5; // s of error that are jumped over
const MOST_JITTER = 0.15; // s

export class Timeline {
  /** Ticks a second, as they are now played; 0 while the world is paused. */
  private rate = 0;
  private newest = 0;
  /** The tick of the last whole snapshot. */
  newestSnapshot = 0;
  private drawn: number | undefined;
  private drawnAt = 0;
  /** The tick that was expected at the last arrival. */
  private expected = 0;
  private arrivedAt: number | undefined;
  private jitter = 0;
  /** Seconds between snapshots. */
  interval = 0;

  get delay(): number {
    return 1.25 * Math.max(this.interval, this.rate > 0 ? 1 / this.rate : 0) + 3 * this.jitter;
  }

  setRate(rate: number): void {
    if (rate !== this.rate) this.arrivedAt = undefined;
    this.rate = rate;
  }

  /** For a world that has gone to another time. */
  restart(): void {
    this.newest = 0;
    this.drawn = this.arrivedAt = undefined;
  }

  /** The world has got at least this far, though the news may be old. */
  reach(tick: number, now: number): void {
    if (this.arrivedAt === undefined) this.observe(tick, now);
    this.newest = Math.max(tick, this.newest);
  }

  /** The world has just got this far. */
  observe(tick: number, now: number): void {
    if (tick === this.newestSnapshot && this.arrivedAt !== undefined) return; // a slow world repeats itself
    this.newestSnapshot = tick;
    this.newest = Math.max(tick, this.newest);
    const expected =
      this.arrivedAt === undefined ? tick : this.expected + (now - this.arrivedAt) * this.rate;
    const error = this.rate > 0 ? (tick - expected) / this.rate : Infinity;
    this.arrivedAt = now;
    if (Math.abs(error) > JUMP) {
      this.expected = tick;
      return;
    }
    this.expected = expected + (tick - expected) * SMOOTHING;
    this.jitter += (Math.min(Math.abs(error), MOST_JITTER) - this.jitter) * SMOOTHING;
  }

  /** It never runs backwards, nor beyond the newest tick. */
  advance(now: number): number {
    const elapsed = Math.max(now - this.drawnAt, 0);
    this.drawnAt = now;
    if (this.arrivedAt === undefined) return this.drawn ?? this.newest;
    const goal =
      this.rate > 0 ? this.expected + (now - this.arrivedAt - this.delay) * this.rate : this.newest;
    const step = elapsed * this.rate;
    let tick = (this.drawn ?? goal) + step;
    if (Math.abs(goal - tick) > JUMP * this.rate) tick = goal;
    else
      tick += Math.max(
        -MOST_SLEW * step,
        Math.min(MOST_SLEW * step, (goal - tick) * Math.min(CATCH_UP * elapsed, 1)),
      );
    return (this.drawn = Math.min(Math.max(tick, this.drawn ?? 0), this.newest));
  }
}
