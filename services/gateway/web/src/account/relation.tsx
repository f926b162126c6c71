import { accounts } from "../api/clients";
import { amGuest } from "../api/session";
import { Relation } from "../gen/corazones/account/v1/account_pb";
import { isolate, t } from "../i18n";
import { reopenLobby } from "../lobby/view";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";

type Change = "addFriend" | "removeFriend" | "blockUser" | "unblockUser";

interface Props {
  userId: string;
  name: string;
  relation: Relation;
  /** They are a guest, who can have no friends. */
  guest: boolean;
  /** Also offer to block. */
  full?: boolean;
}

/** The buttons that change what somebody is to the player. */
export function RelationButtons({ userId, name, relation, guest, full }: Props) {
  async function change(how: Change) {
    if (how === "blockUser" && !(await ask(t().block, t().blockingMeans(isolate(name)), t().block))) return;
    await accounts[how]({ userId });
    reopenLobby();
  }
  const offers: Record<Relation, [Change, string][]> = {
    [Relation.UNSPECIFIED]: guest || amGuest.value ? [] : [["addFriend", t().addFriend]],
    [Relation.FRIEND]: [["removeFriend", t().removeFriend]],
    [Relation.INCOMING_REQUEST]: [
      ["addFriend", t().accept],
      ["removeFriend", t().decline],
    ],
    [Relation.OUTGOING_REQUEST]: [["removeFriend", t().withdraw]],
    [Relation.BLOCKED]: [["unblockUser", t().unblock]],
  };
  const shown = [...(offers[relation] ?? [])];
  if (full && relation !== Relation.BLOCKED) shown.push(["blockUser", t().block]);
  return (
    <>
      {shown.map(([how, text]) => (
        <Button
          key={how}
          class={how === "addFriend" ? "small primary" : "small"}
          label={`${text}: ${name}`}
          onClick={() => change(how)}
        >
          {text}
        </Button>
      ))}
    </>
  );
}
