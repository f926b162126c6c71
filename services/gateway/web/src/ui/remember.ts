import { type Dispatch, type StateUpdater, useState } from "preact/hooks";
import { myId } from "../api/session";
import { visitValues } from "../router";

/** State that is still there when Back returns to the page. Without a name it is ordinary state. */
export function useRemembered<T>(name: string | undefined, initial: T): [T, Dispatch<StateUpdater<T>>] {
  // Whoever logs in next must not find the last user's lists.
  const [[values, key]] = useState(() => [visitValues(), `${myId.peek()} ${name}`] as const);
  const [value, setValue] = useState(values.has(key) ? (values.get(key) as T) : initial);
  if (name) values.set(key, value);
  return [value, setValue];
}
