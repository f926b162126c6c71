import "./coach.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { playBots } from "../lobby/bots";
import type { Feed } from "../table/feed";
import type { TableState } from "../table/state";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { announce, notify } from "../ui/notices";
import type { Note } from "./note";
import { notesFor, onScore } from "./notes";
import { setLesson } from "./start";
import { words } from "./words";

/** Tells one pass, turn or finished trick from the others. */
const momentOf = ({ phase, hand, clearing }: TableState) => `${phase} ${hand.length} ${clearing}`;

/** A strip above the table. The game waits at each note until the player has gone on from it. */
export function Coach({ feed, state }: { feed: Feed; state: TableState }) {
  const read = useSignal({ moment: "", count: 0 });

  function placeIn(shown: TableState) {
    const notes = notesFor(shown);
    const count = read.value.moment === momentOf(shown) ? read.value.count : 0;
    // A decision's last note is answered with a card.
    const stops = shown.prompt ? notes.length - 1 : notes.length;
    return { note: notes[Math.min(count, notes.length - 1)], count, waits: count < stops };
  }

  // The feed may show several states before the next render, so it is stopped from its own signal.
  useLayoutEffect(() => {
    const unsubscribe = feed.state.subscribe((shown) => feed.setHeld(!!shown && placeIn(shown).waits));
    return () => {
      unsubscribe();
      feed.setHeld(false);
    };
  }, [feed]);

  const { note, count, waits } = placeIn(state);
  function next() {
    read.value = { moment: momentOf(state), count: count + 1 };
    feed.setHeld(placeIn(state).waits);
  }

  function dismiss() {
    setLesson({ tableId: feed.tableId, dismissed: true });
    notify(words().dismissed);
  }

  return (
    <section class="coach" aria-label={words().coach}>
      {note ? <Said note={note} /> : <p class="muted">{words().watch}</p>}
      <div class="coach-buttons">
        {waits && (
          <button type="button" class="small gold" ref={takeFocus} onClick={next} onKeyDown={ignoreRepeat}>
            {words().next}
          </button>
        )}
        <button type="button" class="plain" onClick={dismiss}>
          <Icon name="close" label={words().dismiss} />
        </button>
      </div>
    </section>
  );
}

/** The coach's last word, above the ordinary result. */
export function Debrief({ state }: { state: TableState }) {
  const note = onScore(state);
  if (!note) return null;
  return (
    <section class="panel debrief" aria-label={words().coach}>
      <Said note={note} />
      <Button class="primary" onClick={playBots}>
        {words().score.play}
      </Button>
    </section>
  );
}

/** A screen reader hears it in the table's commentary, after the cards that it is about. */
function Said({ note: { topic, text } }: { note: Note }) {
  useEffect(() => announce(text), [text]);
  return (
    <>
      <h2>{words().topics[topic]}</h2>
      <p>{text}</p>
    </>
  );
}

function takeFocus(button: HTMLElement | null): void {
  if (!document.activeElement?.closest("input, select, dialog, aside, header")) button?.focus();
}

/** A key that is held down would skip notes unread. */
function ignoreRepeat(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}
