import { useState } from "preact/hooks";
import { linkToShare } from "../api/server";
import type { Club } from "../gen/corazones/club/v1/club_pb";
import { t } from "../i18n";
import { ClubTournaments } from "../tournaments/parts";
import { CopyField } from "../ui/copy-field";
import { Dialog } from "../ui/dialog";
import { Choice } from "../ui/form";
import { Icon } from "../ui/icon";
import { onDemand } from "../ui/on-demand";
import { useRemembered } from "../ui/remember";
import { About, organises } from "./about";
import { Members } from "./members";
import { Room } from "./room";
import { Seasons } from "./seasons";
import { Settings } from "./settings";
import { words } from "./words";

const QrCode = onDemand(async () => (await import("../ui/qr-code")).QrCode);

const tabs = ["room", "seasons", "tournaments", "members", "settings"] as const;

/** A club as its members see it. `onChange` takes the club as a change has left it, or else reads it again. */
export function Inside({ club, onChange }: { club: Club; onChange(saved?: Club): void }) {
  const [chosen, choose] = useRemembered<(typeof tabs)[number]>("tab", "room");
  const [inviting, setInviting] = useState(false);
  const offered = tabs.filter((each) => each !== "settings" || organises(club));
  const tab = offered.includes(chosen) ? chosen : "room";
  const invitation = linkToShare("club", club.id, club.code);
  return (
    <div class="page clubs">
      <About club={club}>
        <button type="button" class="gold" onClick={() => setInviting(true)}>
          <Icon name="link" /> {words().invite}
        </button>
      </About>
      <Choice
        legend={words().sections}
        quiet
        options={offered.map((each) => [each, words().tabs[each]] as const)}
        value={tab}
        onChange={choose}
      />
      {tab === "room" && <Room club={club} />}
      {tab === "seasons" && <Seasons club={club} />}
      {tab === "tournaments" && <ClubTournaments clubId={club.id} canCreate={organises(club)} />}
      {tab === "members" && <Members club={club} onChange={() => onChange()} />}
      {tab === "settings" && <Settings club={club} onSaved={onChange} />}
      {inviting && (
        <Dialog title={words().invite} onClose={() => setInviting(false)}>
          <p>{words().invitationMeans}</p>
          <CopyField label={t().invitationLink} value={invitation} />
          <small>
            {t().orTheCode} <code>{club.code}</code>
          </small>
          <QrCode link={invitation} caption={words().scanToJoin} />
        </Dialog>
      )}
    </div>
  );
}
