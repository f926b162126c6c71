// Says in plain sentences where a tournament stands, and what that means to the viewer.
import {
  EntryState,
  Format,
  type ListStandingsResponse,
  type Standing,
  type Tournament,
  TournamentState,
} from "../gen/corazones/tournament/v1/tournament_pb";
import { dateOf, list } from "../i18n";
import { mention } from "../lobby/people";
import { fewestEntrants } from "./limits";
import { isOver } from "./live";
import { words } from "./words";

const winnersNamed = 6;

const sentences = (...all: (string | false | undefined)[]) => all.filter(Boolean).join(" ");

/** `top` is the first page of the standings, once that has come. */
export function progressOf(tournament: Tournament, top?: ListStandingsResponse): string {
  const { state, startTime, round, playingCount } = tournament;
  const say = words();
  if (state === TournamentState.CANCELLED) return sentences(say.wasCancelled, say.causes[tournament.cancelCause - 1]);
  if (state === TournamentState.FINISHED) return outcomeOf(top);
  if (state === TournamentState.RUNNING) {
    if (tournament.nextRoundTime) return say.roundOver(round);
    return playingCount > 0 ? say.inPlay(round, playingCount) : `${say.roundOf(round, tournament.rounds)}.`;
  }
  const fewest = fewestEntrants(tournament.format);
  const onWord = tournament.callerOrganises ? say.waitsForYou : say.waitsForWord;
  return sentences(
    startTime ? say.startsAt(dateOf(startTime)) : onWord,
    tournament.entrantCount < fewest && say.needs(fewest),
  );
}

const hasWon = (standing?: Standing) => standing?.won === true;

function outcomeOf(top?: ListStandingsResponse): string {
  const winners = top?.standings.filter(hasWon) ?? [];
  if (hasWon(top?.own)) return winners.length > 1 ? words().youShareWin : words().youWon;
  if (winners.length === 0 || winners.length > winnersNamed) return words().isOver;
  return words().won(list(winners.map(mention)), winners.length);
}

/** `playing` says that the viewer has a seat in a game of this tournament that is going on. */
export function ownPartIn(tournament: Tournament, own: Standing | undefined, playing: boolean): string {
  const { state, ownState } = tournament;
  const say = words().own;
  if (ownState === EntryState.REMOVED) return say.removed;
  if (isOver(tournament)) {
    const placed = state === TournamentState.FINISHED && own && !hasWon(own);
    return placed ? say.placed(own.place, tournament.entrantCount) : "";
  }
  if (ownState === EntryState.KNOCKED_OUT) return own ? say.knockedOut(own.score) : "";
  if (ownState === EntryState.WITHDRAWN) {
    return state === TournamentState.OPEN ? say.withdrawnEarly : sentences(playing && say.playing, say.withdrawn);
  }
  if (ownState !== EntryState.ACTIVE) return "";
  if (state === TournamentState.OPEN) return say.waiting;
  if (playing) return say.playing;
  return sentences(betweenGames(tournament), own && missedBy(own, tournament));
}

function betweenGames({ round, rounds, ownTableId, nextRoundTime, playingCount }: Tournament): string {
  const say = words().own;
  if (nextRoundTime) return say.waiting;
  if (ownTableId) return round < rounds ? say.done : say.doneLast;
  // Seats are given in the first moments of a round, so the sentence leaves room for one to come.
  return playingCount > 0 ? sentences(say.unseated, round < rounds && say.seatedNext) : "";
}

/** The standings of a round in play may or may not count the viewer's game yet, so it speaks only in a break. */
function missedBy({ roundsMissed: missed }: Standing, { nextRoundTime, format }: Tournament): string {
  return nextRoundTime && format !== Format.KNOCKOUT && missed > 0 ? words().own.missed(missed) : "";
}
