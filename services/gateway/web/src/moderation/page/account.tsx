// A user as moderators see one.
import type { Account, User } from "../../gen/corazones/account/v1/account_pb";
import { dateOf, isolate, t } from "../../i18n";
import { link } from "../../router";
import { Breakable } from "../../ui/name";
import { words } from "./words";

/** A name that leads to its user's page here, and not to their profile. */
export function UserLink({ user }: { user?: User }) {
  if (!user?.username) return <span class="name">{t().deletedPlayer}</span>;
  return (
    <a class="name" href={link("moderation", user.id)}>
      <Breakable name={user.username} program={user.program} />
    </a>
  );
}

export function AccountState({ account }: { account: Account }) {
  const { user, moderator, muteEndTime, banned, banEndTime, formerUsername } = account;
  const { state } = words();
  return (
    <ul class="tags">
      {banned && <li class="bright">{banEndTime ? state.bannedUntil(dateOf(banEndTime)) : state.banned}</li>}
      {muteEndTime && <li class="bright">{state.muted(dateOf(muteEndTime))}</li>}
      {moderator && <li>{state.moderator}</li>}
      {user?.guest && <li>{state.guest}</li>}
      {formerUsername && <li>{state.formerly(isolate(formerUsername))}</li>}
    </ul>
  );
}
