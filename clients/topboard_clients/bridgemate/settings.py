"""The units' settings. Both kinds get them, since nothing says which the club has."""

from bridgemate_dataconnector import dto

from topboard.views.bridgemates.plan import UnitSession

_LANGUAGES = {"en": dto.Bm3LanguageOption.English, "nb": dto.Bm3LanguageOption.Norwegian}
_RESULTS = {
    "at_once": dto.Bm3ViewResultsOption.OwnResultAndOtherResults,
    "round_end": dto.Bm3ViewResultsOption.AtEndOfRound,
    "never": dto.Bm3ViewResultsOption.Disabled,
}


def for_bridgemate2(session: UnitSession, letters: str) -> dto.Bridgemate2SettingsDTO:
    settings = session.settings
    travellers = settings.travellers == "at_once"  # it cannot wait for the end of the round
    return dto.Bridgemate2SettingsDTO(
        session_guid=session.guid,
        section_letters=letters,
        show_results=travellers,
        show_own_result=travellers,
        show_percentage=travellers,
        bm2_view_hand_record=settings.hands,
        bm2_ranking=dto.Bm2ShowRankingOption(settings.ranking),
        bm2_pi_ncode=settings.pin,
        bm2_confirm_np=True,  # it is for the director to cancel a board
        bm2_td_call=True,
        bm2_score_correction=True,
        bm2_score_recap=True,
        bm2_remaining_boards=True,
        bm2_next_seatings=True,
        bm2_auto_board_number=True,
        bm2_first_board_manually=True,
        bm2_show_player_names=dto.Bm2ShowPlayerNamesOption.ShowInAllRounds,
        bm2_enter_hand_record_when=dto.Bm2EnterHandrecordWhenOption.DoNotEnter,
        show_pair_numbers=True,
        member_numbers=True,
        lead_card=True,
        autopoweroff_time=20,
        verification_time=2,
    )


def for_bridgemate3(session: UnitSession, letters: str, language: str) -> dto.Bridgemate3SettingsDTO:
    settings = session.settings
    return dto.Bridgemate3SettingsDTO(
        session_guid=session.guid,
        section_letters=letters,
        bm3_view_results=_RESULTS[settings.travellers],
        bm_view_percentages=dto.Bm3ViewPercentagesOption(settings.travellers != "never"),
        bm3_view_handrecord=dto.Bm3ViewHandrecordOption(settings.hands),
        bm3_ranking=dto.Bm3RankingDisplayOption(settings.ranking),
        bm3_language=_LANGUAGES[language],
        bm3_pi_ncode=settings.pin,
        bm3_confirm_np=dto.Bm3ConfirmNPOption.Enabled,
        bm3_td_call=dto.Bm3TdCallOption.Enabled,
        bm3_board_result_reentry=dto.Bm3ResultReentryOption.Enabled,
        bm3_score_recap=dto.Bm3ScoreRecapOption.Always,
        bm3_next_seatings=dto.Bm3NextRoundSeatingOption.Enabled,
        bm3_player_number_entry=dto.Bm3PlayerRegistrationOption.FirstRoundOnly,
        # Checking the lead against the deal would tell the table where a card is.
        bm3_lead_card_entry=dto.Bm3LeadCardEntryOption.EnabledNoValidation,
        bm3_screen_brightness=4,
        bm3_screen_dim_mode=2,
        bm3_sleep_mode=60,
    )
