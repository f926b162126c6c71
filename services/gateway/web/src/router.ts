// Routes live in the fragment, so a private table's code never reaches an access log, and any path prefix works.
import { signal } from "@preact/signals";

export interface Route {
  page: string;
  id: string;
  /** The path after the id. */
  rest: string;
  code: string;
  /** The server's registration code, in a link for a newcomer. */
  key: string;
}

/** How the player left one entry of the browser's history, so that Back can return them to it. */
interface Visit {
  scroll: number;
  values: Map<string, unknown>;
}

const visitsKept = 20;
const visits = new Map<number, Visit>();

function currentVisit(): Visit {
  const id: number = history.state?.visit ?? Math.random();
  if (history.state?.visit !== id) history.replaceState({ visit: id }, "");
  const found = visits.get(id) ?? { scroll: 0, values: new Map() };
  visits.delete(id);
  visits.set(id, found);
  for (const oldest of [...visits.keys()].slice(0, -visitsKept)) visits.delete(oldest);
  return found;
}

function read(): Route {
  const [path = "", query] = location.hash.split("?");
  const [, page = "", id = "", ...rest] = path.split("/");
  const values = new URLSearchParams(query);
  return { page, id, rest: rest.join("/"), code: values.get("code") ?? "", key: values.get("key") ?? "" };
}

let visit = currentVisit();

export const route = signal(read());

/** What the open page wants to find again after Back. */
export const visitValues = (): Map<string, unknown> => visit.values;

function arrive(): void {
  visit.scroll = scrollY;
  visit = currentVisit();
  route.value = read();
  const { scroll } = visit;
  scrollTo(0, 0);
  // The page has been drawn by the next frame.
  if (scroll > 0) requestAnimationFrame(() => scrollTo(0, scroll));
}

// The browser would scroll before the page is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", arrive);

export function link(page = "", id = "", code = "", key = ""): string {
  const query = String(new URLSearchParams({ ...(code && { code }), ...(key && { key }) }));
  return `#/${page}${id && `/${id}`}${query && `?${query}`}`;
}

export function go(to: string, { replace = false } = {}): void {
  if (to === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  arrive();
}

/** Goes somewhere once a call has succeeded, unless the player has gone to another page meanwhile. */
export async function goAfter<T>(call: Promise<T>, to: (answer: T) => string, { replace = false } = {}): Promise<void> {
  const { page, id } = route.value;
  const answer = await call;
  if (route.value.page === page && route.value.id === id) go(to(answer), { replace });
}
