import { type Club, type Member, Role } from "../gen/corazones/club/v1/club_pb";
import { mention } from "../lobby/people";
import { ask, Dialog } from "../ui/dialog";
import { notify, report } from "../ui/notices";
import { clubs } from "./client";
import { words } from "./words";

interface Props {
  club: Club;
  member: Member;
  onChange(): void;
  onClose(): void;
}

type Act = keyof ReturnType<typeof words>["acts"];

/** What an organiser, or the owner, can do about one member. */
export function Manage({ club, member: { person, role }, onChange, onClose }: Props) {
  const target = { clubId: club.id, userId: person?.userId };
  const calls: Record<Act, () => Promise<unknown>> = {
    appoint: () => clubs.setRole({ ...target, role: Role.ORGANISER }),
    dismiss: () => clubs.setRole({ ...target, role: Role.MEMBER }),
    handOver: () => clubs.setRole({ ...target, role: Role.OWNER }),
    remove: () => clubs.removeMember(target),
  };
  const ownersActs: Act[] = [role === Role.MEMBER ? "appoint" : "dismiss", "handOver"];
  const acts: Act[] = club.ownRole === Role.OWNER && !person?.program ? [...ownersActs, "remove"] : ["remove"];

  async function run(act: Act) {
    const { button, means, done } = words().acts[act];
    onClose();
    const weighty = act === "handOver" || act === "remove";
    if (weighty && !(await ask(mention(person), means, button))) return;
    await calls[act]();
    notify(done(mention(person)));
  }

  return (
    <Dialog title={mention(person)} onClose={onClose}>
      {acts.map((act) => (
        <div key={act} class="field">
          <button
            type="button"
            class={act === "remove" ? "danger" : undefined}
            onClick={() => run(act).catch(report).then(onChange)}
          >
            {words().acts[act].button}
          </button>
          <small>{words().acts[act].means}</small>
        </div>
      ))}
    </Dialog>
  );
}
