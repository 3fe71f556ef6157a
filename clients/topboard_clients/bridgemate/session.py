"""A session in the maker's classes: the movement, the players and the deals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import date

from bridgemate_dataconnector import dto

from topboard.bridge.board import SEATS
from topboard.formats.plain import day_of
from topboard.model.deal import SEAT_NAMES
from topboard.model.member import Member, member_key
from topboard.model.units import UnitSitting
from topboard.tournament.bridgemates.layout import LETTERS
from topboard.views.bridgemates.plan import UnitSession
from topboard_clients.bridgemate.settings import for_bridgemate2, for_bridgemate3

_GAME_TYPES = {
    "pairs": dto.SectionDTO.GameType_Pairs,
    "individual": dto.SectionDTO.GameType_Individual,
    "teams": dto.SectionDTO.GameType_Teams,
}
_METHODS = {
    "matchpoints": dto.ScoringGroupDTO.ScoringType_Pairs,
    "butler": dto.ScoringGroupDTO.ScoringType_Imp3_10Percent,
    "cross_imps": dto.ScoringGroupDTO.ScoringType_XImp3_Average,
    "imps": dto.ScoringGroupDTO.ScoringType_TeamImps,
    "board_a_match": dto.ScoringGroupDTO.ScoringType_Bam,
}
_SUITS = ("spades", "hearts", "diamonds", "clubs")


class Session:
    def __init__(self, session: UnitSession, members: Sequence[Member], club_id: str, language: str) -> None:
        self._session, self._guid, self._club_id = session, session.guid, club_id
        self.letters = sorted({each.letters for each in session.sittings}, key=LETTERS.index)
        self._mates = _mates(session.sittings)
        self._sections = {letters: self._section(letters) for letters in self.letters}
        # A number is sent once, as the club's list writes it.
        seated = [Member(member=each.member, name=each.name or each.member) for each in session.seats if each.member]
        self._members = {member_key(each.member): each for each in (*seated, *members) if each.name.strip()}
        self.players = [self._player(each) for each in self._members.values()]
        self.participations = list(self._participations())
        self.hand_records = list(self._hand_records())
        self.settings2 = [for_bridgemate2(session, letters) for letters in self.letters]
        self.settings3 = [for_bridgemate3(session, letters, language) for letters in self.letters]

    def start(self) -> dto.InitDTO:
        """This clears the units. It never asks to clear the queues, which other events may be using."""
        groups: dict[int, list[dto.SectionDTO]] = defaultdict(list)
        for section in self._sections.values():
            groups[section.scoring_group_number].append(section)
        method, day = _METHODS[self._session.load.method], day_of(self._session.date)
        day = day if day and day.year >= 2000 else date.today()
        session = dto.SessionDTO(
            event_guid=self._guid,
            session_guid=self._guid,
            name=self._session.name.strip() or "Topboard",
            year=day.year,
            month=day.month,
            day=day.day,
            scoring_groups=[
                dto.ScoringGroupDTO(
                    session_guid=self._guid,
                    club_id=self._club_id,
                    scoring_group_number=number,
                    scoring_method=method,
                    sections=sections,
                )
                for number, sections in groups.items()
            ],
        )
        return dto.InitDTO(
            commands=dto.InitDTO.StartBCS | dto.InitDTO.Command_Reset | dto.InitDTO.Command_StartReading,
            event_guid=self._guid,
            club_id=self._club_id,
            sessions=[session],
            player_data=self.players,
            participations=self.participations,
            handrecords=self.hand_records,
            bridgemate2_settings=self.settings2,
            bridgemate3_settings=self.settings3,
        )

    def update(self, letters: str) -> dto.SectionUpdateDTO:
        """It deletes a section that has no tables any more."""
        update = dto.SectionUpdateDTO(session_guid=self._guid, club_id=self._club_id, letters=letters, is_deleted=True)
        if section := self._sections.get(letters):
            for name in {each.name for each in fields(section)} & {each.name for each in fields(update)}:
                setattr(update, name, getattr(section, name))
            update.is_deleted, update.scoring_group_scoring_method = False, _METHODS[self._session.load.method]
            if section.has_explicit_participations:
                update.participations = [each for each in self.participations if each.section_letters == letters]
        return update

    def _group(self, letters: str) -> int:
        return 1 if self._session.load.one_field else LETTERS.index(letters) + 1

    def _section(self, letters: str) -> dto.SectionDTO:
        load, waits = self._session.load, self._session.more_rounds
        tables: dict[int, dict[int, UnitSitting]] = defaultdict(dict)
        for each in self._session.sittings:
            if each.letters == letters:
                tables[each.table][each.round] = each
        return dto.SectionDTO(
            session_guid=self._guid,
            scoring_group_number=self._group(letters),
            letters=letters,
            winners=load.winners,
            game_type=_GAME_TYPES[load.form],
            keep_bridgemates_alive=waits,
            has_explicit_participations=load.form == "individual",
            tables=[
                dto.TableDTO(
                    session_guid=self._guid,
                    section_letters=letters,
                    table_number=table,
                    keep_bridgemates_alive=waits,
                    rounds=[self._round(letters, table, n, rounds.get(n)) for n in range(1, max(rounds) + 1)],
                )
                for table, rounds in sorted(tables.items())
            ],
        )

    def _round(self, letters: str, table: int, number: int, sitting: UnitSitting | None) -> dto.RoundDTO:
        made = dto.RoundDTO(session_guid=self._guid, section_letters=letters, table_number=table, round_number=number)
        if sitting:
            made.pair_ns, made.pair_ew, made.low_board_number, made.high_board_number = sitting.shown
            if self._session.load.form == "teams":
                made.team_ns, made.team_ew = sitting.ns_number, sitting.ew_number
            if mate := self._mates.get(sitting):
                made.mates_table_section_letters = mate.letters
                made.mates_table_table_number, made.mates_table_round_number = mate.table, mate.round
        return made

    def _player(self, member: Member) -> dto.PlayerDataDTO:
        made = dto.PlayerDataDTO(session_guid=self._guid, club_id=self._club_id, player_number=member.member)
        made.first_name, made.last_name = _split(member.name)
        return made

    def _participations(self) -> Iterable[dto.ParticipationDTO]:
        for each in self._session.seats:
            made = dto.ParticipationDTO(
                session_guid=self._guid,
                section_letters=each.letters,
                table_number=each.table,
                round_number=each.round,
                direction=dto.TableDirection(SEATS.index(each.seat) + 1),
            )
            if each.member:
                made.player_number = self._members[member_key(each.member)].member
            elif self._session.load.form == "teams":
                made.last_name = each.name
            else:
                made.first_name, made.last_name = _split(each.name)
            yield made

    def _hand_records(self) -> Iterable[dto.HandrecordDTO]:
        for group, letters in {self._group(each): each for each in reversed(self.letters)}.items():
            for deal in self._session.deals:
                made = dto.HandrecordDTO(session_guid=self._guid, scoring_group_number=group, section_letters=letters)
                made.board_number = deal.board
                for seat, hand in deal.hands.items():
                    for suit, cards in zip(_SUITS, hand.split("."), strict=True):
                        setattr(made, f"{SEAT_NAMES[seat].lower()}_{suit}", cards)
                yield made


def _split(name: str) -> tuple[str, str]:
    first, _, last = " ".join(name.split()).rpartition(" ")
    return first, last


def _mates(sittings: Sequence[UnitSitting]) -> dict[UnitSitting, UnitSitting]:
    """Teams: where the same match plays the same boards the other way."""
    tables = {(each.match, each.low, each.ns): each for each in sittings if each.match and each.low}
    return {each: tables[key] for each in tables.values() if (key := (each.match, each.low, each.ew)) in tables}
