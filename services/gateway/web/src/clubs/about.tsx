import type { ComponentChildren } from "preact";
import { type Club, Role } from "../gen/corazones/club/v1/club_pb";
import { Heading } from "../ui/heading";
import { words } from "./words";

export const organises = (club: Club): boolean => club.ownRole >= Role.ORGANISER;

/** What anybody who may see a club sees of it. Its children are what they can do about it. */
export function About({ club, children }: { club: Club; children: ComponentChildren }) {
  return (
    <section class="about-club baize">
      <div class="cloth title-row">
        <div class="column grows">
          <Heading>
            <bdi>{club.name}</bdi>
          </Heading>
          {club.description && (
            <p>
              <bdi>{club.description}</bdi>
            </p>
          )}
          <ClubTags club={club} />
        </div>
        {children}
      </div>
    </section>
  );
}

export function ClubTags({ club }: { club: Club }) {
  return (
    <ul class="tags">
      {club.ownRole > 0 && <li class="bright">{words().roles[club.ownRole]}</li>}
      <li>{words().memberCount(club.memberCount)}</li>
      <li>{club.listed ? words().listed : words().unlisted}</li>
    </ul>
  );
}
