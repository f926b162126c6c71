import { useRef } from "preact/hooks";
import { AccountOffer } from "../account/guest";
import { canBeInvited, PresenceLabel, usePresence } from "../account/presence";
import { RelationButtons } from "../account/relation";
import { accounts, ratings } from "../api/clients";
import { hasClubs } from "../api/server";
import { myId, myName } from "../api/session";
import { Relation } from "../gen/corazones/account/v1/account_pb";
import type { Profile } from "../gen/corazones/rating/v1/rating_pb";
import { figure, language, t } from "../i18n";
import { InviteButton } from "../lobby/friends";
import { relationsVersion } from "../lobby/view";
import { ReportButton } from "../moderation/report";
import { Improvement } from "../review/improvement";
import { link } from "../router";
import { Wins } from "../tournaments/parts";
import { Avatar } from "../ui/avatar";
import { Choice } from "../ui/form";
import { Heading } from "../ui/heading";
import { Pending, useLoad } from "../ui/load";
import { Breakable } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { RatingGraph } from "./graph";
import { History } from "./history";

export function ProfilePage({ userId }: { userId: string }) {
  const loading = useLoad(() => ratings.getProfile({ userId }), userId + myName.value, 0, "profile");
  const profile = loading.value?.profile;
  if (!profile) return <Pending of={loading} />;
  const { stats, name } = profile;
  const figures = [
    [t().games, stats?.games ?? 0, stats?.forfeits ? t().forfeitsCount(stats.forfeits) : ""],
    [t().winsLabel, stats?.wins ?? 0],
    [t().moons, stats?.moons ?? 0],
    [t().pointsPerHand, stats?.hands ? tenths(stats.pointsPerHand) : "–"],
  ];
  return (
    <div class="page narrow">
      <div class="title-row profile">
        <div class="who">
          <Avatar name={name} />
          <div class="grows">
            <Heading>
              <Breakable name={name} program={profile.program} />
            </Heading>
            {profile.rank > 0 && <p class="muted">{(profile.program ? t().programs : t()).rankedAt(profile.rank)}</p>}
          </div>
        </div>
        {userId === myId.value ? (
          <a class="button small" href={link("account")}>
            {t().account}
          </a>
        ) : (
          <Approaches profile={profile} />
        )}
      </div>
      <dl class="figures">
        {figures.map(([label, value, aside]) => (
          <div key={label} class="panel">
            <dt>{label}</dt>
            <dd>
              {value} {aside && <small>{aside}</small>}
            </dd>
          </div>
        ))}
      </dl>
      {!profile.guest && <Ratings profile={profile} />}
      <Improvement profile={profile} onReviewed={loading.reload} />
      {userId === myId.value && <AccountOffer text={t().guest.rating} />}
      {hasClubs.value && !profile.guest && <Wins userId={userId} />}
      <History userId={userId} played={stats?.games ?? 0} />
    </div>
  );
}

/** With the language's decimal mark, and the minus sign of every other figure. */
const tenths = (value: number): string =>
  (Math.round(value * 10) / 10 || 0).toLocaleString(language.value).replace("-", "−");

function Approaches({ profile: { userId, name, guest, program } }: { profile: Profile }) {
  const relation = useLoad(() => accounts.getUser({ userId }), userId, relationsVersion.value, "relation").value
    ?.relation;
  const actions = useRef<HTMLDivElement>(null);
  const presence = usePresence(relation === undefined || relation === Relation.BLOCKED ? "" : userId, actions);
  return (
    <div class="actions" ref={actions}>
      <small>{relation === Relation.BLOCKED ? t().blockedByYou : <PresenceLabel presence={presence} />}</small>
      {canBeInvited(presence) && !guest && (
        <InviteButton
          userId={userId}
          name={name}
          program={program}
          text={relation === Relation.FRIEND ? t().invite : t().challenge}
        />
      )}
      {relation !== undefined && <RelationButtons full userId={userId} name={name} guest={guest} relation={relation} />}
      <ReportButton spelled userId={userId} name={name} />
    </div>
  );
}

function Ratings({ profile }: { profile: Profile }) {
  const [practice, setPractice] = useRemembered(
    "practice",
    profile.history.length === 0 && profile.practiceHistory.length > 0,
  );
  const rating = practice ? profile.practiceRating : profile.rating;
  const history = practice ? profile.practiceHistory : profile.history;
  return (
    <section class="panel">
      <div class="title-row">
        <p class="figure">
          {figure(Math.round(rating?.value ?? 0))} <small>± {Math.round(rating?.deviation ?? 0)}</small>
        </p>
        <Choice
          legend={t().rating}
          quiet
          options={[
            [false, t().rating],
            [true, t().practice],
          ]}
          value={practice}
          onChange={setPractice}
        />
      </div>
      {history.length > 0 ? (
        <RatingGraph history={history} games={rating?.games ?? 0} />
      ) : (
        <p class="empty">{practice ? t().practiceComesFrom : (profile.program ? t().programs : t()).ratingComesFrom}</p>
      )}
    </section>
  );
}
