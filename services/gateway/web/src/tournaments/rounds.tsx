import { useState } from "preact/hooks";
import { myId } from "../api/session";
import { Format, GameState, type RoundTable, TournamentState } from "../gen/corazones/tournament/v1/tournament_pb";
import { figure, t } from "../i18n";
import { seatedAt } from "../lobby/view";
import { link } from "../router";
import { isBot, nameOf } from "../table/seats";
import { Dialog } from "../ui/dialog";
import { Choice } from "../ui/form";
import { Icon } from "../ui/icon";
import { Pending, useLoad, usePages } from "../ui/load";
import { Breakable } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { tournaments } from "./client";
import { HandLinks } from "./links";
import { isRoundOver, type Live, useRenewal } from "./live";
import { RoundProof } from "./proof";
import { words } from "./words";

/** The tables of one round: the latest, until the viewer chooses another. */
export function Rounds({ live }: { live: Live }) {
  const [chosen, choose] = useRemembered("round", 0);
  const latest = live.tournament.round;
  const options = Array.from({ length: latest }, (_, i) => [i + 1, String(i + 1)] as const);
  const round = chosen || latest;
  return (
    <section class="panel" aria-label={words().tables}>
      <h2>{words().round(round)}</h2>
      {latest > 1 && (
        <Choice
          legend={words().whichRound}
          quiet
          options={options}
          value={round}
          onChange={(number) => choose(number === latest ? 0 : number)}
        />
      )}
      <Tables key={round} live={live} round={round} />
    </section>
  );
}

function Tables({ live: { tournament, version }, round }: { live: Live; round: number }) {
  const tournamentId = tournament.id;
  const pages = usePages((pageToken) => tournaments.listRoundTables({ tournamentId, round, pageToken, pageSize: 20 }));
  const over = isRoundOver(tournament, round);
  useRenewal(pages, over ? -1 : version);
  const duplicate = tournament.format === Format.DUPLICATE;
  const cancelled = tournament.state === TournamentState.CANCELLED;
  const own = pages.value?.[0]?.own;
  const others = pages.value?.flatMap((page) => page.tables).filter(({ tableId }) => tableId !== own?.tableId) ?? [];
  const tables = own ? [own, ...others] : others;
  return (
    <>
      {duplicate && !over && <p class="note plain">{words().sealed}</p>}
      <Pending of={pages} />
      <ul class="rows round-tables">
        {tables.map((table) => (
          <TableRow key={table.number} table={table} sealed={duplicate && !over} cancelled={cancelled} />
        ))}
      </ul>
      {pages.more}
      {duplicate && over && tables.some(({ state }) => state === GameState.FINISHED) && (
        <>
          <h3>{words().compare.title}</h3>
          <HandLinks tournament={tournament} round={round} />
          <CheckRound tournamentId={tournamentId} round={round} />
        </>
      )}
    </>
  );
}

function TableRow({ table, sealed, cancelled }: { table: RoundTable; sealed: boolean; cancelled: boolean }) {
  const { tableId, code, state, number, players, standings } = table;
  const playing = state === GameState.PLAYING && !cancelled;
  const seat = seatedAt.value?.id === tableId ? seatedAt.value : undefined;
  const [href, action] = playing
    ? [link("table", tableId, seat?.code ?? code), seat ? t().backToTable : t().watch]
    : [link("game", tableId), t().replay];
  return (
    <li>
      <div class="title-row">
        <h3>{words().tableNumber(number)}</h3>
        {playing && <small class="grows">{words().stillPlaying}</small>}
        {!playing && state !== GameState.FINISHED ? (
          <small>{cancelled ? t().unfinished : words().void}</small>
        ) : (
          (!sealed || seat) && (
            <a class="button small" href={href}>
              {action}
            </a>
          )
        )}
      </div>
      <ul>
        {players.map((player, i) => (
          <li key={player.seat} data-own={player.userId === myId.value}>
            {isBot(player) && <Icon name="bot" />}
            <Breakable class="grows" name={nameOf(player)} program={player.program} />
            {standings[i] && <strong>{figure(standings[i].total)}</strong>}
          </li>
        ))}
      </ul>
    </li>
  );
}

function CheckRound(request: { tournamentId: string; round: number }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="shield" /> {words().proof.check}
      </button>
      {open && (
        <Dialog title={words().proof.check} onClose={() => setOpen(false)}>
          <Report {...request} />
        </Dialog>
      )}
    </>
  );
}

function Report({ tournamentId, round }: { tournamentId: string; round: number }) {
  const loading = useLoad((signal) => tournaments.getRound({ tournamentId, round }, { signal }));
  const found = loading.value?.round;
  if (!found) return <Pending of={loading} />;
  return found.secret.length > 0 ? <RoundProof round={found} /> : <p>{words().sealed}</p>;
}
