import "./tournaments.css";
import { myId } from "../api/session";
import { cardOf, sorted } from "../cards/card";
import { Face } from "../cards/face";
import { Seat } from "../gen/corazones/game/v1/game_pb";
import type { Holder } from "../gen/corazones/tournament/v1/tournament_pb";
import { figure, t } from "../i18n";
import { link } from "../router";
import { isBot, levelOf, nameOf, seats } from "../table/seats";
import { Choice } from "../ui/form";
import { Heading } from "../ui/heading";
import { Failure, Spinner, usePages } from "../ui/load";
import { Name } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { tournaments } from "./client";
import { HandLinks, RoundLink } from "./links";
import { useTournamentOnce } from "./live";
import { PairedReplay } from "./paired-replay";
import { percent, words } from "./words";

/** One hand of a duplicate round. Its id is the tournament's, the round and the hand, with dots between. */
export function ComparePage({ id }: { id: string }) {
  const [tournamentId = "", ...numbers] = id.split(".");
  const [round = 0, handNumber = 0] = numbers.map((text) => (/^\d{1,4}$/.test(text) ? Number(text) : 0));
  const tournament = useTournamentOnce(tournamentId).value;
  const [seat, setSeat] = useRemembered("seat", Seat.UNSPECIFIED);
  const [chosenId, choose] = useRemembered("beside", "");
  const pages = usePages(
    (pageToken) => tournaments.compareHand({ tournamentId, round, handNumber, seat, pageToken, pageSize: 20 }),
    String(seat),
    "holders",
  );
  const say = words().compare;
  const first = pages.value?.[0];
  if (pages.error !== undefined) {
    return (
      <Failure error={pages.error} retry={pages.reload}>
        <a class="button" href={link("tournament", tournamentId)}>
          {words().table.toStandings}
        </a>
      </Failure>
    );
  }

  const own = first?.own;
  const listed = pages.value?.flatMap((page) => page.holders) ?? [];
  const holders = own && !listed.some(({ tableId }) => tableId === own.tableId) ? [...listed, own] : listed;
  // Somebody who did not hold these cards compares the others with whoever did best.
  const base = own ?? holders[0];
  const others = holders.filter(({ tableId }) => tableId !== base?.tableId);
  const beside = others.find(({ tableId }) => tableId === chosenId) ?? others[0];
  return (
    <div class="page tournaments">
      <div>
        <Heading>{say.heading(round, handNumber)}</Heading>
        {tournament && <RoundLink tournament={tournament} round={round} />}
      </div>
      {tournament && tournament.rules?.handCount !== 1 && (
        <HandLinks tournament={tournament} round={round} current={handNumber} />
      )}
      <div class="halves">
        <section class="panel">
          <h2>{own ? say.yourCards : say.cards}</h2>
          <ul class="dealt">
            {sorted(first?.cards.map(cardOf) ?? []).map((card) => (
              <li key={card}>
                <Face card={card} />
              </li>
            ))}
          </ul>
          <Choice
            legend={say.seat}
            options={seats.map((each, i) => [each, say.seats[i] ?? ""] as const)}
            value={first?.seat ?? seat}
            onChange={setSeat}
          />
        </section>
        <section class="panel" aria-label={say.holders}>
          <h2>{say.holders}</h2>
          {first ? <Holders holders={holders} base={base} beside={beside} onChoose={choose} /> : <Spinner />}
          {pages.more}
          {first && !beside && <p class="muted">{say.alone}</p>}
        </section>
      </div>
      {base && beside && <PairedReplay holders={[base, beside]} handNumber={handNumber} />}
    </div>
  );
}

interface HoldersProps {
  holders: Holder[];
  base?: Holder;
  beside?: Holder;
  onChoose(tableId: string): void;
}

function Holders({ holders, base, beside, onChoose }: HoldersProps) {
  const say = words().compare;
  return (
    <table class="ranking">
      <thead>
        <tr>
          <th scope="col" class="leading">
            {t().player}
          </th>
          <th scope="col">{t().points}</th>
          <th scope="col">{words().scores[2]}</th>
          <th scope="col">{say.beside}</th>
        </tr>
      </thead>
      <tbody>
        {holders.map(({ tableId, player, points, score, missed }) => (
          <tr key={tableId} data-own={player?.userId === myId.value}>
            <th scope="row" class="leading">
              <Name userId={player?.userId} name={nameOf(player)} program={player?.program} />
              {isBot(player) && <small>{levelOf(player)}</small>}
              {missed && <small>{say.missed}</small>}
            </th>
            <td>{figure(points)}</td>
            <td>
              <strong>{percent(score)}</strong>
            </td>
            <td>
              {tableId !== base?.tableId && (
                <label class="check">
                  <input
                    type="radio"
                    name="beside"
                    aria-label={`${say.beside}: ${nameOf(player)}`}
                    checked={tableId === beside?.tableId}
                    onChange={() => onChoose(tableId)}
                  />
                </label>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
