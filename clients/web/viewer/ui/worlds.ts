/** The choice among the worlds that are served. */
import { hasToken } from '../link.js';
import { select } from './dom.js';

async function servedNames(): Promise<string[]> {
  try {
    const reply = await fetch('scenes');
    return reply.ok ? ((await reply.json()) as string[]) : [];
  } catch {
    return [];
  }
}

/** A token admits to one world alone. */
export async function listWorlds(current: string | undefined): Promise<void> {
  const names = hasToken() ? [] : await servedNames();
  if (current !== undefined && !names.includes(current)) names.unshift(current);
  select('world').replaceChildren(
    ...names.map((name) => new Option(name, name, false, name === current)),
  );
  if (current === undefined) select('world').selectedIndex = -1;
}
