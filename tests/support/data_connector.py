"""A stand-in for Bridgemate's Data Connector and the units behind it, written from the maker's guide.

It applies the maker's validators. The guide does not say whether what it is sent comes back in the queues, so `echo`
chooses. It shares no code with Topboard's link.
"""

import json
import re
import threading
from collections import Counter, defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bridgemate_dataconnector import dto, validation

OK, ERROR = 1, 4
NO_DATA, NO_UPDATES, MOVEMENT, VALIDATION, UNKNOWN, NOT_IMPLEMENTED = 2, 3, 4, 5, 6, 8
INITIALIZE, UPDATE_MOVEMENT, PUT_RESULTS, POLL_RESULTS, ACCEPT_RESULTS, CONTINUE = 5, 6, 10, 19, 27, 31
# The commands to poll for the new, to poll for all and to accept, and the type of the answer.
QUEUES = {
    "results": (19, 23, 27, 12),
    "players": (20, 24, 28, 10),
    "seats": (21, 25, 29, 11),
    "calls": (36, 37, 38, 21),
}
PUTS = {
    10: ("result", dto.ResultDTO, validation.validate_result_dto),
    11: ("player", dto.PlayerDataDTO, validation.validate_player_data_dto),
    12: ("seat", dto.ParticipationDTO, validation.validate_participation_dto),
    13: ("deal", dto.HandrecordDTO, validation.validate_handrecord_dto),
    14: ("settings2", dto.Bridgemate2SettingsDTO, validation.validate_bridgemate2_settings_dto),
    15: ("settings3", dto.Bridgemate3SettingsDTO, validation.validate_bridgemate3_settings_dto),
    39: ("call", dto.TdCallDTO, validation.validate_td_call_dto),
}


class RefusedError(Exception):
    pass


def _valid(value, validator):
    if not validator(value):
        raise RefusedError(VALIDATION, "; ".join(value.validation_messages))
    return value


def _place(result):
    return result.section_letters, result.table_number, result.round_number, result.board_number


def _seating(round):
    return round and (round.pair_ns, round.pair_ew, round.low_board_number, round.high_board_number)


class DataConnector:
    def __init__(self, echo=False):
        self.echo = echo
        self.asked = Counter()  # by command
        self.refused = []
        self.logins = set()
        self.cut_after = set()  # commands that are carried out once more, with the answer lost on its way
        self.refusing = set()
        self.lock = threading.RLock()
        self.port, self._server, self._last_id = 0, None, 1000
        self.forget()

    def forget(self):
        """As on another computer."""
        self.guid = self.session = None
        self.sections, self.results, self.players, self.seats, self.deals = {}, {}, {}, {}, {}
        self.settings2, self.settings3, self.calls = {}, {}, {}
        self._queues, self._accepted = defaultdict(list), Counter()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                assert self.path == "/dc-scoringprogram"
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                with stand_in.lock:
                    body = json.dumps(stand_in.answer(request)).encode()
                    if request["Command"] in stand_in.cut_after:
                        stand_in.cut_after.remove(request["Command"])
                        return
                self.send_response(200)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self._server.handle_error = lambda *_: None  # a link that is killed hangs up
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def kill(self):
        """The units and the queues stay, and tables can go on entering."""
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    # What the players do

    def round(self, table, number):
        letters, table = self._table(table)
        tables = self.sections[letters].tables if letters in self.sections else ()
        return next((r for t in tables if t.table_number == table for r in t.rounds if r.round_number == number), None)

    def holds(self, table, round, board):
        return self.results.get((*self._table(table), round, board))

    def enter(self, table, round, board, contract, declarer=None, tricks=0, lead=None, *, swapped=False, **fields):
        """`contract` is as players write it, or one of the maker's levels."""
        with self.lock:
            seated, (letters, table) = self.round(table, round), self._table(table)
            by_ns = declarer is None or (declarer in "NS") != swapped
            result = dto.ResultDTO(
                session_guid=self.guid,
                section_letters=letters,
                table_number=table,
                round_number=round,
                board_number=board,
                scoring_direction=3,
                pair_north_south=seated.pair_ns,
                pair_east_west=seated.pair_ew,
                declaring_pair=seated.pair_ns if by_ns else seated.pair_ew,
                declarer_direction="NESW".index(declarer) + 1 if declarer else 0,
                total_tricks=tricks or 0,
                level=contract if isinstance(contract, int) else 0,
            )
            if bid := re.fullmatch(r"(\d)(C|D|H|S|NT)(X*)", str(contract)):
                result.level, result.stake = int(bid[1]), len(bid[3])
                result.denomination = ["C", "D", "H", "S", "NT"].index(bid[2]) + 1
            if lead:
                result.lead_card_suit = "CDHS".index(lead[0]) + 1
                result.lead_card_rank = "23456789TJQKA".index(lead[1]) + 2
            self._put_result(_valid(result, validation.validate_result_dto), echo=False)
            self.queue("results", result, **fields)

    def erase(self, table, round, board):
        with self.lock:
            self._queue_erasure(self.results.pop((*self._table(table), round, board)))

    def sit(self, table, seat, round=1, **player):
        letters, table = self._table(table)
        direction = dto.TableDirection("NESW".index(seat) + 1)
        place = {"section_letters": letters, "table_number": table, "round_number": round, "direction": direction}
        self.queue("seats", dto.ParticipationDTO(session_guid=self.guid, **place, **player))

    def call(self, table, round, status=1):
        letters, table = self._table(table)
        place = {"section_letters": letters, "table_number": table, "round_number": round}
        self.calls[letters, table] = status
        self.queue("calls", dto.TdCallDTO(session_guid=self.guid, **place, hour=19, minute=30, status=status))

    def queue(self, name, item, **changed):
        with self.lock:
            self._last_id += 3  # the ids are shared with other queues
            self._queues[self.guid, name].append((self._last_id, {**item.to_dict(), **changed}))

    def unaccepted(self):
        with self.lock:
            return [i for key, items in self._queues.items() for at, i in items if at > self._accepted[key]]

    def name_at(self, table, seat, round=1):
        player = self.seats.get((*self._table(table), round, "NESW".index(seat) + 1))
        player = self.players[player.player_number] if player and player.player_number else player
        return player and f"{player.first_name or ''} {player.last_name}".strip()

    @staticmethod
    def _table(name):
        letters, number = re.fullmatch(r"([A-Z]*)(\d+)", str(name)).groups()
        return letters or "A", int(number)

    # What the scoring program asks

    def answer(self, request):
        command = request["Command"]
        self.asked[command] += 1
        self.logins.add((request["ClubId"], request["LicenceKey"]))
        answer = {"RequestCommand": command, "DataType": OK, "ErrorType": 0, "SessionGuid": request["SessionGuid"]}
        try:
            if command in self.refusing:
                raise RefusedError(NOT_IMPLEMENTED, "Not implemented")
            return answer | (
                self._do(command, request["SessionGuid"], json.loads(request["SerializedData"] or "0")) or {}
            )
        except RefusedError as error:
            kind, words = error.args
            if kind in (MOVEMENT, VALIDATION):
                self.refused.append((command, words))
            return answer | {"DataType": ERROR, "ErrorType": kind, "SerializedData": json.dumps(words)}

    def _do(self, command, guid, data):
        if command == INITIALIZE:
            return self._initialize(_valid(dto.InitDTO.from_dict(data), validation.validate_init_dto))
        if command == CONTINUE:
            carry_on = _valid(dto.ContinueDTO.from_dict(data), validation.validate_continue_dto)
            guid = carry_on.event_guid
            if carry_on.commands & 128:
                raise RefusedError(VALIDATION, "This would have cleared other events' queues.")
        if guid != self.guid:
            raise RefusedError(UNKNOWN, "Unknown session")
        if command == CONTINUE:
            return None
        if command == UPDATE_MOVEMENT:
            return self._update(_valid(dto.SectionUpdateDTO.from_dict(data), validation.validate_section_update_dto))
        if command == 33:
            return {"DataType": 15, "SerializedData": json.dumps([each.to_dict() for each in self.sections.values()])}
        if command in PUTS:
            name, kind, validator = PUTS[command]
            if not data:
                raise RefusedError(NO_DATA, "Empty data")
            for each in [_valid(kind.from_dict(each), validator) for each in data]:
                getattr(self, f"_put_{name}")(each, self.echo)
            return None
        for name, (new, everything, accept, kind) in QUEUES.items():
            if command == accept:
                self._accepted[guid, name] = max(data, self._accepted[guid, name])
                return None
            if command in (new, everything):
                after = self._accepted[guid, name] if command == new else 0
                items = [each for each in self._queues[guid, name] if each[0] > after]
                last = items[-1][0] if items else 0
                return {"DataType": kind, "LastQueueItemId": last, "SerializedData": json.dumps([i for _, i in items])}
        raise RefusedError(NOT_IMPLEMENTED, "Not implemented")

    def _initialize(self, start):
        if start.commands & 128 or not start.commands & 2:
            raise RefusedError(VALIDATION, "A new event resets the units, and leaves other events' queues alone.")
        self.forget()
        (self.session,) = start.sessions
        self.guid = self.session.session_guid
        self.sections = {each.letters: each for group in self.session.scoring_groups for each in group.sections}
        given = start.player_data, start.participations, start.handrecords
        for name, items in zip(
            ("player", "seat", "deal", "settings2", "settings3"),
            (*given, start.bridgemate2_settings, start.bridgemate3_settings),
            strict=True,
        ):
            for each in items or ():
                getattr(self, f"_put_{name}")(each, self.echo)

    def _update(self, section):
        """Results are deleted from the first round in which a table's data has changed."""
        old = self.sections.get(section.letters)
        if old and old.has_explicit_participations != section.has_explicit_participations and not section.is_deleted:
            raise RefusedError(VALIDATION, "HasExplicitParticipations is fixed when the section is created.")
        if section.is_deleted and not old:
            raise RefusedError(UNKNOWN, "Unknown section")
        before, after = (
            {(t.table_number, r.round_number): _seating(r) for t in (each and each.tables) or () for r in t.rounds}
            for each in (old, section)
        )
        changed = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
        for letters, table, round, board in list(self.results):
            if letters == section.letters and any(table == t and round >= r for t, r in changed):
                gone = self.results.pop((letters, table, round, board))
                if self.echo:
                    self._queue_erasure(gone)
        self.sections[section.letters] = section
        if section.is_deleted:
            del self.sections[section.letters]
        for each in section.participations or ():
            self._put_seat(each, self.echo)
        if not changed:
            raise RefusedError(NO_UPDATES, "Nothing has changed.")
        return {"DataType": 14, "SerializedData": "{}"}

    def _queue_erasure(self, result):
        self.queue("results", result, IsDeleted=True)

    def _put_result(self, result, echo):
        seated = self.round(f"{result.section_letters}{result.table_number}", result.round_number)
        if not (seated and seated.low_board_number <= result.board_number <= seated.high_board_number):
            raise RefusedError(MOVEMENT, f"{_place(result)} is not in the movement.")
        if result.is_deleted:
            self.results.pop(_place(result), None)
        elif (result.pair_north_south, result.pair_east_west) != (seated.pair_ns, seated.pair_ew):
            raise RefusedError(MOVEMENT, f"Others sit at {_place(result)}.")
        else:
            self.results[_place(result)] = result
        if echo:
            self.queue("results", result)

    def _put_player(self, player, echo):
        self.players[player.player_number] = player

    def _put_seat(self, seat, echo):
        if seat.player_number and seat.player_number not in self.players:
            raise RefusedError(VALIDATION, f"Player {seat.player_number} has not been sent.")
        if seat.round_number > 1 and not self.sections[seat.section_letters].has_explicit_participations:
            raise RefusedError(VALIDATION, "Only the first round can be named.")
        self.seats[seat.section_letters, seat.table_number, max(seat.round_number, 1), int(seat.direction)] = seat
        if echo:
            self.queue("seats", seat)

    def _put_deal(self, deal, echo):
        if self.sections[deal.section_letters].scoring_group_number != deal.scoring_group_number:
            raise RefusedError(VALIDATION, "The section is in another scoring group.")
        self.deals[deal.scoring_group_number, deal.board_number] = deal

    def _put_settings2(self, settings, echo):
        self.settings2[settings.section_letters] = settings

    def _put_settings3(self, settings, echo):
        self.settings3[settings.section_letters] = settings

    def _put_call(self, call, echo):
        self.calls[call.section_letters, call.table_number] = call.status
        if echo:
            self.queue("calls", call)
