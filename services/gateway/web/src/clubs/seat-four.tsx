import { useState } from "preact/hooks";
import { metadataOf, reasonOf } from "../api/refusal";
import { newRequestId } from "../api/request-id";
import { myId } from "../api/session";
import type { Club } from "../gen/corazones/club/v1/club_pb";
import { list, t } from "../i18n";
import { goToOwn } from "../lobby/actions";
import { mention } from "../lobby/people";
import { RulesFields, rulesFrom, TurnTimeChoice } from "../lobby/rules-form";
import { people } from "../lobby/view";
import { Dialog } from "../ui/dialog";
import { Check, Form } from "../ui/form";
import { Pending, usePages } from "../ui/load";
import { notify } from "../ui/notices";
import { clubs } from "./client";
import { words } from "./words";

/** An organiser chooses four members, whose game starts at once. */
export function SeatFour({ club, onClose }: { club: Club; onClose(): void }) {
  const [requestId] = useState(newRequestId);
  const [userIds, setUserIds] = useState<string[]>([]);
  const [seconds, setSeconds] = useState(30);
  const pages = usePages((pageToken) => clubs.listMembers({ clubId: club.id, pageToken, pageSize: 100 }));
  const members = pages.value?.flatMap((page) => page.members.flatMap(({ person }) => person ?? [])) ?? [];
  const isHere = (id: string) => people.value?.people.some(({ userId }) => userId === id);
  const named = (id?: string) => mention(members.find(({ userId }) => userId === id));
  const toggle = (id: string) =>
    setUserIds(userIds.includes(id) ? userIds.filter((other) => other !== id) : [...userIds, id]);

  async function seat(field: (name: string) => string) {
    if (userIds.length !== 4) throw () => words().chooseFour;
    const terms = { rules: rulesFrom(field), turnTime: { seconds: BigInt(seconds) }, unrated: !field("rated") };
    const { table } = await clubs.seatMembers({ clubId: club.id, userIds, requestId, ...terms }).catch((error) => {
      throw reasonOf(error) === "MEMBER_BUSY" ? () => words().isBusy(named(metadataOf(error, "user_id"))) : error;
    });
    onClose();
    if (userIds.includes(myId.value)) goToOwn(table);
    else notify(words().seated(list(userIds.map(named))));
  }

  return (
    <Dialog title={words().seatFour} onClose={onClose}>
      <Form submit={words().seatThem} onSubmit={seat}>
        <fieldset class="four">
          <legend>{words().chosen(userIds.length)}</legend>
          <small>{words().seatingMeans}</small>
          <Pending of={pages} />
          {members.map((member) => (
            <Check
              key={member.userId}
              label={isHere(member.userId) ? `${mention(member)} · ${words().isHere}` : mention(member)}
              checked={userIds.includes(member.userId)}
              onChange={() => toggle(member.userId)}
            />
          ))}
          {pages.more}
        </fieldset>
        <div>
          <Check name="rated" label={t().rated} defaultChecked />
          <small>{t().ratedNeeds}</small>
        </div>
        <TurnTimeChoice seconds={seconds} onChange={setSeconds} />
        <RulesFields rules={club.rules} />
      </Form>
    </Dialog>
  );
}
