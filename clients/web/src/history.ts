/** The last few states of one thing, in order of tick. */

const MOST_STATES = 64; // a hidden tab draws nothing, and so never moves on
const MOST_SLEW = 0.5; // the share by which its own time may run fast or slow

export interface State {
  tick: number;
  /** It holds until a snapshot has the thing again. */
  isRest: boolean;
}

export class History<T extends State> {
  private readonly states: T[] = [];
  /** States that have been passed, whose memory may be used again. */
  readonly spare: T[] = [];

  /** As of the last `seek`: the state to leave, the one to reach, and how far along it is. */
  from: T | undefined;
  to: T | undefined;
  share = 0;
  private isChanged = false;

  /** A thing that is left out of snapshots is drawn further behind, by the least of its last gaps. */
  private readonly gaps = [0, 0, 0, 0];
  private gapCount = 0;
  private wantedLag = 0;
  private lag = 0;
  private drawn = 0;

  /** `interval` is the ticks between snapshots. */
  add(state: T, interval: number): void {
    const { states } = this;
    let at = states.length;
    while (at > 0 && states[at - 1].tick > state.tick) at--;
    if (at > 0 && states[at - 1].tick === state.tick) {
      states[at - 1] = state;
    } else {
      const before = at > 0 ? states[at - 1] : undefined;
      if (before?.isRest) before.tick = Math.max(before.tick, state.tick - interval);
      else if (before && at === states.length) this.noteGap(state.tick - before.tick - interval);
      if (at === states.length) states.push(state);
      else states.splice(at, 0, state);
    }
    if (states.length > MOST_STATES) states.shift();
    if (state.isRest) this.wantedLag = 0;
    this.isChanged = true;
  }

  find(tick: number): T | undefined {
    for (let at = this.states.length - 1; at >= 0; at--)
      if (this.states[at].tick === tick) return this.states[at];
    return undefined;
  }

  /** The last state before a tick. */
  before(tick: number): T | undefined {
    return this.states.filter((state) => state.tick < tick).at(-1);
  }

  /** Forgets what is past. False if the thing would be drawn as it was the last time. */
  seek(drawn: number): boolean {
    const { states } = this;
    const most = MOST_SLEW * Math.max(drawn - this.drawn, 0);
    this.lag += Math.max(-most, Math.min(most, this.wantedLag - this.lag));
    this.drawn = drawn;
    const tick = drawn - this.lag;
    while (states.length > 1 && states[1].tick <= tick) {
      if (this.spare.length < 2) this.spare.push(states[0]);
      states.shift();
    }
    if (states.length === 0) return false;
    const from = states[0];
    const to = states.length > 1 && tick > from.tick ? states[1] : from;
    const share = to === from ? 0 : (tick - from.tick) / (to.tick - from.tick);
    const isChanged =
      this.isChanged || from !== this.from || to !== this.to || share !== this.share;
    this.from = from;
    this.to = to;
    this.share = share;
    this.isChanged = false;
    return isChanged;
  }

  private noteGap(ticks: number): void {
    const { gaps } = this;
    gaps[this.gapCount++ % gaps.length] = Math.max(ticks, 0);
    this.wantedLag = Math.min(gaps[0], gaps[1], gaps[2], gaps[3]);
  }
}
