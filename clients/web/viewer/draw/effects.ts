/** What makes events visible: flames, the fibres of a cut, others' hands, and the wind. */
import { EventType, FixtureKind, Kind, type Client, type Vec3 } from '@hawser/client';
import { Vector3, type Box3 } from 'three';
import type { Drawing } from './drawing.js';
import { materialOf } from './furniture.js';
import type { Overlay } from './overlay.js';
import type { Stage } from './stage.js';

const MOST_SPARKS = 600;
const MOST_FLAMES = 60;
const SPARKS_A_SECOND = 70;
const STREAKS = 26;
const STREAK_SECONDS = 1.6;
const PARTINGS: number[] = [EventType.CUT, EventType.BROKE];
const FASTENINGS: number[] = [EventType.TIED, EventType.UNTIED, EventType.JOINED];

/** It starts at a point of the world, and flies in pixels. */
interface Spark {
  kind: 'ember' | 'fibre' | 'ripple';
  point: Vec3;
  born: number;
  life: number;
  dx: number;
  dy: number;
}

const spread = (size: number) => (Math.random() - 0.5) * 2 * size;

export class Effects {
  wind = new Vector3();
  private sparks: Spark[] = [];
  private readonly streaks = Array.from({ length: STREAKS }, () => ({
    age: Math.random(),
    at: new Vector3(NaN),
  }));
  private readonly isCalm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(
    private readonly stage: Stage,
    private readonly drawing: Drawing,
    private readonly overlay: Overlay,
  ) {}

  draw(client: Client, now: number, elapsed: number): void {
    if (!this.isCalm.matches && this.wind.lengthSq() > 0)
      this.drawWind(this.drawing.bounds, elapsed);
    for (const { type, point } of client.world.events) {
      if (!point) continue;
      if (FASTENINGS.includes(type))
        this.emit({ kind: 'ripple', point, born: now, life: 0.45, dx: 0, dy: 0 });
      for (let count = PARTINGS.includes(type) ? 14 : 0; count > 0; count--)
        this.emit({
          kind: 'fibre',
          point,
          born: now,
          life: 0.45 + spread(0.15),
          dx: spread(110),
          dy: spread(110) - 30,
        });
    }
    this.drawFlames(client, now, elapsed);
    this.sparks = this.sparks.filter(({ born, life }) => now - born < life);
    for (const spark of this.sparks) this.drawSpark(spark, now - spark.born);
    for (const { kind, info, position } of client.world.props)
      if (kind === Kind.GRAB && info.holder !== client.welcome?.clientId)
        this.overlay.ring(
          this.stage.project(position),
          9,
          `hsl(${Number(info.holder % 360n)} 90% 75%)`,
        );
  }

  private emit(spark: Spark): void {
    if (this.sparks.length < MOST_SPARKS) this.sparks.push(spark);
  }

  private drawFlames({ world }: Client, now: number, elapsed: number): void {
    let flames = 0;
    for (const path of this.drawing.paths) {
      for (const fixture of path.rope.fixtures) {
        if (fixture.kind !== FixtureKind.FIRE || flames++ >= MOST_FLAMES) continue;
        const point = path.rope.pointAt(materialOf(path, fixture), world.gravity);
        const spot = this.stage.project(point);
        for (const radius of [22, 14, 8])
          this.overlay.glow(spot, radius + spread(1.5), '#ff7a1e1c');
        this.overlay.glow(spot, 4, '#ffe9b0');
        for (let count = elapsed * SPARKS_A_SECOND - Math.random(); count > 0; count--)
          this.emit({
            kind: 'ember',
            point,
            born: now,
            life: 0.5 + spread(0.2),
            dx: spread(22),
            dy: spread(25) - 60,
          });
      }
    }
  }

  private drawSpark({ kind, point, life, dx, dy }: Spark, age: number): void {
    const { x, y, z } = this.stage.project(point);
    if (z <= 0) return;
    const left = 1 - age / life;
    const spot = { x: x + dx * age, y: y + dy * age + (kind === 'fibre' ? 220 * age * age : 0) };
    if (kind === 'ripple')
      this.overlay.ring(spot, 30 - 24 * left * left, `rgb(255 255 255 / ${left})`);
    else if (kind === 'ember')
      this.overlay.glow(spot, 5 * left, `hsl(${8 + 40 * left} 100% 55% / ${0.7 * left})`);
    else
      this.overlay.line([spot, { x: spot.x + dx / 18, y: spot.y + dy / 18 }], {
        colour: `rgb(255 236 200 / ${left})`,
      });
  }

  private drawWind({ min, max }: Box3, elapsed: number): void {
    const size = min.distanceTo(max);
    const velocity = this.wind
      .clone()
      .setLength(size * Math.min(0.05 + this.wind.length() / 25, 0.8));
    for (const streak of this.streaks) {
      streak.age += elapsed / STREAK_SECONDS;
      if (streak.age >= 1 || Number.isNaN(streak.at.x)) {
        streak.age %= 1;
        streak.at
          .random()
          .multiply(max.clone().sub(min))
          .add(min)
          .addScaledVector(velocity, -STREAK_SECONDS / 2);
      }
      streak.at.addScaledVector(velocity, elapsed);
      const ends = [streak.at, streak.at.clone().addScaledVector(velocity, -0.25)].map((end) =>
        this.stage.project(end),
      );
      const colour = `rgb(190 215 255 / ${0.16 * Math.sin(Math.PI * streak.age)})`;
      if (ends.every(({ z }) => z > 0)) this.overlay.line(ends, { colour, width: 1 });
    }
  }
}
