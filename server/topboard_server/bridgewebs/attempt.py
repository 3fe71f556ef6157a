"""One attempt to bring Bridgewebs up to date with one event. The caller holds the club's lease."""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Literal

from topboard.club.addresses import club_of
from topboard.club.state import Club
from topboard.store.interface import StoreError
from topboard.views.club.summary import event_day
from topboard.views.policy import VIEWER, Audience
from topboard_server.bridgewebs.answers import BridgewebsError, BridgewebsTrouble
from topboard_server.bridgewebs.calendar_choice import ClubEvent, choose
from topboard_server.bridgewebs.client import calendar_of, send_files
from topboard_server.bridgewebs.files import digest_of, files_of
from topboard_server.bridgewebs.origin import was_made_final_here
from topboard_server.bridgewebs.records import Account, Copy, Position, Records, Upload
from topboard_server.bridgewebs.status import copy_at, is_due, is_followed, status_of
from topboard_server.services import Services

log = logging.getLogger("topboard.server")


async def attempt_if_due(services: Services, records: Records, event: str) -> None:
    """Everything is read afresh, since another server may have had the lease until now."""
    account, position = await records.account(club_of(event)), await records.position(event)
    club = await services.clubs.club(club_of(event))
    if account is None or event not in club.events:
        return
    upload = (await records.uploads(club.id)).get(event)
    if not is_due(status_of(account, club, event, upload, position), upload, time.time()):
        return
    if upload is None or not is_followed(account, upload):
        here = await was_made_final_here(services.store, event)
        status: Literal["waiting", "earlier"] = "waiting" if here else "earlier"
        upload = Upload(status=status, copy=upload.copy if upload else None, made_final=club.events[event].made_final)
        await records.save(event, upload)
    if upload.status != "earlier":
        await _Attempt(services, records, account, club, event, upload, position).run()


class _Attempt:
    def __init__(
        self,
        services: Services,
        records: Records,
        account: Account,
        club: Club,
        event: str,
        upload: Upload,
        position: Position,
    ) -> None:
        self._services, self._records, self._account = services, records, account
        self._club, self._event, self._before, self._position = club, event, upload, position
        self._copy = upload.copy  # as it is now stored
        self._digest = ""

    async def run(self) -> None:
        try:
            outcome = await self._outcome()
        except BridgewebsError as error:
            log.info("%s was not uploaded to Bridgewebs: %s", self._event, error.trouble.cause)
            outcome = self._failure(error.trouble)
        except StoreError:
            raise
        except Exception:  # stored as a refusal, or the same fault would be met every second
            log.exception("%s could not be uploaded to Bridgewebs", self._event)
            outcome = self._failure(BridgewebsTrouble(cause="fault"))
        if outcome:
            reached_with = replace(outcome, position=self._position, account_version=self._account.version)
            made_final = self._club.events[self._event].made_final
            await self._records.save(
                self._event, replace(reached_with, copy=self._copy, digest=self._digest, made_final=made_final)
            )

    async def _outcome(self) -> Upload | None:
        """None if things changed meanwhile. The event is then looked at again."""
        if not (made := await self._services.show(self._event, VIEWER, self._files)):
            return None
        files, self._digest, day = made
        before, copy = self._before, copy_at(self._account, self._before)
        if copy and copy.digest == self._digest:
            return Upload(status="uploaded", at=copy.accepted or 0.0)
        is_same = (before.digest, before.account_version) == (self._digest, self._account.version)
        if is_same and not is_due(before.status, before, time.time()):
            return before
        return await self._send(files, day)

    def _files(self, viewer: Audience) -> tuple[dict[str, str], str, date] | None:
        if not viewer.state.final:
            return None
        files = files_of(viewer, self._event, self._club.register)
        return files, digest_of(files), event_day(viewer.state)

    async def _send(self, files: dict[str, str], day: date) -> Upload | None:
        calendar = await self._calendar(day)
        sent = await self._place(day, calendar)
        if not await self._still_stands():
            return None
        await self._records.save(self._event, replace(self._before, status="waiting", copy=sent))
        try:
            self._copy = sent
            await send_files(self._account, files, sent.calendar_id)
        except BridgewebsError as error:
            if error.trouble.cause in ("message", "message_withheld", "redirect"):  # so nothing was taken
                self._copy = self._before.copy
            raise
        now = time.time()
        self._copy = replace(sent, digest=self._digest, accepted=now)
        log.info("%s was uploaded to Bridgewebs", self._event)
        if not sent.calendar_id and calendar is not None:
            await self._records.save(self._event, replace(self._before, status="waiting", copy=self._copy))
            with suppress(BridgewebsError):  # an event that the upload has made is where its corrections must go
                if len(new := (await calendar_of(self._account, day)).keys() - calendar.keys()) == 1:
                    self._copy = replace(self._copy, calendar_id=new.pop())
        return Upload(status="uploaded", at=now)

    async def _calendar(self, day: date) -> dict[str, str] | None:
        """None if it is refused, as an empty day may be. The upload's own answer will show a wrong password."""
        try:
            return await calendar_of(self._account, day)
        except BridgewebsError as error:
            if error.trouble.is_outage:
                raise
            return None

    async def _place(self, day: date, calendar: dict[str, str] | None) -> Copy:
        """An id may mean another event on another day, so an event whose date is corrected is placed anew."""
        club, uploads = self._club, await self._records.uploads(self._club.id)
        copies = {event: copy for event, each in uploads.items() if (copy := copy_at(self._account, each))}
        names = {each.id: each.name for each in club.events.values() if each.day == day}
        that_day = {event: ClubEvent(name) for event, name in names.items() if not club.records.is_deleted(event)}
        for event in that_day:  # an earlier one may have been uploaded by hand, or from another machine
            if event != self._event and status_of(self._account, club, event, uploads.get(event), None) == "earlier":
                that_day[event] = ClubEvent(names[event], calendar_id="")
        that_day |= {
            event: ClubEvent(names.get(event, ""), c.calendar_id) for event, c in copies.items() if c.day == day
        }
        own = that_day.pop(self._event, ClubEvent(club.events[self._event].name))
        chosen = (own.calendar_id or "") if calendar is None else choose(calendar, own, list(that_day.values()))
        accepted = copies[self._event].accepted if self._event in copies else None
        return Copy(code=self._account.code, day=day, calendar_id=chosen, accepted=accepted)

    async def _still_stands(self) -> bool:
        """Asking for the calendar takes a while, and what has been sent cannot be taken back."""
        return (
            await self._records.position(self._event) == self._position
            and await self._records.account(self._club.id) == self._account
            and (await self._services.clubs.records(self._club.id)).by_key == self._club.records.by_key
        )

    def _failure(self, trouble: BridgewebsTrouble) -> Upload:
        if trouble.is_outage:
            return Upload(status="retrying", at=time.time(), trouble=trouble, outages=self._before.outages + 1)
        return Upload(status="refused", at=time.time(), trouble=trouble)
