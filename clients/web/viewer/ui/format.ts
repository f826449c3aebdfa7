/** Numbers with their units, to about three digits. */
import { Solver, type Rope } from '@hawser/client';

export function digits(value: number): string {
  const size = Math.abs(value);
  return value.toFixed(size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

function scaled(value: number, units: string[]): string {
  let unit = 0;
  for (; Math.abs(value) >= 999.5 && unit < units.length - 1; unit++) value /= 1000;
  return `${digits(value)} ${units[unit]}`;
}

export const newtons = (value: number) => scaled(value, ['N', 'kN', 'MN']);
export const metres = (value: number) => scaled(value, ['m', 'km']);
export const milliseconds = (value: number) => scaled(1000 * value, ['µs', 'ms', 's']);
export const bitRate = (value: number) => scaled(value / 1000, ['kbit/s', 'Mbit/s']);

export function percent(share: number): string {
  const size = digits(Math.abs(100 * share));
  return `${Number(size) === 0 ? '' : share < 0 ? '−' : '+'}${size} %`;
}

export function clock(seconds: number): string {
  const tenths = Math.floor(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

export const nameOf = ({ name, id }: Rope) => name || `rope ${id.index}`;

export function solverOf({ info: { solver, passes } }: Rope): string {
  if (solver === Solver.VERLET) return `Verlet × ${passes}`;
  return solver === Solver.XPBD ? `XPBD × ${passes}` : 'Direct';
}

/** The server's messages are phrases. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}
