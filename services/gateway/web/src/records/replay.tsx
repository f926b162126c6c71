import "./replay.css";
import { useEffect, useMemo } from "preact/hooks";
import { myId } from "../api/session";
import { cardName, Face, SuitMark } from "../cards/face";
import { EndReason, type HandRecord, type Player, Seat, Suit } from "../gen/corazones/game/v1/game_pb";
import type { Game } from "../gen/corazones/rating/v1/rating_pb";
import { figure, t } from "../i18n";
import { handInWords } from "../lobby/terms";
import { nameAt, nameOf, sideOf } from "../table/seats";
import { Trick } from "../table/trick";
import { Icon, type IconName } from "../ui/icon";
import { Breakable } from "../ui/name";
import { useRemembered } from "../ui/remember";
import { type Moment, type Step, stepOf, stepsOf } from "./moments";
import { playersInHand, viewpointOf } from "./notes";

/** Steps through a game with all four hands open. */
export function Replay({ game }: { game: Game }) {
  const steps = useMemo(() => stepsOf(game), [game]);
  const [at, setAt] = useStep(steps.length - 1);
  return <ReplayAt game={game} steps={steps} at={at} viewer={viewpointOf(game, myId.value)} onMove={setAt} />;
}

interface ReplayProps {
  game: Game;
  steps: Step[];
  at: number;
  viewer: Seat;
  onMove(at: number): void;
}

export function ReplayAt({ game, steps, at, viewer, onMove }: ReplayProps) {
  const last = steps.length - 1;
  const step = steps[at];
  if (!step) return null;
  const { record, moment } = step;
  const players = playersInHand(game, record.handNumber);
  const shooter = steps[at + 1]?.record === record ? Seat.UNSPECIFIED : record.moonShooter;
  const startOf = (handNumber: number) => stepOf(steps, { handNumber, playNumber: 0 });
  const start = startOf(record.handNumber);

  return (
    <section class="replay" aria-label={t().replay}>
      <Board players={players} record={record} moment={moment} viewer={viewer} />
      <p role="status">
        <strong>{handInWords(record.handNumber, game.rules)}</strong> ·{" "}
        {shooter ? <strong>{t().shotTheMoon(nameAt(players, shooter))}</strong> : caption(players, record, moment)}
        {at === last && game.reason !== EndReason.FINISHED && ` · ${t().stoppedHere}`}
      </p>
      <Transport
        at={at}
        last={last}
        onMove={onMove}
        back={[t().previousHand, at > start ? start : startOf(record.handNumber - 1)]}
        forward={[t().nextHand, startOf(record.handNumber + 1)]}
      />
    </section>
  );
}

/** The step that is shown, which ← and → move. */
export function useStep(last: number, first = 0): [number, (at: number) => void] {
  const [at, setAt] = useRemembered("step", first);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken = event.altKey || event.metaKey || document.activeElement?.closest("input, dialog");
      if (by && !taken) setAt((old) => Math.max(0, Math.min(last, old + by)));
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [last]);
  return [at, setAt];
}

interface BoardProps {
  players: Player[];
  record: HandRecord;
  moment: Moment;
  /** The seat that is drawn at the bottom. */
  viewer: Seat;
}

export function Board({ players, record, moment, viewer }: BoardProps) {
  return (
    <div class="board baize cloth">
      {players.map((player, i) => (
        <div key={player.seat} class={`open-hand ${sideOf(player.seat, viewer)}`}>
          <p>
            <Breakable class="name" name={nameOf(player)} program={player.program} />
            {player.seat === record.moonShooter && <Icon name="moon" label={t().moon} />}
            <span title={t().thisHand}>
              <SuitMark suit={Suit.HEARTS} /> {figure(moment.points[i] ?? 0)}
            </span>
          </p>
          <ul>
            {moment.hands[i]?.map((card) => (
              <li key={card} data-marked={moment.marked.includes(card)}>
                <Face card={card} />
              </li>
            ))}
          </ul>
          {moment.trick
            .filter(({ seat }) => seat === player.seat)
            .map(({ card }) => (
              <div key={card} class="played" data-takes={moment.taker === player.seat}>
                <Face card={card} />
              </div>
            ))}
        </div>
      ))}
      <div class="centre">
        <Trick plays={moment.trick} taker={moment.taker} players={players} viewer={viewer} />
      </div>
    </div>
  );
}

interface TransportProps {
  at: number;
  last: number;
  /** The long steps: what each is called, and where it leads, or -1. */
  back: [string, number];
  forward: [string, number];
  onMove(at: number): void;
}

export function Transport({ at, last, back, forward, onMove }: TransportProps) {
  const moves: [IconName, string, number][] = [
    ["first", ...back],
    ["previous", t().stepBack, at - 1],
    ["next", t().stepForward, at < last ? at + 1 : -1],
    ["last", ...forward],
  ];
  return (
    <div class="transport">
      {moves.map(([icon, label, to]) => (
        <button key={icon} type="button" class="square" aria-disabled={to < 0} onClick={() => to >= 0 && onMove(to)}>
          <Icon name={icon} label={label} />
        </button>
      ))}
      <input
        type="range"
        aria-label={t().replay}
        max={last}
        value={at}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function caption(players: Player[], record: HandRecord, { stage, trick, trickNumber }: Moment): string {
  const play = trick.at(-1);
  if (play) return `${t().trickNumber(trickNumber)} · ${nameAt(players, play.seat)}: ${cardName(play.card)}`;
  return stage === "passed" ? t().afterPass : (t().pass[record.passDirection - 1] ?? "");
}
