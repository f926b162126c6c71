import { signal } from "@preact/signals";
import { offerAccount } from "../account/guest";
import { accounts } from "../api/clients";
import { hasClubs, serverName } from "../api/server";
import { amGuest, myId } from "../api/session";
import { Rosette } from "../cards/face";
import { Relation } from "../gen/corazones/account/v1/account_pb";
import { t } from "../i18n";
import { relationsVersion } from "../lobby/view";
import { openReports } from "../moderation/open-reports";
import { amModerator } from "../moderation/standing";
import { link, route } from "../router";
import { TableDialog } from "../table/dialog";
import { Icon, type IconName } from "../ui/icon";
import { useLoad } from "../ui/load";
import { Help } from "./help";
import { Preferences } from "./preferences";

const open = signal<"help" | "settings" | undefined>(undefined);

function show(dialog?: typeof open.value): void {
  open.value = dialog;
}

export function Header() {
  return (
    <>
      <header>
        <a class="brand" href={link()}>
          <svg viewBox="-24 -24 48 48" aria-hidden="true">
            <Rosette />
          </svg>
          <bdi>{serverName.value}</bdi>
        </a>
        {myId.value && <Navigation />}
        {amGuest.value && (
          <button type="button" class="small primary keep-games" onClick={() => offerAccount("keepGames")}>
            <span class="brief">{t().guest.register}</span>
            <span class="full">{t().guest.keepGames}</span>
          </button>
        )}
        <HelpAndSettings class="plain" />
      </header>
      {open.value && (
        <TableDialog title={open.value === "help" ? t().howToPlay : t().preferences} onClose={() => show()}>
          {open.value === "help" ? <Help /> : <Preferences />}
        </TableDialog>
      )}
    </>
  );
}

/** Two buttons, which the table shows itself when it hides the header. */
export function HelpAndSettings({ class: className }: { class: string }) {
  return (
    <>
      <button type="button" class={className} onClick={() => show("help")}>
        <Icon name="help" label={t().howToPlay} />
      </button>
      <button type="button" class={className} onClick={() => show("settings")}>
        <Icon name="sliders" label={t().preferences} />
      </button>
    </>
  );
}

type Place = [icon: IconName, text: string, href: string, current: boolean];

function Navigation() {
  const { page, id } = route.value;
  const requests = useLoad(
    () => accounts.listContacts({ relation: Relation.INCOMING_REQUEST, pageSize: 9 }),
    myId.value,
    relationsVersion.value,
  ).value?.contacts.length;
  const ofClubs: Place[] = [
    ["house", t().clubs, link("clubs"), page === "clubs" || page === "club"],
    ["calendar", t().tournaments, link("tournaments"), page === "tournaments" || page === "tournament"],
  ];
  const places: Place[] = [
    ["heart", t().play, link(), page === "" || page === "room" || page === "daily"],
    ...(hasClubs.value ? ofClubs : []),
    ["trophy", t().leaderboard, link("leaders"), page === "leaders" || page === "games"],
    ["people", t().friends, link("friends"), page === "friends"],
    ["person", t().profile, link("player", myId.value), page === "account" || page === "puzzles" || id === myId.value],
  ];
  if (amModerator.value) places.push(["flag", t().moderation, link("moderation"), page === "moderation"]);
  return (
    <nav aria-label={t().menu}>
      {places.map(([icon, text, href, current]) => (
        <a key={href} href={href} aria-current={current && "page"}>
          <Icon name={icon} />
          {text}
          {icon === "people" && !!requests && <span class="count">{requests}</span>}
          {icon === "flag" && openReports.value && <span class="count">{openReports.value}</span>}
        </a>
      ))}
    </nav>
  );
}
