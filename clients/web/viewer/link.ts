/** What the page's address asks for: `#world=NAME`, and for a server with a key `#token=BASE64`. */
import { Role, type ClientOptions } from '@hawser/client';

const wanted = () => new URLSearchParams(location.hash.slice(1));

export const hasToken = () => wanted().has('token');

/** Otherwise the page shows whichever is the server's first. */
export const namesWorld = () => hasToken() || wanted().has('world');

export function askForWorld(world: string): void {
  location.hash = new URLSearchParams({ world }).toString();
}

function decode(text: string): Uint8Array {
  // An unescaped + reads as a space.
  const standard = text.replace(/[ -]/g, '+').replaceAll('_', '/');
  return Uint8Array.from(atob(standard), (letter) => letter.charCodeAt(0));
}

/** Throws if the token is not base64. */
export function destination(): Pick<ClientOptions, 'url' | 'world' | 'role' | 'token'> {
  // Relative, so that a proxy may serve the viewer under a path.
  const url = new URL('play', location.href);
  url.protocol = url.protocol.replace('http', 'ws');
  const text = wanted().get('token');
  const token = text === null ? undefined : decode(text);
  return {
    url,
    world: wanted().get('world') ?? '',
    role: Role.HOST,
    token: token && (() => token),
  };
}
