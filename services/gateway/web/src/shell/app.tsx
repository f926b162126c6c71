import "./shell.css";
import { AccountPage } from "../account/account-page";
import { FriendsPage } from "../account/friends-page";
import { Welcome } from "../account/welcome";
import { myId } from "../api/session";
import { t } from "../i18n";
import { Invitations } from "../lobby/invitations";
import { Join } from "../lobby/join";
import { LobbyPage } from "../lobby/page";
import { seatedAt } from "../lobby/view";
import { GamePage } from "../records/game-page";
import { LeadersPage } from "../records/leaders";
import { ProfilePage } from "../records/profile";
import { link, route } from "../router";
import { feed } from "../table/current";
import { TablePage } from "../table/page";
import { Question } from "../ui/dialog";
import { Notices } from "../ui/notices";
import { Header } from "./header";

export function App() {
  return (
    <div class="app" data-page={myId.value ? route.value.page : "welcome"}>
      <Header />
      <main key={myId.value}>
        <SeatReminder />
        {myId.value ? <Page /> : <Welcome />}
      </main>
      <div class="overlay">
        <Notices />
        <Invitations />
      </div>
      <Question />
    </div>
  );
}

function Page() {
  const { page, id, code } = route.value;
  switch (page) {
    case "table":
      return <TablePage key={id} id={id} code={code} />;
    case "join":
      return <Join id={id} code={code} />;
    case "game":
      return <GamePage key={id} id={id} />;
    case "player":
      return <ProfilePage key={id} userId={id || myId.value} />;
    case "leaders":
      return <LeadersPage />;
    case "friends":
      return <FriendsPage />;
    case "account":
      return <AccountPage />;
    default:
      return <LobbyPage />;
  }
}

/** The way back, for a player who has wandered from their table. The lobby has its own. */
function SeatReminder() {
  const own = seatedAt.value;
  const { page, id } = route.value;
  if (!own || page === "" || page === "room" || (page === "table" && id === own.id)) return null;
  return (
    <a class="reminder" href={link("table", own.id)}>
      {feed.value?.prompt ? `${t().yourTurn}.` : t().youHaveASeat} <u>{t().backToTable}</u>
    </a>
  );
}
