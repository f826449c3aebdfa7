/** Running the world: pause, step and reset; and a recording's timeline, scrubbing and speed. */
import { EventType, type Order, type Recording, type Status } from '@hawser/client';
import type { Bench } from '../play/gesture.js';
import { box, button, input, make, onInput, select, setText, setValue, throttled } from './dom.js';
import { clock } from './format.js';

const EVENT_WORDS = new Map<number, string>(
  Object.entries(EventType).map(([name, type]) => [type, name.toLowerCase().replaceAll('_', ' ')]),
);

export class Transport {
  private readonly scrubber = input('scrubber');
  private readonly speed = select('speed');
  private recording: Recording | undefined;
  private isPaused = false;

  constructor(private readonly bench: Bench) {
    const give = this.give.bind(this);
    button('pause').onclick = () => give({ do: this.isPaused ? 'play' : 'pause' });
    button('step').onclick = () => give({ do: 'step' });
    button('reset').onclick = () => give({ do: 'reset' });
    onInput(this.speed, () => give({ do: 'speed', speed: Number(this.speed.value) }));
    onInput(
      this.scrubber,
      throttled(100, () => give({ do: 'seek', tick: this.scrubber.valueAsNumber })),
    );
  }

  private give(order: Order): void {
    this.bench.attempt(this.bench.client.order(order));
  }

  private showRecording(recording: Recording): void {
    const { firstTick, lastTick, events } = (this.recording = recording);
    const tickRate = this.bench.client.welcome?.tickRate ?? 1;
    this.scrubber.min = String(firstTick);
    this.scrubber.max = String(lastTick);
    const marks = events.map((event) => {
      const [tick, word] = [Number(event.tick), EVENT_WORDS.get(event.type) ?? 'event'];
      const mark = make('button', 'mark');
      mark.title =
        mark.ariaLabel = `${clock((tick - firstTick) / tickRate)}  ${event.subject?.name ?? ''} ${word}`;
      mark.dataset.type = word;
      mark.tabIndex = -1;
      mark.style.left = `${(100 * (tick - firstTick)) / (lastTick - firstTick || 1)}%`;
      mark.onclick = () =>
        this.give({ do: 'seek', tick: Math.max(tick - Math.round(tickRate / 2), firstTick) });
      return mark;
    });
    box('marks').replaceChildren(...marks);
  }

  update(status: Status): void {
    const { welcome, recording } = this.bench.client;
    const { paused, speed } = status;
    const tick = Number(status.tick);
    this.isPaused = paused;
    document.body.classList.toggle('paused', paused);
    button('pause').ariaLabel = paused ? 'Play' : 'Pause';
    setText(box('state'), paused ? 'Paused' : welcome?.live ? 'Live' : 'Recording');
    if (!recording || !welcome) return;
    if (recording !== this.recording) this.showRecording(recording);
    const { firstTick, lastTick } = recording;
    setValue(this.speed, speed);
    setValue(this.scrubber, tick);
    setText(
      box('time'),
      [tick, lastTick].map((each) => clock((each - firstTick) / welcome.tickRate)).join(' / '),
    );
  }
}
