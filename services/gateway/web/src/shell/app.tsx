import "./shell.css";
import { AccountPage } from "../account/account-page";
import { FriendsPage } from "../account/friends-page";
import { Welcome } from "../account/welcome";
import { myId } from "../api/session";
import { AbsentGuest } from "../lobby/absent-guest";
import { InvitationBar, InvitationCards } from "../lobby/invitations";
import { Join } from "../lobby/join";
import { LobbyPage } from "../lobby/page";
import { SeatReminder } from "../lobby/reminder";
import { OldGameQuestion } from "../lobby/set-aside";
import { GamePage } from "../records/game-page";
import { LeadersPage } from "../records/leaders";
import { ProfilePage } from "../records/profile";
import { route } from "../router";
import { TablePage } from "../table/page";
import { Question } from "../ui/dialog";
import { Notices } from "../ui/notices";
import { Header } from "./header";

export function App() {
  return (
    <div class="app" data-page={myId.value ? route.value.page : "welcome"}>
      <Header />
      <main key={myId.value}>
        <InvitationBar />
        <SeatReminder />
        {myId.value ? <Page /> : <Welcome />}
      </main>
      <div class="overlay">
        <Notices />
        <InvitationCards />
      </div>
      <Question />
      <OldGameQuestion />
      <AbsentGuest />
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
