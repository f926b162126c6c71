// Routes live in the fragment, so a private table's code never reaches an access log, and any path prefix works.
import { signal } from "@preact/signals";

export interface Route {
  page: string;
  id: string;
  code: string;
}

function read(): Route {
  const [path = "", query] = location.hash.split("?");
  const [, page = "", id = ""] = path.split("/");
  return { page, id, code: new URLSearchParams(query).get("code") ?? "" };
}

export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
  scrollTo(0, 0);
});

export const link = (page = "", id = "", code = ""): string =>
  `#/${page}${id && `/${id}`}${code && `?${new URLSearchParams({ code })}`}`;

export function go(to: string, { replace = false } = {}): void {
  if (to === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  route.value = read();
  scrollTo(0, 0);
}
