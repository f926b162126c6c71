import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { AccountOffer } from "../account/guest";
import { amGuest, amProgram } from "../api/session";
import { Choice } from "../ui/form";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { Pending, usePages } from "../ui/load";
import { useRemembered } from "../ui/remember";
import { tournaments } from "./client";
import { NewTournament } from "./form";
import { TournamentRows } from "./rows";
import { words } from "./words";

type Shelf = "current" | "own" | "finished";

export function TournamentsPage() {
  return (
    <div class="page narrow">
      <TitleRow canCreate={!amGuest.value && !amProgram.value}>
        <Heading>{words().title}</Heading>
      </TitleRow>
      <AccountOffer text={words().guestsLook} />
      <section class="panel">
        <Shelves shelves={amGuest.value ? ["current", "finished"] : ["current", "own", "finished"]} />
      </section>
    </div>
  );
}

/** A panel with a club's tournaments. */
export function ClubTournaments({ clubId, canCreate }: { clubId: string; canCreate: boolean }) {
  return (
    <section class="panel">
      <TitleRow clubId={clubId} canCreate={canCreate}>
        <h2>{words().title}</h2>
      </TitleRow>
      <Shelves clubId={clubId} shelves={["current", "finished"]} />
    </section>
  );
}

function TitleRow({
  clubId,
  canCreate,
  children,
}: {
  clubId?: string;
  canCreate: boolean;
  children: ComponentChildren;
}) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <div class="title-row">
        {children}
        {canCreate && (
          <button type="button" class={clubId ? "small" : "primary"} onClick={() => setOpen(true)}>
            <Icon name="plus" /> {words().form.create}
          </button>
        )}
      </div>
      {open && <NewTournament clubId={clubId} onClose={() => setOpen(false)} />}
    </>
  );
}

function Shelves({ clubId, shelves }: { clubId?: string; shelves: Shelf[] }) {
  const [shelf, setShelf] = useRemembered<Shelf>("shelf", "current");
  const options = shelves.map((each) => [each, words().shelves[each]] as const);
  return (
    <>
      <Choice legend={words().title} quiet options={options} value={shelf} onChange={setShelf} />
      <List clubId={clubId} own={shelf === "own"} finished={shelf === "finished"} none={words().none[shelf]} />
      {shelf === "own" && <List own finished />}
    </>
  );
}

function List({ none, ...filter }: { clubId?: string; own: boolean; finished: boolean; none?: string }) {
  const pages = usePages(
    (pageToken) => tournaments.listTournaments({ ...filter, pageToken, pageSize: 20 }),
    JSON.stringify(filter),
    none ? "tournaments" : "own finished tournaments",
  );
  const list = pages.value?.flatMap((page) => page.tournaments);
  if (!list) return none ? <Pending of={pages} /> : null;
  if (list.length === 0) return none ? <p class="empty">{none}</p> : null;
  return (
    <>
      {!none && <h3>{words().shelves.finished}</h3>}
      <TournamentRows list={list} />
      {pages.more}
    </>
  );
}
