import "./shell.css";
import { GuestDialog } from "../account/guest";
import { startingFirstGame } from "../account/guest-entry";
import { RecoveryCode } from "../account/recovery-code";
import { Welcome } from "../account/welcome";
import { myId } from "../api/session";
import { AbsentGuest } from "../lobby/absent-guest";
import { InvitationBar, InvitationCards } from "../lobby/invitations";
import { Join } from "../lobby/join";
import { LobbyPage } from "../lobby/page";
import { SeatReminder } from "../lobby/reminder";
import { OldGameQuestion } from "../lobby/set-aside";
import { RenameNotice } from "../moderation/renamed";
import { ReportDialog } from "../moderation/report";
import { PuzzlesPage, ReviewPage, TryPage } from "../review/parts";
import { route } from "../router";
import { TablePage } from "../table/page";
import { ComparePage, TournamentPage, TournamentsPage } from "../tournaments/parts";
import { Question } from "../ui/dialog";
import { Spinner } from "../ui/load";
import { Notices } from "../ui/notices";
import { onDemand } from "../ui/on-demand";
import { Header } from "./header";

const AccountPage = onDemand(async () => (await import("../account/account-page")).AccountPage);
const ClubPage = onDemand(async () => (await import("../clubs/page")).ClubPage);
const ClubsPage = onDemand(async () => (await import("../clubs/list-page")).ClubsPage);
const DailyPage = onDemand(async () => (await import("../daily/page")).DailyPage);
const FriendsPage = onDemand(async () => (await import("../account/friends-page")).FriendsPage);
const GamePage = onDemand(async () => (await import("../records/game-page")).GamePage);
const LatestPage = onDemand(async () => (await import("../records/latest")).LatestPage);
const LeadersPage = onDemand(async () => (await import("../records/leaders")).LeadersPage);
const ModerationPage = onDemand(async () => (await import("../moderation/page/page")).ModerationPage);
const ProfilePage = onDemand(async () => (await import("../records/profile")).ProfilePage);

const openToVisitors = ["game", "review", "try"];

export function App() {
  return (
    <div class="app" data-page={myId.value ? route.value.page : "welcome"}>
      <Header />
      <main key={myId.value}>
        <RenameNotice />
        <InvitationBar />
        <SeatReminder />
        <RecoveryCode />
        <Page />
      </main>
      <div class="overlay">
        <Notices />
        <InvitationCards />
      </div>
      <GuestDialog />
      <ReportDialog />
      <Question />
      <OldGameQuestion />
      <AbsentGuest />
    </div>
  );
}

function Page() {
  const { page, id, rest, code } = route.value;
  if (!myId.value && !openToVisitors.includes(page)) return <Welcome />;
  if (myId.value && startingFirstGame.value) return <Spinner />;
  switch (page) {
    case "table":
      return <TablePage key={id} id={id} code={code} />;
    case "join":
      return <Join id={id} code={code} />;
    case "game":
      return <GamePage key={id} id={id} />;
    case "review":
      return <ReviewPage key={`${id}/${rest}`} id={id} rest={rest} />;
    case "try":
      return <TryPage key={`${id}/${rest}`} id={id} rest={rest} />;
    case "puzzles":
      return <PuzzlesPage />;
    case "player":
      return <ProfilePage key={id} userId={id || myId.value} />;
    case "clubs":
      return <ClubsPage />;
    case "club":
      return <ClubPage key={id} id={id} code={code} />;
    case "daily":
      return <DailyPage key={id} date={id} />;
    case "leaders":
      return <LeadersPage />;
    case "games":
      return <LatestPage />;
    case "tournaments":
      return <TournamentsPage />;
    case "tournament":
      return <TournamentPage key={id} id={id} />;
    case "compare":
      return <ComparePage key={id} id={id} />;
    case "moderation":
      return <ModerationPage id={id} />;
    case "friends":
      return <FriendsPage />;
    case "account":
      return <AccountPage />;
    default:
      return <LobbyPage />;
  }
}
