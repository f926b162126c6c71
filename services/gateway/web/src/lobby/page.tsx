import "./page.css";
import { useState } from "preact/hooks";
import { offerAccount } from "../account/guest";
import { lobby } from "../api/clients";
import { reasonOf } from "../api/refusal";
import { hasClubs } from "../api/server";
import { amGuest, amProgram, myName } from "../api/session";
import { Fan } from "../cards/fan";
import { isolate, t } from "../i18n";
import { LessonLink, LessonPanel, useIsNewcomer } from "../lesson/offer";
import { go, link } from "../router";
import { SettingChoice } from "../shell/preferences";
import { UpcomingTournaments } from "../tournaments/parts";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Heading } from "../ui/heading";
import { Icon } from "../ui/icon";
import { useLoad } from "../ui/load";
import { onDemand } from "../ui/on-demand";
import { sitDown } from "./actions";
import { playBots } from "./bots";
import { FriendRows } from "./friends";
import { NewTable } from "./new-table";
import { QuickMatch } from "./quick-match";
import { Rooms } from "./room";
import { RoomChat } from "./room-chat";
import { OldGame } from "./set-aside";
import { friends, roomId, tiedTo } from "./view";

const DailyPanel = onDemand(async () => (await import("../daily/panel")).DailyPanel, { quiet: true });

export function LobbyPage() {
  const online = friends.value.filter((friend) => friend.online);
  const rooms = useLoad(() => lobby.listRooms({})).value?.rooms ?? [];
  const room = rooms.find((each) => (roomId.value ? each.id === roomId.value : each.isDefault));
  const newcomer = useIsNewcomer();
  return (
    <div class="page lobby">
      <Start needsRating={!!room?.minRating} />
      <div class="column">
        <OldGame />
        {newcomer && <LessonPanel />}
        {hasClubs.value && <DailyPanel />}
        {hasClubs.value && <UpcomingTournaments />}
        <Rooms rooms={rooms} current={room} />
        {online.length > 0 && (
          <section class="panel">
            <h2>{t().friendsOnline}</h2>
            <FriendRows friends={online} />
          </section>
        )}
        {!newcomer && <LessonLink />}
      </div>
      <RoomChat />
    </div>
  );
}

function Start({ needsRating }: { needsRating: boolean }) {
  const [open, setOpen] = useState<"match" | "table" | "code">();
  const close = () => setOpen(undefined);
  const own = tiedTo.value;
  return (
    <section class="start baize" data-long-name={myName.value.length > 16}>
      <div class="cloth">
        <Heading>{t().hello(isolate(myName.value))}</Heading>
        {own ? (
          <>
            <p>{t().youHaveASeat}</p>
            <a class="button gold large" href={link("table", own.id, own.code)}>
              {t().backToTable}
            </a>
          </>
        ) : (
          <>
            <div class="actions">
              <Button class="gold large" onClick={playBots}>
                <Icon name="bot" /> {t().playBots}
              </Button>
              <SettingChoice name="bots" quiet />
            </div>
            <div class="actions ways">
              {!amProgram.value && (
                <button type="button" onClick={() => (amGuest.value ? offerAccount("quickMatch") : setOpen("match"))}>
                  <Icon name="people" /> {t().quickMatch}
                </button>
              )}
              <button
                type="button"
                onClick={() => (amGuest.value && needsRating ? offerAccount("ratedTable") : setOpen("table"))}
              >
                <Icon name="plus" /> {t().newTable}
              </button>
              <button type="button" onClick={() => setOpen("code")}>
                <Icon name="link" /> {t().haveACode}
              </button>
            </div>
          </>
        )}
      </div>
      <Fan />
      {open === "match" && <QuickMatch onClose={close} />}
      {open === "table" && <NewTable onClose={close} />}
      {open === "code" && (
        <Dialog title={t().haveACode} onClose={close}>
          <Form submit={t().sitDown} onSubmit={(field) => join(field("code"))}>
            <Field name="code" label={t().tableCode} autocomplete="off" autofocus />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

/** People paste the whole link, or a table's address, as readily as the code. */
async function join(typed: string): Promise<void> {
  const club = typed.match(/#\/club\/\S+/);
  if (club) return go(club[0]);
  const pasted = typed.match(/#\/(?:join|table)\/(\S+)/);
  if (pasted) return go(`#/join/${pasted[1]}`);
  await sitDown(lobby.joinTable({ code: typed })).catch((error) => {
    if (reasonOf(error) !== "TABLE_FULL") throw error;
    // That page offers to watch, or to ask for a seat.
    go(link("join", "", typed.trim()));
  });
}
