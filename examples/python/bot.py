"""A bot that finds a game, passes its highest cards and plays its lowest."""

import secrets
import sys
import time

import grpc

from corazones.account.v1 import account_pb2, account_pb2_grpc
from corazones.game.v1 import game_pb2
from corazones.lobby.v1 import lobby_pb2, lobby_pb2_grpc
from corazones.table.v1 import table_pb2, table_pb2_grpc

# The server says UNAVAILABLE. gRPC gives the other codes to a stream that a proxy has cut.
INTERRUPTIONS = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.INTERNAL, grpc.StatusCode.CANCELLED)


class Bot:
    def __init__(self, channel: grpc.Channel, name: str, password: str) -> None:
        self.accounts = account_pb2_grpc.AccountServiceStub(channel)
        self.lobby = lobby_pb2_grpc.LobbyServiceStub(channel)
        self.tables = table_pb2_grpc.TableServiceStub(channel)
        try:
            register = account_pb2.RegisterRequest(username=name, password=password)
            self.session = self.accounts.Register(register).session
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.ALREADY_EXISTS:
                raise
            login = account_pb2.LoginRequest(username=name, password=password)
            self.session = self.accounts.Login(login).session

    @property
    def token(self) -> tuple[tuple[str, str]]:
        return (("authorization", f"Bearer {self.session.access_token}"),)

    def sit(self) -> lobby_pb2.Table:
        """Goes back to the bot's table if it has one, and otherwise finds one."""
        found: lobby_pb2.GetTableResponse | lobby_pb2.QuickMatchResponse
        while True:
            try:
                found = self.lobby.GetTable(lobby_pb2.GetTableRequest(), metadata=self.token)
                return found.table
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.NOT_FOUND:
                    raise
            try:
                search = lobby_pb2.QuickMatchRequest(fill_with_bots=True)
                *_, found = self.lobby.QuickMatch(search, metadata=self.token)
                return found.table
            except grpc.RpcError as error:
                if error.code() not in INTERRUPTIONS:
                    raise
                time.sleep(1)  # a search that is opened again keeps its wait

    def play(self, table_id: str) -> table_pb2.GameEnded:
        """Answers prompts to the game's end. A resumed stream repeats the open prompt."""
        watch = table_pb2.WatchTableRequest(table_id=table_id)
        message: table_pb2.WatchTableResponse
        while True:
            try:
                for message in self.tables.WatchTable(watch, metadata=self.token):
                    watch.cursor = message.cursor
                    if message.snapshot.HasField("result"):
                        return message.snapshot.result
                    for event in message.update.events:
                        if event.HasField("game_ended"):
                            return event.game_ended
                    self.answer(table_id, message.prompt)
            except grpc.RpcError as error:
                if error.code() == grpc.StatusCode.UNAUTHENTICATED:
                    refresh = account_pb2.RefreshRequest(refresh_token=self.session.refresh_token)
                    self.session = self.accounts.Refresh(refresh).session
                elif error.code() in INTERRUPTIONS:
                    time.sleep(1)
                elif error.code() != grpc.StatusCode.FAILED_PRECONDITION:  # the clock moved first
                    raise

    def answer(self, table_id: str, prompt: table_pb2.Prompt) -> None:
        cards = sorted(prompt.choices, key=lambda card: card.rank)
        if prompt.action == table_pb2.ACTION_READY:
            ready = table_pb2.ReadyRequest(table_id=table_id, cut=secrets.token_bytes(32))
            self.tables.Ready(ready, metadata=self.token)
        elif prompt.action == table_pb2.ACTION_PASS:
            give = table_pb2.PassCardsRequest(table_id=table_id, turn=prompt.turn, cards=cards[-3:])
            self.tables.PassCards(give, metadata=self.token)
        elif prompt.action == table_pb2.ACTION_PLAY:
            play = table_pb2.PlayCardRequest(table_id=table_id, turn=prompt.turn, card=cards[0])
            self.tables.PlayCard(play, metadata=self.token)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit("usage: bot.py ADDRESS NAME PASSWORD")
    try:
        # For a server on another machine, use grpc.secure_channel.
        bot = Bot(grpc.insecure_channel(sys.argv[1]), sys.argv[2], sys.argv[3])
        for standing in bot.play(bot.sit().id).standings:
            print(f"{standing.place}. {game_pb2.Seat.Name(standing.seat)}: {standing.total}")
    except grpc.RpcError as error:
        sys.exit(error.details())


if __name__ == "__main__":
    main()
