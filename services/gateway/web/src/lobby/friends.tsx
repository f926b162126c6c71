import "./friends.css";
import { type Friend, TableState } from "../gen/corazones/lobby/v1/lobby_pb";
import { t } from "../i18n";
import { link } from "../router";
import { Avatar } from "../ui/avatar";
import { Button } from "../ui/button";
import { Icon, type IconName } from "../ui/icon";
import { Name } from "../ui/name";
import { invite } from "./actions";
import { mayInvite } from "./admission";
import { hasNoClock, tiedTo } from "./view";

export function FriendRows({ friends }: { friends: Friend[] }) {
  return (
    <ul class="rows friends">
      {friends.map(({ userId, name, program, online, table }) => (
        <li key={userId}>
          <Avatar name={name} />
          <div class="grows">
            <Name userId={userId} name={name} program={program} />
            <small class={online ? "presence online" : "presence"}>
              {table ? t().atATable : online ? t().online : t().offline}
            </small>
          </div>
          {table && (
            <a class="button small" href={link("table", table.id)}>
              {table.state === TableState.WAITING ? t().goToTable : t().watch}
            </a>
          )}
          {(!table || hasNoClock(table)) && (
            <InviteButton userId={userId} name={name} program={program} text={t().invite} />
          )}
        </li>
      ))}
    </ul>
  );
}

interface InviteProps {
  userId: string;
  name: string;
  program: boolean;
  text: string;
  icon?: IconName;
}

export function InviteButton({ userId, name, program, text, icon }: InviteProps) {
  if (tiedTo.value?.state === TableState.PLAYING || !mayInvite({ program }, tiedTo.value)) return null;
  return (
    <Button class="small" label={`${text}: ${name}`} onClick={() => invite(userId, name, program)}>
      {icon && <Icon name={icon} />}
      <span>{text}</span>
    </Button>
  );
}
