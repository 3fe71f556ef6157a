// Written by scripts/page_types.py from the API's description. Do not edit.

declare namespace Api {
  interface Routes {
    "/addresses": { params: {}; answer: Addresses };
    "/backup": { params: {}; answer: unknown };
    "/clubs": { params: {}; answer: ClubList };
    "POST /clubs": { params: {}; answer: ClubName };
    "club/bridgemates": { params: {}; answer: BridgemateClub };
    "POST club/bridgemates": { params: {}; answer: BridgemateClub };
    "club/bridgewebs": { params: {}; answer: BridgewebsClub };
    "POST club/bridgewebs": { params: {}; answer: BridgewebsSaved };
    "POST club/bridgewebs/remove": { params: {}; answer: BridgewebsClub };
    "club/cards": { params: {tables?: string | number | null; sections?: string | number | null}; answer: PermanentCards };
    "POST club/commands": { params: {}; answer: ClubChanged };
    "club/copy": { params: {}; answer: ClubCopy };
    "club/events": { params: {find?: string | number | null; page?: string | number | null; show?: string | number | null}; answer: ClubEvents };
    "club/events/{event}": { params: {event: string | number}; answer: ClubEvent };
    "club/events/{event}/bridgewebs": { params: {event: string | number}; answer: BridgewebsEvent };
    "POST club/events/{event}/bridgewebs": { params: {event: string | number}; answer: BridgewebsEvent };
    "club/front": { params: {today?: string | number | null}; answer: FrontPage };
    "club/like-people": { params: {}; answer: LikePeople };
    "club/master-points": { params: {season?: string | number | null; kind?: string | number | null; page?: string | number | null}; answer: PointsTable };
    "POST club/old-files": { params: {name?: string | number | null; awards?: string | number | null}; answer: OldFileAdded };
    "club/people": { params: {find?: string | number | null; page?: string | number | null; show?: string | number | null}; answer: People };
    "club/people/{person}": { params: {person: string | number}; answer: PersonRecord };
    "POST club/people/{person}/erase": { params: {person: string | number; version: string | number}; answer: Erased };
    "club/players": { params: {find?: string | number | null}; answer: FoundPlayers };
    "club/players/{person}": { params: {person: string | number}; answer: PlayerPage };
    "club/players/{person}/results": { params: {person: string | number; page?: string | number | null}; answer: PlayerResults };
    "POST club/previews/people": { params: {file?: string | number | null; encoding?: string | number | null; columns?: string | number | null; first_line?: string | number | null}; answer: PeoplePreview };
    "club/publishing": { params: {}; answer: Publishing };
    "POST club/publishing": { params: {}; answer: Publishing };
    "POST club/publishing/stop": { params: {remove?: string | number | null}; answer: Publishing };
    "club/series": { params: {}; answer: SeriesList };
    "club/series/{series}": { params: {series: string | number; page?: string | number | null; find?: string | number | null}; answer: LadderPage };
    "club/series/{series}/events": { params: {series: string | number}; answer: SeriesEvents };
    "club/series/{series}/lines/{line}": { params: {series: string | number; line: string | number}; answer: LadderDetail };
    "club/settings": { params: {}; answer: Settings };
    "POST club/site": { params: {language?: string | number | null}; answer: SiteWritten };
    "club/site.zip": { params: {language?: string | number | null}; answer: unknown };
    "club/sources": { params: {}; answer: CopySources };
    "POST club/sources/{source}/remove": { params: {source: string | number}; answer: CopySources };
    "club/staff": { params: {}; answer: Staff };
    "POST club/staff": { params: {}; answer: Invited };
    "POST /imports": { params: {name?: string | number | null; preset?: string | number | null; rules?: string | number | null; match_boards?: string | number | null; id?: string | number | null; encoding?: string | number | null}; answer: Imported };
    "POST /imports/preview": { params: {name?: string | number | null; preset?: string | number | null; rules?: string | number | null; match_boards?: string | number | null; encoding?: string | number | null}; answer: ImportPreview };
    "/key": { params: {}; answer: KeyRole };
    "/movements/advice": { params: {entrants: string | number; boards?: string | number | null; form?: string | number | null; copies?: string | number | null; winners?: string | number | null; sections?: string | number | null}; answer: Suggestions };
    "POST /movements/read": { params: {form?: string | number | null; boards_per_round?: string | number | null; copies?: string | number | null; winners?: string | number | null}; answer: DescribedMovement };
    "/openapi.json": { params: {}; answer: Record<string, unknown> };
    "POST /previews/columns": { params: {of?: string | number | null; file?: string | number | null; encoding?: string | number | null}; answer: ListSample };
    "POST /previews/entries": { params: {form?: string | number | null; file?: string | number | null; encoding?: string | number | null; columns?: string | number | null; first_line?: string | number | null}; answer: EntryList };
    "POST /previews/members": { params: {file?: string | number | null; encoding?: string | number | null; columns?: string | number | null; first_line?: string | number | null}; answer: MemberList };
    "POST /previews/vp-table": { params: {file?: string | number | null}; answer: VictoryPointTable };
    "/qr": { params: {text?: string | number | null}; answer: unknown };
    "POST /qr": { params: {}; answer: unknown };
    "POST /restore": { params: {replace?: string | number | null; go_back?: string | number | null}; answer: RestoredTournaments };
    "POST /table-code": { params: {}; answer: FoundTable };
    "/tournaments": { params: {}; answer: Tournaments };
    "POST /tournaments": { params: {unlisted?: string | number | null}; answer: Created };
    "addresses": { params: {}; answer: Addresses };
    "adjustments": { params: {}; answer: AdjustmentList };
    "advice": { params: {entrants: string | number; boards?: string | number | null; copies?: string | number | null; winners?: string | number | null; sections?: string | number | null}; answer: Suggestions };
    "POST analysis": { params: {}; answer: AnalysisProgress };
    "analysis": { params: {session?: string | number | null}; answer: AnalysisProgress };
    "POST awards": { params: {name?: string | number | null}; answer: AwardsStored };
    "backup": { params: {}; answer: unknown };
    "boards/{board}": { params: {board: string | number; session?: string | number | null; entrant?: string | number | null}; answer: BoardView };
    "boards/{board}/play": { params: {board: string | number; strain: string | number; declarer: string | number; session?: string | number | null; cards?: string | number | null}; answer: PlayView };
    "bracket": { params: {}; answer: KnockoutStages };
    "POST bridgemates/batches": { params: {}; answer: BatchTaken };
    "bridgemates/members": { params: {}; answer: UnitMembers };
    "POST bridgemates/plan": { params: {unless?: string | number | null}; answer: PlanAnswer };
    "POST bridgemates/start": { params: {}; answer: BridgemateClub };
    "POST bridgemates/status": { params: {}; answer: LinkAnswer };
    "POST bridgemates/stop": { params: {}; answer: BridgemateClub };
    "butler": { params: {round?: string | number | null}; answer: ButlerRanking };
    "carry-over": { params: {percent?: string | number | null; tables?: string | number | null}; answer: CarryOvers };
    "changes": { params: {count?: string | number | null; round?: string | number | null; table?: string | number | null; board?: string | number | null}; answer: LatestChanges };
    "codes": { params: {}; answer: Codes };
    "POST commands": { params: {}; answer: CommandAnswer };
    "correction": { params: {}; answer: Correction };
    "cross-table": { params: {}; answer: CrossTable };
    "dealing": { params: {session?: string | number | null}; answer: Dealing };
    "POST dealing": { params: {session?: string | number | null; boards?: string | number | null; again?: string | number | null; analyse?: string | number | null}; answer: Dealt };
    "dealing/file": { params: {format?: string | number | null; session?: string | number | null; blind?: string | number | null}; answer: unknown };
    "dealing/fingerprints/{fingerprint}": { params: {fingerprint: string | number}; answer: unknown };
    "deals": { params: {}; answer: DealList };
    "POST deals": { params: {name?: string | number | null; session?: string | number | null; analyse?: string | number | null}; answer: DealsStored };
    "POST deals/preview": { params: {name?: string | number | null; session?: string | number | null}; answer: DealsPreview };
    "entrants/{entrant}": { params: {entrant: string | number}; answer: EntrantSummary };
    "entrants/{entrant}/comparisons": { params: {entrant: string | number}; answer: Comparisons };
    "entrants/{entrant}/explanation": { params: {entrant: string | number; round?: string | number | null}; answer: PairsExplanation | TeamsExplanation | VictoryPointExplanation };
    "entrants/{entrant}/link": { params: {entrant: string | number}; answer: Link };
    "entrants/{entrant}/review": { params: {entrant: string | number}; answer: Review };
    "entrants/{entrant}/scorecard": { params: {entrant: string | number}; answer: Scorecard };
    "entry-list": { params: {}; answer: FieldList };
    "exports/{format}": { params: {format: string | number; language?: string | number | null; session?: string | number | null}; answer: unknown };
    "federation-check": { params: {session?: string | number | null}; answer: FederationCheck };
    "POST finals": { params: {id: string | number; places: string | number; percent?: string | number | null; rest?: string | number | null; language?: string | number | null}; answer: FinalsMade };
    "finals": { params: {}; answer: Finals };
    "handicaps": { params: {entrant?: string | number | null}; answer: EventHandicaps };
    "history": { params: {round?: string | number | null; table?: string | number | null; board?: string | number | null; entrant?: string | number | null}; answer: ResultHistory };
    "matches": { params: {round?: string | number | null}; answer: MatchesPage };
    "matches/{match}": { params: {match: string | number}; answer: MatchCard | DirectorsMatchCard };
    "members/{number}": { params: {number: string | number}; answer: Member };
    "movement": { params: {}; answer: MovementCards };
    "names": { params: {page?: string | number | null; list?: string | number | null}; answer: NamesOnPage };
    "offered": { params: {}; answer: OfferedCommands };
    "other-movements": { params: {newcomers?: string | number | null; section?: string | number | null}; answer: OtherMovements };
    "pages/{page}": { params: {page: string | number}; answer: EventPage | Record<string, NamedThroughout> | SeatingPage | ListsPage | BoardsPage | PublicFingerprint[] | number[] | Clock | Announcement[] | Record<string, Programme> | CeremonyPage | Reveal | CopyPage | string | TablePage | PlacePage | number | AttentionPage | BridgematesPage | CallsPage | CeremonyStepsPage | GridPage | RevisionPage | SuspectsPage | Record<string, number> | RoundsOverPage | PresencePage | EarlierRanksPage | RankingPage | MatchesPage | BracketPage };
    "players": { params: {find?: string | number | null}; answer: FoundEntrants };
    "POST preview": { params: {}; answer: Preview };
    "POST previews/entries": { params: {file?: string | number | null; renumber?: string | number | null; encoding?: string | number | null; columns?: string | number | null; first_line?: string | number | null}; answer: MatchedEntryList };
    "previews/finals": { params: {places: string | number; percent?: string | number | null; rest?: string | number | null}; answer: FinalsPreview };
    "prizes": { params: {}; answer: PrizeList };
    "progress": { params: {}; answer: TableProgress };
    "public-address": { params: {}; answer: PublicAddress };
    "publication": { params: {}; answer: Publication };
    "qualifiers": { params: {event: string | number; places?: string | number | null; percent?: string | number | null}; answer: EntryList };
    "setup": { params: {}; answer: Setup };
    "sheet": { params: {round?: string | number | null; table?: string | number | null; board?: string | number | null; session?: string | number | null}; answer: EntrySheet };
    "sheets": { params: {}; answer: WholeSeating };
    "solver": { params: {}; answer: SolverStatus };
    "stages": { params: {}; answer: Stages };
    "standings": { params: {round?: string | number | null; list?: string | number | null}; answer: WholeRanking };
    "suggestions": { params: {find?: string | number | null; member?: string | number | null; person?: string | number | null; entrant?: string | number | null; partner?: string | number | null; partner_member?: string | number | null; partner_name?: string | number | null}; answer: SuggestedPlayers };
    "template": { params: {}; answer: EventTemplate };
  }
  interface Pages {
    event: EventPage;
    "names"?: Record<string, NamedThroughout> | null;
    [name: `seating/${number}`]: SeatingPage | null | undefined;
    "lists"?: ListsPage | null;
    "boards"?: BoardsPage | null;
    "fingerprints"?: PublicFingerprint[] | null;
    "edition"?: number[] | null;
    "clock"?: Clock | null;
    "announcements"?: Announcement[] | null;
    "projectors"?: Record<string, Programme> | null;
    "ceremony"?: CeremonyPage | null;
    "reveal"?: Reveal | null;
    "copy"?: CopyPage | null;
    "answers"?: string | null;
    [name: `table/${string}`]: TablePage | null | undefined;
    [name: `place/${string}`]: PlacePage | null | undefined;
    [name: `played/${string}`]: number | null | undefined;
    "director/attention"?: AttentionPage | null;
    "director/bridgemates"?: BridgematesPage | null;
    "director/calls"?: CallsPage | null;
    "director/ceremony"?: CeremonyStepsPage | null;
    "director/draft"?: SeatingPage | null;
    "director/grid"?: GridPage | null;
    "director/revision"?: RevisionPage | null;
    "director/suspects"?: SuspectsPage | null;
    "director/generations"?: Record<string, number> | null;
    "director/progress"?: RoundsOverPage | null;
    "director/presence"?: PresencePage | null;
    [name: `${string}ranking/before`]: EarlierRanksPage | null | undefined;
    [name: `${string}ranking/${number}`]: RankingPage | null | undefined;
    [name: `${string}lists/${string}/${number}`]: RankingPage | null | undefined;
    [name: `${string}matches/${number}`]: MatchesPage | null | undefined;
    [name: `${string}bracket`]: BracketPage | null | undefined;
  }
  type AbsenceView = {
    entrant: string;
    reason: "late" | "away" | "withdrawn";
    from_round: number;
    through_round: number | null;
    score: "none" | "own_average" | "average" | "average_plus" | "average_minus";
    cancelled: boolean;
  };
  type AddExtraBoards = {
    id: string;
    type: "add_extra_boards";
    match: string;
    draw: string;
    boards: number;
  };
  type AddPerson = {
    id: string;
    type: "add_person";
    details: PersonDetails;
  };
  type AddTime = {
    id: string;
    type: "add_time";
    seconds: number;
  };
  type Addresses = {
    addresses: string[];
  };
  type Adjust = {
    id: string;
    type: "adjust";
    entrant: string;
    amount: number;
    round: number | null;
    reason: string;
  };
  type Adjustment = {
    id: string;
    entrant: string;
    amount: number;
    round: number;
    reason: string;
  };
  type AdjustmentAccount = {
    id: string;
    round: number;
    amount: number;
    reason: string;
  };
  type AdjustmentList = {
    adjustments: Adjustment[];
  };
  type AdoptSeating = {
    id: string;
    type: "adopt_seating";
    round: number;
    draw: string;
  };
  type Analysis = {
    tricks: Record<string, Record<string, number>>;
    par: number;
    par_contracts: ParContract[];
    leads: Record<string, Record<string, string>>;
  };
  type AnalysisProgress = {
    available: boolean;
    running: boolean;
    done: number;
    without_leads: number;
    total: number;
    message: string;
  };
  type Announce = {
    id: string;
    type: "announce";
    text: string;
  };
  type Announcement = {
    id: string;
    text: string;
    at: number;
  };
  type AnswerCall = {
    id: string;
    type: "answer_call";
    table: string;
    call: string;
  };
  type Artificial = {
    kind: "artificial";
    grade: "average_plus" | "average" | "average_minus";
    percent: number | null;
  };
  type Assigned = {
    kind: "assigned";
    scores: Weighted[];
  };
  type AttentionDetails = {
    round?: number;
    table?: string;
    board?: number;
    version?: string | null;
    ns?: string[];
    ew?: string[];
    draw?: string;
    tables?: string[];
    results?: number | SlotView[];
    adjustments?: string[];
    matches?: string[];
    may_redraw?: boolean;
    match?: string;
    home?: string | null;
    away?: string | null;
    cause?: string;
    command?: Command | WithheldResult;
    at?: number;
    entrant?: string;
    played_in?: number;
    met_in?: number;
    before?: Outcome | null;
    after?: Outcome | null;
    member?: string;
    name?: string;
    entrants?: string[];
    count?: number;
    mend?: Command;
  };
  type AttentionItem = {
    id: string;
    code: string;
    message: string;
    details: AttentionDetails | Record<string, string | number>;
    dismissable: boolean;
  };
  type AttentionPage = {
    items: AttentionItem[];
  };
  type AwardAccount = {
    grade: string;
    own_average: number | null;
  };
  type AwardBand = {
    entrants: number;
    points: number[];
  };
  type AwardsStored = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    awards: AwardBand[];
  };
  type Band = {
    margin: number;
    winner: number;
    loser: number;
    boards: number | null;
  };
  type BatchTaken = {
    heard: number;
  };
  type BoardAccount = {
    session: number;
    round: number;
    table: string;
    board: number;
    direction: "NS" | "EW" | null;
    partner: string | null;
    opponents: string[];
    value: number | null;
    weight: number | null;
    percent: number | null;
    factor: number | null;
    outcome: Outcome | null;
    comparison: ComparisonAccount | null;
    award: AwardAccount | null;
  };
  type BoardView = {
    session: number;
    board: number;
    deal: DealView | null;
    lines: TravellerRow[];
    names: Record<string, NamedThroughout>;
  };
  type BoardsPage = {
    when: string;
    open: ([number, number])[];
    changes: number;
    links: boolean;
  };
  type BracketMatch = {
    match: string;
    home: string | null;
    away: string | null;
    decided: boolean;
    winner: string | null;
    imps: [number, number] | null;
  };
  type BracketPage = {
    seeds: string[];
    rounds: BracketRound[];
    winner: string | null;
  };
  type BracketRound = {
    round: number;
    matches: BracketMatch[];
  };
  type BridgemateAccount = {
    club_id: string;
    connector: string;
  };
  type BridgemateClub = {
    account: BridgemateAccount | null;
    event: string | null;
  };
  type BridgemateLogin = {
    club_id: string;
    licence: string;
    connector: string;
  };
  type BridgematesPage = {
    on: boolean;
    pin: string;
    session: number | null;
  };
  type BridgewebsClub = {
    code: string | null;
    uploads: BridgewebsUpload[];
  };
  type BridgewebsEvent = {
    upload: BridgewebsUpload | null;
  };
  type BridgewebsLogin = {
    code: string;
    password: string;
  };
  type BridgewebsSaved = {
    code: string;
    trouble: BridgewebsTrouble | null;
  };
  type BridgewebsTrouble = {
    cause: "unreachable" | "server_error" | "message" | "message_withheld" | "redirect" | "unreadable" | "fault";
    message: string;
  };
  type BridgewebsUpload = {
    event: string;
    name: string;
    day: string;
    status: "unlisted" | "provisional" | "empty" | "earlier" | "waiting" | "uploaded" | "retrying" | "refused";
    uploaded: number | null;
    trouble: BridgewebsTrouble | null;
    retry_at: number | null;
  };
  type ButlerPair = {
    names: string[];
    team: string;
    id: string;
    rank: number;
    shared: boolean;
    imps: number;
    boards: number;
    imps_per_board: number;
  };
  type ButlerRanking = {
    pairs: ButlerPair[];
  };
  type ButlerRules = {
    trim_results: number;
    trim_percent: number;
    rounding: "fives_away" | "fives_even" | "towards_zero" | "none";
    datum_from: "all_tables" | "other_tables";
    scale_short_boards: boolean;
  };
  type CallDirector = {
    id: string;
    type: "call_director";
  };
  type CallsPage = {
    calls: DirectorCall[];
    takeovers: Takeover[];
  };
  type CancelAdjustment = {
    id: string;
    type: "cancel_adjustment";
    adjustment: string;
  };
  type CancelCall = {
    id: string;
    type: "cancel_call";
    call: string;
  };
  type CardChoice = {
    card: string;
    tricks: number;
  };
  type CarryOver = {
    id: string;
    carry_over: number;
    carry_over_boards: number;
    carry_over_percent: number | null;
  };
  type CarryOvers = {
    entrants: CarryOver[];
  };
  type CeremonyPage = {
    running: boolean;
    awards: PrizeAward[];
  };
  type CeremonyStepsPage = {
    step: number | null;
    next: number | null;
    back: number | null;
    left: number;
  };
  type ChangeForm = {
    id: string;
    type: "change_form";
    form: "pairs" | "teams" | "individual";
  };
  type ChangePlan = {
    id: string;
    type: "change_plan";
    plan: Record<string, unknown>;
  };
  type ChangeReveal = {
    id: string;
    type: "change_reveal";
    reveal: Record<string, unknown>;
  };
  type ChangeRules = {
    id: string;
    type: "change_rules";
    preset: string | null;
    rules: Record<string, unknown>;
    amounts: "keep" | "clear" | null;
  };
  type ChangeSettings = {
    id: string;
    type: "change_settings";
    version: string;
    name: string | null;
    season_starts: number | null;
    handicaps: HandicapFormula | null;
  };
  type ChangeView = {
    version: string;
    by: "table" | "director";
    table: string;
    author: string;
    at: number;
    results: ResultChange[];
    seating: TableChange[];
    matches: (TotalChange | MatchRulingChange)[];
    others: OtherChange[];
    may_undo: boolean;
  };
  type ClaimTable = {
    id: string;
    type: "claim_table";
    turn: number;
  };
  type ClearSeating = {
    id: string;
    type: "clear_seating";
  };
  type ClientMessage = Hello | Subscribe | Unsubscribe | Send | Ping;
  type Clock = {
    length: number;
    automatic: boolean;
    changeover: number;
    round: number;
    left: number;
    since: number | null;
  };
  type ClubChanged = {
    id: string;
    written: string[];
  };
  type ClubCommand = AddPerson | ChangeSettings | EditPerson | FileEvent | ImportPeople | KeepApart | MergePeople | RemoveSeries | ReplaceCards | RevokeStaff | SetSeries | SplitPerson;
  type ClubCopy = {
    copied: boolean;
    live: boolean;
    as_of: number | null;
    has_own_events: boolean;
    events: string[];
  };
  type ClubEvent = {
    id: string;
    name: string;
    day: string;
    form: "pairs" | "teams" | "individual";
    method: string;
    progress: "waiting" | "playing" | "played" | "final";
    round: number;
    rounds: number;
    entrants: number;
    winners: Winner[];
    unlisted: boolean;
    archived: boolean;
    destroyed_at: number | null;
  };
  type ClubEvents = {
    events: ClubEvent[];
    more: boolean;
  };
  type ClubList = {
    clubs: ClubName[];
  };
  type ClubName = {
    id: string;
    name: string;
  };
  type Codes = {
    projector: string;
    tables: Record<string, string>;
  };
  type Command = AddExtraBoards | AddTime | Adjust | AdoptSeating | Announce | AnswerCall | CallDirector | CancelAdjustment | CancelCall | ChangeForm | ChangePlan | ChangeReveal | ChangeRules | ClaimTable | ClearSeating | ConsultClub | CreateTournament | Describe | Dismiss | DismissSuspect | DismissTakeover | DrawNow | EditDraw | EnterFromUnit | EnterLate | FillHalfTable | FinishRound | GiveNames | GiveUpHeld | MakeFinal | MoveResult | PauseClock | PrepareUnits | PublishDraft | PublishSeating | RecordAnalysis | RecordSitting | Redraw | Reinstate | RemoveDeals | RemoveEntrants | Reopen | RevealPrizes | RevokeCode | RuleOnMatch | SetAway | SetClock | SetDeals | SetEntrants | SetFinals | SetLastRound | SetLineUp | SetMembers | SetMovement | SetPrizes | SetProjector | SetPublication | SetQualifier | SetSessionDate | SetStationary | SetSubstitutes | SettleOffered | ShowLink | StartClock | StartKnockout | StartMonrad | SubmitMatchTotal | SubmitResult | SwapSides | Undo | UseBridgemates | UseHandicaps | Withdraw | WithdrawAnnouncement;
  type CommandAnswer = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
  };
  type Comparison = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    boards: (SwingAccount | HiddenSwing)[];
    imps: number[] | null;
    points: number[] | null;
    complete: boolean;
  };
  type ComparisonAccount = {
    neuberg_factor?: number;
    small_group?: number;
    trimmed?: number;
    mean?: number;
    datum?: number;
    imps?: number;
    divisor?: number;
    results: number;
    expected: number;
    group_sizes: number[];
    frequencies: Frequency[];
    own: OwnShare[];
  };
  type Comparisons = {
    victory_points: boolean;
    matches: Comparison[];
    names: Record<string, NamedThroughout>;
  };
  type ConsultClub = {
    id: string;
    type: "consult_club";
  };
  type Contracts = {
    as_usual: number;
    unusual: number;
    above_par: number;
    at_par: number;
    below_par: number;
  };
  type CopyPage = {
    club: string;
    live: boolean;
    as_of: number | null;
  };
  type CopySource = {
    id: string;
    name: string;
    events: number;
    live: boolean;
    as_of: number | null;
  };
  type CopySources = {
    sources: CopySource[];
  };
  type Corrected = {
    before: PersonView;
    after: PersonView;
    other_name: boolean;
  };
  type Correction = {
    qualifier: Qualifier | null;
    changes: EntrantChange[];
  };
  type CreateTournament = {
    id: string;
    type: "create_tournament";
    name: string;
    form: "pairs" | "teams" | "individual";
    date: string;
    club: string;
    preset: string;
    rules: Record<string, unknown>;
    commands: (Record<string, unknown>)[];
  };
  type Created = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    tournament: string;
  };
  type CrossTable = {
    rows: CrossTableRow[];
  };
  type CrossTableMatch = {
    match: string;
    round: number;
    opponent: string | null;
    imps: number[] | null;
    points: number | null;
    complete: boolean;
  };
  type CrossTableRow = {
    id: string;
    field: string | null;
    rank: number;
    score: number;
    matches: CrossTableMatch[];
  };
  type Deal = {
    board: number;
    hands: Record<string, string>;
    session: number;
    analysis: Analysis | null;
  };
  type DealList = {
    deals: DealView[];
  };
  type DealView = {
    board: number;
    hands: Record<string, string>;
    session: number;
    analysis: Analysis | null;
    dealer: "N" | "E" | "S" | "W";
    vulnerable: "None" | "NS" | "EW" | "All";
  };
  type Dealing = {
    due: number[];
    stored: number[];
    played: number[];
    fingerprints: SessionFingerprint[];
  };
  type DealsPreview = {
    boards: number[];
    replaces: number[];
    missing: number[];
    played_before: PlayedBefore[];
    notes: string[];
    deals: DealView[];
  };
  type DealsStored = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    boards: number[];
    replaces: number[];
    missing: number[];
    played_before: PlayedBefore[];
    notes: string[];
    analysis: AnalysisProgress;
  };
  type Dealt = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    due: number[];
    stored: number[];
    played: number[];
    fingerprints: SessionFingerprint[];
  };
  type Decided = {
    id: string;
    status: "accepted" | "refused" | "held";
    code: string;
    reason: string;
    details: Record<string, string | number>;
    table: string;
    type: "verdict";
  };
  type Describe = {
    id: string;
    type: "describe";
    name: string | null;
    date: string | null;
    club: string | null;
  };
  type DescribedMovement = {
    kind: string;
    title: string;
    rounds: number;
    boards_per_round: number;
    boards: number;
    boards_in_play: number;
    sit_out_boards: number;
    sharing: boolean;
    winners: number;
    sections: number;
    redeal: boolean;
    qf: number | null;
    command: Record<string, unknown>;
    entrants: number;
    copies: number;
    relays: Relay[];
    sittings: TableCardLine[];
  };
  type Difference = {
    line: number;
    figure: "place" | "percent" | "total" | "match" | "board";
    id: string;
    board: number | null;
    round: number | null;
    published: number;
    topboard: number;
    opponent: string;
  };
  type DirectorCall = {
    call: string;
    table: string;
    at: number;
  };
  type DirectorsMatchCard = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    tables: string[];
    length: number;
    scored: number;
    imps: number[];
    points: number[] | null;
    complete: boolean;
    winner: string | null;
    scale: ScaleAccount;
    margins: number[];
    bands: ((number | null)[] | null)[];
    points_from: ("scale" | "mismatch" | "default_win" | "default_loss" | "director" | "bye")[];
    ruling: MatchRuling;
    totals: MatchTotal[];
    segments: SegmentAccount[];
    boards: (SwingAccount | HiddenSwing)[];
    line_ups: LineUp[];
    total_versions: MatchTotal[];
    ruling_version: string | null;
  };
  type Disagreement = {
    gap: number;
    reason: "overtrick" | "undertrick" | "notrump" | "minor" | "two_hundred" | "doubled" | "made_or_down" | "game_bid" | "slam_bid" | "sacrifice" | "competing" | "passed_out" | null;
    against: OtherTables;
  };
  type Dismiss = {
    id: string;
    type: "dismiss";
    items: string[];
  };
  type DismissSuspect = {
    id: string;
    type: "dismiss_suspect";
    version: string;
  };
  type DismissTakeover = {
    id: string;
    type: "dismiss_takeover";
    table: string;
  };
  type DoubleDummy = {
    par: number;
    par_contracts: ParContract[];
    score: number | null;
    tricks: number | null;
    lead_cost: number | null;
  };
  type DrawNow = {
    id: string;
    type: "draw_now";
    round: number;
  };
  type EarlierRanksPage = {
    round: number;
    ranks: Record<string, Record<string, number>>;
  };
  type EditDraw = {
    id: string;
    type: "edit_draw";
    round: number;
    draw: string;
    exchange: [string, string] | null;
    sittings: Sitting[];
    allow: ("two_places" | "replayed_board" | "rematch" | "too_few_copies" | "bad_match")[];
  };
  type EditPerson = {
    id: string;
    type: "edit_person";
    person: string;
    version: string;
    details: PersonDetails;
  };
  type EnterFromUnit = {
    id: string;
    type: "enter_from_unit";
    load: number;
    result: UnitResult;
  };
  type EnterLate = {
    id: string;
    type: "enter_late";
    entrants: Entrant[];
    from_round: number;
    score: "none" | "own_average" | "average" | "average_plus" | "average_minus";
  };
  type Entrant = {
    id: string;
    players: Player[];
    team: string;
    club: string;
    field: string | null;
    categories: string[];
    carry_over: number;
    carry_over_boards: number;
    carry_over_percent: number | null;
    handicap: number;
    ranked: boolean;
    substitutes: Substitute[];
  };
  type EntrantChange = {
    id: string;
    before: Entrant | null;
    after: Entrant | null;
  };
  type EntrantHandicap = {
    entrant: string;
    handicap: number;
    players: HandicapWorking[];
    by_formula: number | null;
  };
  type EntrantStatus = {
    id: string;
    players: Player[];
    team: string;
    club: string;
    field: string | null;
    categories: string[];
    carry_over: number;
    carry_over_boards: number;
    carry_over_percent: number | null;
    handicap: number;
    ranked: boolean;
    substitutes: Substitute[];
    status: "playing" | "late" | "away" | "withdrawn";
    absences: AbsenceView[];
    stationary: FixedSeat | null;
  };
  type EntrantSummary = {
    id: string;
    place: Place | null;
    history: RankAfterRound[];
    seats: RoundSeats[];
    names: Record<string, NamedThroughout>;
    of?: number;
    page?: number;
    master_points?: number;
  };
  type EntryList = {
    entrants: Entrant[];
    notes: string[];
    replaces: string[];
  };
  type EntrySheet = {
    lines: SheetRow[];
  };
  type Erased = {
    events: number;
  };
  type Error = {
    type: "error";
    id: string | null;
    code: string;
    reason: string;
    details: Record<string, string | number>;
  };
  type EventHandicaps = {
    possible: boolean;
    automatic: boolean;
    formula: HandicapFormula | null;
    entrants: EntrantHandicap[];
  };
  type EventName = {
    id: string;
    name: string;
    day: string;
  };
  type EventPage = {
    name: string;
    date: string;
    club: string;
    form: "pairs" | "teams" | "individual";
    method: string;
    final: boolean;
    entrants: number;
    round: number;
    seated: number;
    rounds: number;
    sessions: SessionView[];
    qualifier: string | null;
    feeds: Record<string, string>;
    rankings: Record<string, RankingRule>;
    knockout: boolean;
    stage: "waiting" | "playing" | "finishing" | "over";
    arriving: boolean;
  };
  type EventTemplate = {
    event: TemplateEvent;
    settings: (Record<string, unknown>)[];
    entrants: (Record<string, unknown>)[];
    wishes: UsualMovement;
  };
  type Failure = {
    code: string;
    reason: string;
    details: Record<string, string | number>;
  };
  type Fault = {
    kind: "two_places" | "replayed_board" | "rematch" | "too_few_copies" | "bad_match" | "second_sit_out" | "no_place";
    round: number;
    message: string;
    entrants: string[];
    table: string;
    board: number;
    earlier_round: number;
    earlier_table: string;
  };
  type FederationCheck = {
    no_awards: string | null;
    unnumbered: Unnumbered[];
  };
  type FieldList = {
    form: "pairs" | "teams" | "individual";
    entrants: Entrant[];
    members: Member[];
  };
  type FileEvent = {
    id: string;
    type: "file_event";
    event: string;
    unlisted: boolean | null;
    archived: boolean | null;
    deleted: boolean | null;
  };
  type FillHalfTable = {
    id: string;
    type: "fill_half_table";
    entrant: Entrant;
    section: string | null;
    round: number | null;
  };
  type Final = {
    id: string;
    name: string;
    entrants: number;
    corrected: boolean;
  };
  type Finals = {
    finals: Final[];
  };
  type FinalsMade = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    finals: string[];
  };
  type FinalsPreview = {
    finals: PlannedFinal[];
    missing: number;
  };
  type FinishRound = {
    id: string;
    type: "finish_round";
    round: number;
    boards: number[];
  };
  type FixedSeat = {
    table: number;
    direction: "NS" | "EW";
  };
  type FormPoint = {
    day: string;
    percent: number;
    rating: number;
  };
  type FoundEntrant = {
    names: string[];
    team: string;
    by_round?: Record<string, string[]>;
    by_session?: Record<string, string[]>;
    id: string;
  };
  type FoundEntrants = {
    entrants: FoundEntrant[];
    more: number;
  };
  type FoundPlayer = {
    id: string;
    name: string;
    played: number;
  };
  type FoundPlayers = {
    players: FoundPlayer[];
    more: boolean;
  };
  type FoundTable = {
    tournament: string;
    key: string;
    choices?: NamedTableKey[];
  };
  type Frequency = {
    score: number;
    frequency: number;
    value: number;
  };
  type FrontPage = {
    id: string;
    name: string;
    tonight: ClubEvent[];
    coming: ClubEvent[];
    latest: ClubEvent[];
    ladders: LadderLeaders[];
    series: number;
    has_players: boolean;
    has_master_points: boolean;
  };
  type GiveNames = {
    id: string;
    type: "give_names";
    entrant: string;
    players: Player[];
  };
  type GiveUpHeld = {
    id: string;
    type: "give_up_held";
    command: string;
  };
  type GridPage = {
    rounds: MissingInRound[];
  };
  type GuideCard = {
    entrant: string;
    rounds: GuideCardLine[];
  };
  type GuideCardLine = {
    round: number;
    boards: number[];
    segment: number;
    shares_with: string[];
    table: string;
    direction: string;
    partner: string | null;
    opponents: string[];
  };
  type HandicapFormula = {
    par: number;
    share: number;
    recent: number;
    fewest: number;
    limit: number;
  };
  type HandicapWorking = {
    name: string;
    results: number;
    average: number | null;
    handicap: number;
  };
  type Health = {
    status: "ok";
  };
  type Hello = {
    type: "hello";
    key: string;
    device: string;
  };
  type HiddenBoard = {
    session: number;
    round: number;
    table: string;
    board: number;
    direction: "NS" | "EW" | null;
    partner: string | null;
    opponents: string[];
    hidden: true;
  };
  type HiddenSwing = {
    board: number;
    session: number;
    segment: number | null;
    hidden: true;
  };
  type ImportPeople = {
    id: string;
    type: "import_people";
    people: ListedPerson[];
    mark_left: boolean;
    version: string | null;
  };
  type ImportPreview = {
    name: string;
    date: string;
    club: string;
    form: "pairs" | "teams" | "individual";
    method: string;
    rules: Rules;
    entrants: number;
    results: number;
    deals: number;
    notes: string[];
    standings: StandingsRow[];
    differences: Difference[];
  };
  type Imported = {
    id: string;
    status: "accepted" | "refused" | "held" | "stored";
    code?: string;
    reason?: string;
    details?: Record<string, string | number>;
    table?: string;
    tournament: string;
    name: string;
    date: string;
    club: string;
    form: "pairs" | "teams" | "individual";
    method: string;
    rules: Rules;
    entrants: number;
    results: number;
    deals: number;
    notes: string[];
    standings: StandingsRow[];
    differences: Difference[];
  };
  type Invitation = {
    name: string;
    role: "owner" | "director" | "scorer" | "reader" | "publisher";
  };
  type Invited = {
    id: string;
    key: string;
  };
  type KeepApart = {
    id: string;
    type: "keep_apart";
    person: string;
    other: string;
  };
  type KeyRole = {
    role: "viewer" | "projector" | "table" | "director" | "system";
    staff_role: "owner" | "director" | "scorer" | "reader" | "publisher" | null;
    name: string;
    club: string;
  };
  type KnockoutMatch = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    tables: string[];
    length: number;
    scored: number;
    imps: number[];
    points: number[] | null;
    complete: boolean;
    winner: string | null;
    after: (string | null)[];
  };
  type KnockoutPlan = {
    seeds: string[];
    first_round: number;
    session: number;
    first_board: number;
    boards_per_segment: number;
    segments: number;
  };
  type KnockoutStage = {
    round: number;
    matches: KnockoutMatch[];
  };
  type KnockoutStages = {
    stages: KnockoutStage[];
  };
  type KnownPlayer = {
    player: Player;
    club: string;
    guest: boolean;
    plays_with: string;
  };
  type LadderDetail = {
    line: number;
    people: PersonName[];
    rank: number | null;
    shared: boolean;
    score: number;
    played: number;
    evenings: LadderEvening[];
  };
  type LadderEvening = {
    score: number;
    absent: boolean;
    verdict: "counted" | "not_best" | "same_partner";
    event: EventName;
    people: PersonName[];
    entrant: string | null;
    rank: number | null;
  };
  type LadderLeaders = {
    id: string;
    name: string;
    by: "player" | "pair";
    scoring: "percent" | "places";
    events: number;
    leaders: LadderPlace[];
  };
  type LadderLine = {
    line: number;
    people: PersonName[];
    rank: number | null;
    shared: boolean;
    score: number;
    played: number;
    recent: (LadderScore | null)[];
  };
  type LadderPage = {
    id: string;
    version: string;
    rules: SeriesRules;
    events: number;
    recent: EventName[];
    unscored: number;
    lines: LadderLine[];
    more: boolean;
  };
  type LadderPlace = {
    line: number;
    people: PersonName[];
    rank: number | null;
    shared: boolean;
    score: number;
    played: number;
  };
  type LadderScore = {
    score: number;
    absent: boolean;
    verdict: "counted" | "not_best" | "same_partner";
  };
  type LatestChanges = {
    changes: ChangeView[];
    more: boolean;
  };
  type LikePeople = {
    pairs: ([PersonView, PersonView])[];
    more: boolean;
  };
  type Line = {
    number: number;
    cells: string[];
  };
  type LineUp = {
    round: number;
    table: string;
    segment: number;
    team: string;
    players: number[];
  };
  type Link = {
    key: string;
  };
  type LinkAnswer = {
    may_work: boolean;
  };
  type LinkReport = {
    link: string;
    status: LinkStatus | null;
  };
  type LinkStatus = {
    state: "starting" | "linked" | "off" | "final" | "not_seated" | "unplayable" | "no_connector" | "unknown_event" | "rejected";
    reason: string;
  };
  type ListSample = {
    lines: Line[];
    columns: string[];
    first_line: number;
  };
  type ListedPerson = {
    name: string;
    member: string;
    club: string;
  };
  type ListedTournament = {
    name: string;
    date: string;
    club: string;
    form: "pairs" | "teams" | "individual";
    method: string;
    final: boolean;
    entrants: number;
    round: number;
    seated: number;
    rounds: number;
    sessions: SessionView[];
    qualifier: string | null;
    feeds: Record<string, string>;
    rankings: Record<string, RankingRule>;
    knockout: boolean;
    stage: "waiting" | "playing" | "finishing" | "over";
    arriving: boolean;
    id: string;
  };
  type ListsPage = {
    lists: string[];
  };
  type Load = {
    number: number;
    session: number;
    form: "pairs" | "teams" | "individual";
    method: "matchpoints" | "butler" | "cross_imps" | "imps" | "board_a_match";
    one_field: boolean;
    winners: number;
  };
  type MakeFinal = {
    id: string;
    type: "make_final";
    force: boolean;
  };
  type MatchCard = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    tables: string[];
    length: number;
    scored: number;
    imps: number[];
    points: number[] | null;
    complete: boolean;
    winner: string | null;
    scale: ScaleAccount;
    margins: number[];
    bands: ((number | null)[] | null)[];
    points_from: ("scale" | "mismatch" | "default_win" | "default_loss" | "director" | "bye")[];
    ruling: MatchRuling;
    totals: MatchTotal[];
    segments: SegmentAccount[];
    boards: (SwingAccount | HiddenSwing)[];
    line_ups: LineUp[];
  };
  type MatchRules = {
    scale: "wbf_continuous" | "wbf_discrete" | "wbf_25" | "own_table" | "imps";
    pairs_by_vp: boolean;
    knockout: boolean;
    knockout_from: number;
    own_table: Band[];
    whole_imps: boolean;
    bye: "none" | "own_average" | "average" | "average_plus" | "average_minus" | number;
    default_win: "none" | "own_average" | "average" | "average_plus" | "average_minus" | number;
    default_loss: "none" | "own_average" | "average" | "average_plus" | "average_minus" | number;
    board_win: 1 | 2;
    board_win_margin: number;
  };
  type MatchRuling = {
    carry_over: Record<string, number>;
    fines: Record<string, number>;
    defaulted: string[];
    mismatched: string[];
    points: Record<string, number>;
    winner: string | null;
    reason: string;
  };
  type MatchRulingChange = {
    kind: "ruling";
    match: string;
    teams: string[];
    before: MatchRuling;
    after: MatchRuling;
  };
  type MatchSummary = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    tables: string[];
    length: number;
    scored: number;
    imps: number[];
    points: number[] | null;
    complete: boolean;
    winner: string | null;
  };
  type MatchTotal = {
    match: string;
    segment: number | null;
    home: string;
    away: string;
    home_imps: number;
    away_imps: number;
    deleted: boolean;
    version: string;
    at: number;
  };
  type MatchView = {
    match: string;
    home: string;
    away: string | null;
    rounds: number[];
    tables: string[];
    length: number;
    scored: number;
    imps: number[];
    points: number[] | null;
    complete: boolean;
    winner: string | null;
    scale: ScaleAccount;
    margins: number[];
    bands: ((number | null)[] | null)[];
    points_from: ("scale" | "mismatch" | "default_win" | "default_loss" | "director" | "bye")[];
    ruling: MatchRuling;
    totals: MatchTotal[];
    segments: SegmentAccount[];
    boards: (SwingAccount | HiddenSwing)[];
  };
  type MatchedEntryList = {
    entrants: Entrant[];
    notes: string[];
    replaces: string[];
    matches: NameMatch[];
  };
  type MatchesPage = {
    round: number;
    victory_points: boolean;
    matches: MatchSummary[];
  };
  type Member = {
    member: string;
    name: string;
    club: string;
  };
  type MemberList = {
    members: Member[];
    notes: string[];
  };
  type MemberTwice = {
    member: string;
    entrant: string;
  };
  type MergePeople = {
    id: string;
    type: "merge_people";
    person: string;
    version: string;
    other: string;
    other_version: string;
  };
  type MissingInRound = {
    round: number;
    count: number;
    tables: string[];
  };
  type MonradPlan = {
    rounds: number;
    boards_per_round: number;
    first_board: number;
    first_round: number;
    opening_rounds: 1 | 2 | null;
    opening: "lot" | "number" | "seeded";
    seeding: string[];
    lag: 0 | 1 | null;
    seed: string | null;
    keep_apart: string[][];
    keep_apart_rounds: number | null;
    danish_rounds: number;
    odd: "bye" | "short_triangle" | "long_triangle";
    north_south: "balanced" | "higher";
    publish: "automatic" | "draft";
  };
  type MoveResult = {
    id: string;
    seen: string[];
    type: "move_result";
    round: number;
    table: string;
    board: number;
    to_board: number;
  };
  type Movement = {
    kind: "mitchell" | "mitchell_switched" | "web" | "hesitation" | "howell" | "barometer" | "round_robin" | "double_round_robin" | "american_whist" | "individual" | "rainbow" | "custom";
    rounds: number | null;
    boards_per_round: number;
    first_board: number;
    copies: number | null;
    winners: 1 | 2 | null;
    section: string;
    session: number;
    phantom: number | null;
    redeal: boolean;
    sittings: Sitting[];
  };
  type MovementCards = {
    sections: SectionCards[];
    faults: Fault[];
    set_aside: ResultView[];
  };
  type NameMatch = {
    entrant: string;
    place: number;
    people: KnownPlayer[];
  };
  type NamedTableKey = {
    tournament: string;
    key: string;
    name: string;
  };
  type NamedThroughout = {
    names: string[];
    team: string;
    by_round?: Record<string, string[]>;
    by_session?: Record<string, string[]>;
  };
  type NamesOnPage = {
    names: Record<string, NamedThroughout>;
  };
  type NewClub = {
    id: string;
    name: string;
  };
  type NextSeat = {
    entrant: string;
    round: number;
    table: string;
    seat: string | null;
  };
  type OfferedCommand = {
    table: string;
    command: Command | WithheldResult;
  };
  type OfferedCommands = {
    commands: OfferedCommand[];
  };
  type OldFileAdded = {
    status: "added" | "known";
    event: EventName;
    notes: string[];
  };
  type OtherChange = {
    kind: "entrant" | "description" | "session_date" | "form" | "rules" | "reveal" | "publication" | "prizes" | "members" | "handicaps" | "finals" | "qualifier" | "plans" | "absence" | "stationary" | "round" | "draft" | "adjustment" | "total" | "ruling" | "line_up" | "deal" | "clock" | "announcement" | "projector" | "item" | "suspect" | "final" | "code" | "call" | "takeover" | "held" | "plan" | "knockout" | "movement" | "drawn";
    about: string;
    before: unknown;
    after: unknown;
  };
  type OtherMovements = {
    entrants: number;
    suggestions: Suggestion[];
  };
  type OtherTables = {
    outcome: Outcome;
    count: number;
  };
  type Outcome = {
    status: "played" | "not_played" | "late_play" | "skipped" | "pending" | "deleted";
    contract: string | null;
    declarer: "N" | "E" | "S" | "W" | null;
    tricks: number | null;
    lead: string | null;
    score: number | null;
    vulnerable: "None" | "NS" | "EW" | "All" | null;
    ns_award: Artificial | Assigned | null;
    ew_award: Artificial | Assigned | null;
    group: string;
    note: string;
  };
  type OwnShare = {
    score: number;
    share: number;
    value: number;
  };
  type Page = {
    type: "page";
    page: string;
    data: EventPage | Record<string, NamedThroughout> | SeatingPage | ListsPage | BoardsPage | PublicFingerprint[] | number[] | Clock | Announcement[] | Record<string, Programme> | CeremonyPage | Reveal | CopyPage | string | TablePage | PlacePage | number | AttentionPage | BridgematesPage | CallsPage | CeremonyStepsPage | GridPage | RevisionPage | SuspectsPage | Record<string, number> | RoundsOverPage | PresencePage | EarlierRanksPage | RankingPage | MatchesPage | BracketPage | null;
  };
  type PairingLink = {
    link: string;
  };
  type PairsExplanation = {
    id: string;
    names: Record<string, NamedThroughout>;
    team: string;
    handicap: number;
    above: Place | null;
    place: Place | null;
    below: Place | null;
    lists: Record<string, Place>;
    tiebreaks?: TiebreakAccount[];
    method: string;
    boards: (BoardAccount | HiddenBoard)[];
    adjustments: AdjustmentAccount[];
    total: TotalAccount;
  };
  type PairsMatchAccount = {
    match: string;
    round: number;
    home: string;
    away: string | null;
    scale: ScaleAccount;
    scores: number[] | null;
    bands: ((number | null)[] | null)[] | null;
    points: number[];
    points_from: ("scale" | "mismatch" | "default_win" | "default_loss" | "director" | "bye")[];
  };
  type ParContract = {
    contract: string;
    declarer: "N" | "E" | "S" | "W";
    tricks: number;
  };
  type Partnership = {
    id: string;
    name: string;
    played: number;
    average: number | null;
  };
  type PauseClock = {
    id: string;
    type: "pause_clock";
    reset: boolean;
  };
  type People = {
    people: PersonView[];
    more: boolean;
    members: number;
  };
  type PeoplePreview = {
    people: ListedPerson[];
    version: string;
    notes: string[];
    counts: Record<string, number>;
    added: PersonView[];
    corrected: Corrected[];
    missing: PersonView[];
  };
  type PermanentCards = {
    tables: Record<string, string>;
  };
  type PersonDetails = {
    name: string;
    member: string;
    club: string;
    status: "member" | "guest" | "left";
    private: boolean;
  };
  type PersonName = {
    id: string;
    name: string;
  };
  type PersonRecord = {
    id: string;
    name: string;
    version: string;
    member: string;
    club: string;
    status: "member" | "guest" | "left" | "erasing" | "erased";
    private: boolean;
    played: number;
    last_played: string | null;
    changed: number;
    changed_by: string;
    former_numbers: string[];
    results: PlayedAs[];
  };
  type PersonView = {
    id: string;
    name: string;
    version: string;
    member: string;
    club: string;
    status: "member" | "guest" | "left" | "erasing" | "erased";
    private: boolean;
    played: number;
    last_played: string | null;
  };
  type Ping = {
    type: "ping";
  };
  type Place = {
    id: string;
    field: string | null;
    rank: number;
    shared: boolean;
    score: number;
    percent: number | null;
    boards: number;
    tiebreaks: Record<string, number>;
  };
  type PlacePage = {
    place: Place;
    page: number;
  };
  type PlanAnswer = {
    plan: UnitPlan | null;
  };
  type PlannedFinal = {
    letter: string;
    qualifier: Qualifier;
  };
  type PlayExplanation = {
    method: string;
    boards: (BoardAccount | HiddenBoard)[];
    adjustments: AdjustmentAccount[];
    total: TotalAccount;
  };
  type PlayView = {
    turn: "N" | "E" | "S" | "W" | null;
    tricks: Trick[];
    won: Record<string, number>;
    choices: CardChoice[];
  };
  type PlayedAs = {
    event: EventName;
    name: string;
    member: string;
    partners: PersonName[];
  };
  type PlayedBefore = {
    board: number;
    session: number;
    event: string;
    name: string;
    day: string;
    as_board: number;
  };
  type Player = {
    name: string;
    member: string;
    person: string;
    private: boolean;
  };
  type PlayerHandicap = {
    name: string;
    results: number;
    average: number | null;
    handicap: number;
  };
  type PlayerLadder = {
    line: number;
    people: PersonName[];
    rank: number | null;
    shared: boolean;
    score: number;
    played: number;
    series: SeriesName;
    of: number;
    page: number;
  };
  type PlayerPage = {
    id: string;
    name: string;
    results: PlayerResult[];
    more: boolean;
    played: number;
    wins: number;
    average: number | null;
    best: number | null;
    rating: PlayerRating | null;
    handicap: PlayerHandicap | null;
    formula: HandicapFormula;
    form: FormPoint[];
    partners: Partnership[];
    ladders: PlayerLadder[];
    season_starts: number;
    master_points: SeasonPoints[];
  };
  type PlayerRating = {
    value: number;
    boards: number;
    provisional: boolean;
  };
  type PlayerResult = {
    event: EventName;
    form: "pairs" | "teams" | "individual";
    method: string;
    entrant: string;
    team: string;
    partners: PersonName[];
    field: string | null;
    rank: number;
    shared: boolean;
    of: number;
    score: number;
    percent: number | null;
    master_points: number;
  };
  type PlayerResults = {
    results: PlayerResult[];
    more: boolean;
  };
  type PointsLine = {
    person: PersonName;
    rank: number;
    points: number;
    awards: number;
  };
  type PointsTable = {
    season_starts: number;
    tables: SeasonPoints[];
    season: number | null;
    kind: string | null;
    lines: PointsLine[];
    more: boolean;
  };
  type Pong = {
    type: "pong";
    time: number;
  };
  type PrepareUnits = {
    id: string;
    type: "prepare_units";
    loaded: number;
    delivered: number;
  };
  type PresencePage = {
    online: string[];
    stalled: boolean;
    bridgemates?: LinkStatus;
  };
  type Preview = {
    command: Command;
    verdict: Verdict;
    results: ResultChange[];
    not_fitting: ResultView[];
    seating: RoundChange[];
    matches: (TotalChange | MatchRulingChange)[];
    others: OtherChange[];
    attention: AttentionItem[];
    standings: StandingsChange;
  };
  type PrizeAward = {
    prizes: PrizeView[];
    winners: StandingsRow[];
    each: number;
    by_lot: boolean;
    not_awarded: "no_list" | "no_field" | "many_fields" | "too_few" | "large_tie" | "nobody_left" | null;
  };
  type PrizeList = {
    prizes: Prizes[];
    lists: string[];
    fields: Record<string, string[]>;
    awards: PrizeAward[] | null;
    paid: number;
    left_over: number;
  };
  type PrizeView = {
    list: string;
    field: string | null;
    place: number;
    value: number;
    description: string;
    indivisible: boolean;
    in_addition: boolean;
    minimum_entry: number;
  };
  type Prizes = {
    list: string;
    field: string | null;
    values: number[];
    description: string;
    indivisible: boolean;
    in_addition: boolean;
    minimum_entry: number;
  };
  type Programme = {
    panels: ("ranking" | "seating" | "matches" | "cross_table" | "bracket" | "clock" | "announcements" | "qr")[];
    lists: string[];
    seconds: number;
    qr: boolean;
  };
  type PublicAddress = {
    origin: string | null;
    club: string | null;
  };
  type PublicFingerprint = {
    fingerprint: string;
    at: number;
    session: number;
    boards: number[];
    late: boolean;
    changed: number[];
    text: string | null;
  };
  type Publication = {
    club_number: string;
    event_code: string;
    charge_code: string;
    master_point_scale: string;
    master_point_type: string;
    contact_name: string;
    contact_email: string;
    awards: AwardBand[];
    award_scale: "ebu-club" | "ebu-district" | "ebu-county" | "abf-green" | "abf-red" | "acbl-club" | null;
  };
  type PublishDraft = {
    id: string;
    type: "publish_draft";
    round: number;
    draw: string;
  };
  type PublishSeating = {
    id: string;
    type: "publish_seating";
    sittings: Sitting[];
    allow: ("two_places" | "replayed_board" | "rematch" | "too_few_copies" | "bad_match")[];
  };
  type Publishing = {
    status: Status | null;
    by_flag: boolean;
  };
  type Qualifier = {
    event: string;
    first_place: number;
    last_place: number | null;
    percent: number;
    entrants: Entrant[];
  };
  type RankAfterRound = {
    round: number;
    rank: number;
  };
  type RankingPage = {
    page: number;
    pages: number;
    final: boolean;
    columns: string[];
    rows: ([string, string | null, number, boolean, number, number | null, number, Record<string, number>])[];
  };
  type RankingRow = {
    names: string[];
    team: string;
    id: string;
    field: string | null;
    rank: number;
    shared: boolean;
    score: number;
    percent: number | null;
    boards: number;
    tiebreaks: Record<string, number>;
    handicap: number;
    master_points: number | null;
    substitutes: string[];
  };
  type RankingRule = {
    when: "live" | "completed_boards" | "completed_rounds" | "final";
    frozen_after: number | null;
  };
  type RecordAnalysis = {
    id: string;
    type: "record_analysis";
    session: number;
    board: number;
    hands: Record<string, string>;
    analysis: Analysis;
  };
  type RecordSitting = {
    id: string;
    seen: string[];
    type: "record_sitting";
    round: number;
    table: string;
    draw: string | null;
    segment: number | null;
    ns: string[] | null;
    ew: string[] | null;
    boards: number[] | null;
  };
  type Redraw = {
    id: string;
    type: "redraw";
    round: number;
    draw: string;
  };
  type Reinstate = {
    id: string;
    type: "reinstate";
    entrant: string;
    from_round: number;
  };
  type Relay = {
    round: number;
    boards: number[];
    from_table: string | null;
    to_table: string | null;
  };
  type RemoveDeals = {
    id: string;
    type: "remove_deals";
    session: number | null;
  };
  type RemoveEntrants = {
    id: string;
    type: "remove_entrants";
    entrants: string[];
  };
  type RemoveSeries = {
    id: string;
    type: "remove_series";
    series: string;
    version: string;
  };
  type Reopen = {
    id: string;
    type: "reopen";
  };
  type ReplaceCards = {
    id: string;
    type: "replace_cards";
  };
  type Restored = {
    id: string;
    name: string;
    status: "added" | "unchanged" | "updated" | "replaced";
    newer: number;
    kept: string | null;
  };
  type RestoredTournaments = {
    tournaments: Restored[];
  };
  type ResultChange = {
    round: number;
    table: string;
    board: number;
    before: ResultView | null;
    after: ResultView;
  };
  type ResultHistory = {
    adjustments: Adjustment[];
    results: SlotVersions[];
  };
  type ResultView = {
    round: number;
    table: string;
    board: number;
    ns: string[];
    ew: string[];
    outcome: Outcome | null;
    version: string;
    by: "table" | "director";
    author: string;
    at: number;
    session: number;
    section: string;
  };
  type Reveal = {
    public: RankingRule;
    projector: RankingRule;
    tables: RankingRule;
    director: RankingRule;
    boards: "completed_boards" | "completed_rounds" | "final";
    travellers: "at_once" | "round_end" | "never";
    hands: "at_once" | "round_end" | "never";
    running_scores: boolean;
    playing_director: string | null;
  };
  type RevealPrizes = {
    id: string;
    type: "reveal_prizes";
    step: number | null;
    was: number | null;
  };
  type Review = {
    entrant: string;
    method: string;
    whole: boolean;
    total: Worth;
    at_matchpoints: ReviewPlace | null;
    at_imps: ReviewPlace | null;
    boards: ReviewBoard[];
    sit_outs: SitOut[];
    split: Split;
    averages: RoleAverage[];
    contracts: Contracts;
    disagreements: number[];
    best: number[];
    worst: number[];
    costly_leads: number[];
    leads_checked: number;
  };
  type ReviewBoard = {
    percent: number;
    imps: number;
    session: number;
    board: number;
    round: number;
    direction: "NS" | "EW";
    outcome: Outcome;
    score: number | null;
    role: "declaring" | "defending" | null;
    player: number | null;
    one_more: Worth | null;
    one_fewer: Worth | null;
    others: number;
    usual: OtherTables | null;
    as_usual: boolean | null;
    tricks: number | null;
    in_strain: number;
    from_tricks: Worth | null;
    has_deal: boolean;
    double_dummy: DoubleDummy | null;
    difference: Disagreement | null;
  };
  type ReviewPlace = {
    rank: number;
    shared: boolean;
    of: number;
    official: boolean;
  };
  type RevisionPage = {
    revision: number;
  };
  type RevokeCode = {
    id: string;
    type: "revoke_code";
    table: string;
  };
  type RevokeStaff = {
    id: string;
    type: "revoke_staff";
    staff: string;
  };
  type RoleAverage = {
    percent: number;
    imps: number;
    role: "declaring" | "defending";
    player: number | null;
    name: string;
    boards: number;
    tricks: number | null;
    double_dummy_tricks: number | null;
  };
  type RoomResult = {
    round: number;
    table: string;
    ns: string;
    ew: string;
    outcome: Outcome;
  };
  type RoundChange = {
    round: number;
    draft: boolean;
    before: SeatedTable[];
    after: SeatedTable[];
  };
  type RoundDraw = {
    round: number;
    draw: string;
  };
  type RoundProgress = {
    round: number;
    due: number[];
    missing: number[];
  };
  type RoundSeats = {
    round: number;
    sittings: SeatedTable[];
  };
  type RoundsOverPage = {
    complete: number;
    final: boolean;
  };
  type RuleOnMatch = {
    id: string;
    type: "rule_on_match";
    match: string;
    ruling: MatchRuling;
    replaces: string | null;
  };
  type Rules = {
    method: "matchpoints" | "butler" | "cross_imps" | "imps" | "board_a_match";
    matchpoint_scale: "2/1/0" | "1/0.5/0" | "zero_based";
    butler: ButlerRules;
    cross_imp_divisor: "comparisons" | "none" | "results" | "root";
    average_plus_imps: number;
    neuberg: boolean;
    small_fouled_groups: "ebu" | "acbl" | "neuberg";
    sections: "across" | "apart";
    board_decimals: number | null;
    tie_decimals: number | null;
    factor_totals: boolean;
    totals_per_board: boolean;
    own_average: boolean;
    lone_score_both_ways: boolean;
    sit_out: "none" | "own_average" | "average" | "average_plus" | "average_minus";
    monrad_lag: 0 | 1;
    matches: MatchRules;
    tiebreaks: Tiebreak[];
  };
  type ScaleAccount = {
    name: string;
    drawn: number;
    most: number | null;
    half_match?: boolean;
  };
  type Scorecard = {
    sittings: ScorecardSitting[];
    names: Record<string, NamedThroughout>;
  };
  type ScorecardBoard = {
    session: number;
    board: number;
    outcome: Outcome | null;
    value: number | null;
    percent: number | null;
  };
  type ScorecardSitting = {
    round: number;
    table: string;
    direction: "NS" | "EW";
    partner: string | null;
    against: string[];
    boards: ScorecardBoard[];
  };
  type SeasonPoints = {
    season: number;
    kind: string;
    points: number;
  };
  type SeatedBoards = {
    round: number;
    table: string;
    session: number;
    segment: number;
    draw: string;
    ns: string[];
    ew: string[];
    boards: number[];
    versions: (string | null)[];
    due: boolean[];
  };
  type SeatedTable = {
    table: string;
    ns: string[];
    ew: string[];
    boards: number[];
    match?: string;
    segment?: number;
    sit_out_score?: "none" | "own_average" | "average" | "average_plus" | "average_minus";
  };
  type SeatingPage = {
    round: number;
    draw: string;
    sittings: SeatedTable[];
  };
  type SectionCards = {
    session: number;
    section: string;
    title: string | null;
    movement: Movement | null;
    qf: number | null;
    tables: TableCard[];
    guides: GuideCard[];
    relays: Relay[];
  };
  type SegmentAccount = {
    segment: number;
    boards: number[];
    imps: number[] | null;
  };
  type Send = {
    type: "command";
    command: Command;
  };
  type SeriesDefinition = {
    id: string;
    version: string;
    rules: SeriesRules;
  };
  type SeriesEvents = {
    events: EventName[];
    unscored: EventName[];
    taken_out: EventName[];
  };
  type SeriesList = {
    series: SeriesDefinition[];
  };
  type SeriesName = {
    id: string;
    name: string;
    by: "player" | "pair";
    scoring: "percent" | "places";
  };
  type SeriesRules = {
    name: string;
    first_day: string | null;
    last_day: string | null;
    weekdays: number[];
    named: string;
    added: string[];
    taken_out: string[];
    by: "player" | "pair";
    scoring: "percent" | "places";
    points: number[];
    best: number | null;
    minimum: number;
    per_partner: number | null;
    absence: "nothing" | "fixed" | "average";
    absence_score: number;
    absences: number | null;
  };
  type ServerMessage = Welcome | Page | Stored | Decided | Error | Pong;
  type SessionFingerprint = {
    fingerprint: string;
    at: number;
    session: number;
    boards: number[];
    late: boolean;
    changed: number[];
    has_text: boolean;
  };
  type SessionView = {
    session: number;
    date: string;
    first_round: number;
    last_round: number;
  };
  type SetAway = {
    id: string;
    seen: string[];
    type: "set_away";
    entrant: string;
    from_round: number;
    through_round: number;
    score: "none" | "own_average" | "average" | "average_plus" | "average_minus";
    opponents: "none" | "own_average" | "average" | "average_plus" | "average_minus" | null;
  };
  type SetClock = {
    id: string;
    type: "set_clock";
    length: number | null;
    automatic: boolean | null;
    changeover: number | null;
  };
  type SetDeals = {
    id: string;
    type: "set_deals";
    deals: Deal[];
    keep: "none" | "played" | "stored";
    salt: string;
  };
  type SetEntrants = {
    id: string;
    type: "set_entrants";
    entrants: Entrant[];
  };
  type SetFinals = {
    id: string;
    type: "set_finals";
    finals: string[];
  };
  type SetLastRound = {
    id: string;
    seen: string[];
    type: "set_last_round";
    round: number;
    results: "keep" | "cancel";
  };
  type SetLineUp = {
    id: string;
    type: "set_line_up";
    round: number;
    table: string;
    segment: number;
    team: string;
    players: number[] | null;
  };
  type SetMembers = {
    id: string;
    type: "set_members";
    members: Member[];
  };
  type SetMovement = {
    id: string;
    type: "set_movement";
    movement: Movement;
    entrants: string[];
    sections: string[];
    stationary: string[];
    keep_starts: boolean | null;
    set_aside: boolean;
    allow: ("two_places" | "replayed_board" | "rematch" | "too_few_copies" | "bad_match")[];
    newcomers: Entrant[];
    from_round: number | null;
    score: "none" | "own_average" | "average" | "average_plus" | "average_minus";
    crossover: boolean;
  };
  type SetPrizes = {
    id: string;
    type: "set_prizes";
    prizes: Prizes[];
  };
  type SetProjector = {
    id: string;
    type: "set_projector";
    name: string;
    programme: Programme | null;
  };
  type SetPublication = {
    id: string;
    type: "set_publication";
    settings: Record<string, unknown>;
  };
  type SetQualifier = {
    id: string;
    type: "set_qualifier";
    qualifier: Qualifier;
    decline: boolean;
  };
  type SetSeries = {
    id: string;
    type: "set_series";
    rules: SeriesRules;
    series: string | null;
    version: string;
  };
  type SetSessionDate = {
    id: string;
    type: "set_session_date";
    session: number;
    date: string;
  };
  type SetStationary = {
    id: string;
    type: "set_stationary";
    entrant: string;
    seat: FixedSeat | null;
  };
  type SetSubstitutes = {
    id: string;
    type: "set_substitutes";
    entrant: string;
    substitutes: Substitute[];
  };
  type Settings = {
    id: string;
    version: string;
    changed: number;
    changed_by: string;
    removed: boolean;
    name: string;
    season_starts: number;
    handicaps: HandicapFormula;
    cards: number;
  };
  type SettleOffered = {
    id: string;
    type: "settle_offered";
    take: string[];
    leave: string[];
  };
  type Setup = {
    form: "pairs" | "teams" | "individual";
    rules: Rules;
    preset: string | null;
    plan: MonradPlan | null;
    knockout: KnockoutPlan | null;
    draws: RoundDraw[];
    entrants: EntrantStatus[];
  };
  type SheetRow = {
    round: number;
    table: string;
    board: number;
    session: number;
    segment: number | null;
    draw: string | null;
    ns: string[];
    ew: string[];
    version: string | null;
    outcome: Outcome | null;
    hidden: boolean;
    due: boolean;
  };
  type ShowLink = {
    id: string;
    type: "show_link";
    entrant: string;
    round: number;
  };
  type SitOut = {
    percent: number;
    imps: number;
    session: number;
    board: number;
  };
  type SiteWritten = {
    folder: string | null;
    written: string[];
    unchanged: number;
    removed: string[];
  };
  type Sitting = {
    round: number;
    table: number;
    ns: string[];
    ew: string[];
    boards: number[];
    section: string;
    session: number;
    segment: number;
    match: string;
    half_match: boolean;
    sit_out_score: "none" | "own_average" | "average" | "average_plus" | "average_minus" | null;
    shares_boards: boolean;
    redealt: boolean;
  };
  type SlotVersions = {
    round: number;
    table: string;
    board: number;
    versions: ResultView[];
  };
  type SlotView = {
    round: number;
    table: string;
    board: number;
  };
  type SolverStatus = {
    available: boolean;
  };
  type Split = {
    contracts: Worth;
    declaring: Worth;
    defending: Worth;
    unsplit: Worth;
  };
  type SplitPerson = {
    id: string;
    type: "split_person";
    person: string;
    version: string;
    events: string[];
    details: PersonDetails;
  };
  type Staff = {
    staff: StaffView[];
  };
  type StaffView = {
    id: string;
    name: string;
    role: "owner" | "director" | "scorer" | "reader" | "publisher";
    invited: number;
    invited_by: string;
  };
  type Stages = {
    plan: MonradPlan | null;
    knockout: KnockoutPlan | null;
    movements: Movement[];
    sessions: number[];
    playing: number;
    begun: boolean;
  };
  type StandingsChange = {
    before: StandingsRow[];
    after: StandingsRow[];
  };
  type StandingsRow = {
    names: string[];
    team: string;
    id: string;
    field: string | null;
    rank: number;
    shared: boolean;
    score: number;
    percent: number | null;
    boards: number;
    tiebreaks: Record<string, number>;
  };
  type StartClock = {
    id: string;
    type: "start_clock";
    afresh: boolean;
  };
  type StartKnockout = {
    id: string;
    type: "start_knockout";
    seeds: string[];
    top: number | null;
    boards_per_segment: number;
    segments: number;
  };
  type StartLink = {
    language: "en" | "nb";
  };
  type StartMonrad = {
    id: string;
    type: "start_monrad";
    plan: MonradPlan;
  };
  type Status = {
    origin: string;
    club: string;
    state: "connecting" | "sending" | "live" | "offline" | "refused";
    code: string;
    reason: string;
    as_of: number | null;
    waiting: number;
    unsent: UnsentEvent[];
  };
  type Stored = {
    type: "stored";
    id: string;
  };
  type SubmitMatchTotal = {
    id: string;
    type: "submit_match_total";
    match: string;
    segment: number | null;
    home: string;
    away: string;
    home_imps: number;
    away_imps: number;
    delete: boolean;
    replaces: string | null;
  };
  type SubmitResult = {
    id: string;
    type: "submit_result";
    round: number;
    table: string;
    board: number;
    outcome: Outcome;
    draw: string | null;
    replaces: string | null;
    ns: string[] | null;
    ew: string[] | null;
    accepted_before: boolean;
  };
  type Subscribe = {
    type: "subscribe";
    pages: string[];
    paced: boolean;
    compressed: boolean;
  };
  type Substitute = {
    player: Player;
    place: number;
    session: number | null;
    from_round: number;
    through_round: number | null;
  };
  type SuggestedPlayer = {
    player: Player;
    club: string;
    guest: boolean;
    plays_with: string;
    usual: boolean;
    exact: boolean;
    entered: string[];
  };
  type SuggestedPlayers = {
    register: boolean;
    suggestions: SuggestedPlayer[];
    entered: string[];
  };
  type Suggestion = {
    kind: string;
    title: string;
    rounds: number;
    boards_per_round: number;
    boards: number;
    boards_in_play: number;
    sit_out_boards: number;
    sharing: boolean;
    winners: number;
    sections: number;
    redeal: boolean;
    qf: number | null;
    command: Record<string, unknown>;
  };
  type Suggestions = {
    suggestions: Suggestion[];
  };
  type Suspect = {
    round: number;
    table: string;
    board: number;
    version: string;
    ns: string[];
    ew: string[];
    outcome: SuspectOutcome;
    reasons: string[];
  };
  type SuspectOutcome = {
    contract: string | null;
    declarer: "N" | "E" | "S" | "W" | null;
    tricks: number | null;
    lead: string | null;
    score: number | null;
  };
  type SuspectsPage = {
    suspects: Suspect[];
    more: boolean;
  };
  type SwapSides = {
    id: string;
    seen: string[];
    type: "swap_sides";
    round: number;
    table: string;
    board: number | null;
    draw: string | null;
  };
  type SwingAccount = {
    board: number;
    session: number;
    segment: number | null;
    basis: "compared" | "artificial" | "fouled" | "same_direction" | "not_played" | "waiting";
    values: number[] | null;
    results: RoomResult[];
  };
  type TableBoard = {
    board: number;
    version?: string;
    status?: "played" | "not_played" | "late_play" | "skipped" | "pending" | "deleted";
    by?: "table" | "director";
    outcome?: Outcome;
    traveller?: boolean;
  };
  type TableCall = {
    call: string;
    answered: boolean;
    at: number;
  };
  type TableCard = {
    table: string;
    rounds: TableCardLine[];
  };
  type TableCardLine = {
    round: number;
    boards: number[];
    segment: number;
    shares_with: string[];
    table: number;
    ns: string[];
    ew: string[];
  };
  type TableChange = {
    round: number;
    table: string;
    before: SeatedTable[];
    after: SeatedTable[];
  };
  type TableComparison = {
    match: string;
    teams: string[];
    versions: number;
  };
  type TableEntrant = {
    team: string;
    players: Player[];
    twice: MemberTwice[];
  };
  type TableHolder = {
    device: string;
    turn: number;
  };
  type TablePage = {
    table: string;
    holder: TableHolder | null;
    call: TableCall | null;
    entrants: Record<string, TableEntrant>;
    sittings: TableSitting[];
    comparison: TableComparison | null;
    links: boolean;
  };
  type TableProgress = {
    tables: string[];
    devices: string[];
    boards: ([number, number])[];
    rounds: RoundProgress[];
  };
  type TableSitting = {
    round: number;
    session: number;
    segment: number;
    draw: string;
    ns: string[];
    ew: string[];
    boards: TableBoard[];
    finished: boolean;
    line_ups: Record<string, number[]>;
    next: NextSeat[];
  };
  type Takeover = {
    table: string;
    at: number;
  };
  type TeamsExplanation = {
    id: string;
    names: Record<string, NamedThroughout>;
    team: string;
    handicap: number;
    above: Place | null;
    place: Place | null;
    below: Place | null;
    lists: Record<string, Place>;
    tiebreaks?: TiebreakAccount[];
    method: string;
    ranked_by: "points" | "round_reached";
    carry_over: number;
    adjustments: Adjustment[];
    score: number;
    matches: MatchView[];
    match_points: number;
  };
  type TemplateEvent = {
    form: "pairs" | "teams" | "individual";
    club: string;
    rules: Rules;
  };
  type Tiebreak = {
    name: "koya" | "direct_encounter" | "buchholz" | "sonneborn_berger" | "wins" | "imp_quotient";
    limit: number;
    stepwise: "extended" | "reduced" | null;
    cut_lowest: number;
    cut_highest: number;
    half_for_draw: boolean;
  };
  type TiebreakAccount = {
    tiebreak: string;
    value: number;
    limit: number | null;
    decided: boolean;
    behind: TiebreakRival[];
    level_with: TiebreakRival[];
    ahead_of: TiebreakRival[];
    counted: TiebreakTerm[];
  };
  type TiebreakRival = {
    id: string;
    value: number;
  };
  type TiebreakTerm = {
    opponent: string | null;
    round: number;
    points: number;
    opponent_total: number;
    imps_won: number;
    imps_lost: number;
    adds: number;
  };
  type TotalAccount = {
    earned: number;
    played_for: number;
    factored_to: number;
    factored: number;
    carry_over: number;
    carry_over_boards: number;
    score: number;
    percent: number | null;
    average?: number;
    most?: number;
  };
  type TotalChange = {
    kind: "total";
    match: string;
    teams: string[];
    before: MatchTotal | null;
    after: MatchTotal;
  };
  type Tournaments = {
    tournaments: ListedTournament[];
  };
  type TravellerRow = {
    round: number | null;
    table: string | null;
    section: string;
    ns: string[];
    ew: string[];
    outcome: Outcome;
    ns_value: number | null;
    ew_value: number | null;
    ns_percent: number | null;
    ew_percent: number | null;
    datum: number | null;
    count: number;
  };
  type Trick = {
    leader: "N" | "E" | "S" | "W";
    cards: string[];
    winner: "N" | "E" | "S" | "W" | null;
  };
  type TypedCode = {
    code: string;
    today?: string;
  };
  type Undo = {
    id: string;
    type: "undo";
    version: string;
  };
  type UnitBatch = {
    load: number;
    position: number;
    everything: boolean;
    results: UnitResult[];
    seats: UnitSeat[];
    calls: UnitCall[];
  };
  type UnitCall = {
    letters: string;
    table: number;
    round: number;
    hour: number;
    minute: number;
    waiting: boolean;
  };
  type UnitMembers = {
    members: Member[];
  };
  type UnitPlan = {
    edition: string;
    on: boolean;
    final: boolean;
    seated: boolean;
    due: boolean;
    reload: boolean;
    faults: string[];
    session: UnitSession | null;
  };
  type UnitResult = {
    letters: string;
    table: number;
    round: number;
    board: number;
    ns_number: number;
    ew_number: number;
    outcome: Outcome;
    swapped: boolean;
  };
  type UnitSeat = {
    letters: string;
    table: number;
    round: number;
    seat: "N" | "E" | "S" | "W";
    name: string;
    member: string;
  };
  type UnitSession = {
    guid: string;
    name: string;
    date: string;
    load: Load;
    loaded: boolean;
    revision: number;
    heard: number;
    sections: string[];
    sittings: UnitSitting[];
    more_rounds: boolean;
    seats: UnitSeat[];
    deals: Deal[];
    settings: UnitSettings;
    results: UnitResult[];
    calling: ([string, number])[];
  };
  type UnitSettings = {
    travellers: "at_once" | "round_end" | "never";
    hands: boolean;
    ranking: boolean;
    pin: string;
  };
  type UnitSitting = {
    letters: string;
    table: number;
    round: number;
    ns_number: number;
    ew_number: number;
    low: number;
    high: number;
    event_round: number;
    table_id: string;
    ns: string[];
    ew: string[];
    match: string;
  };
  type Unnumbered = {
    entrant: string;
    names: string[];
    master_points: number;
  };
  type UnsentEvent = {
    id: string;
    name: string;
    code: string;
    reason: string;
  };
  type Unsubscribe = {
    type: "unsubscribe";
    pages: string[];
  };
  type UseBridgemates = {
    id: string;
    type: "use_bridgemates";
    on: boolean;
    reload: boolean;
  };
  type UseHandicaps = {
    id: string;
    type: "use_handicaps";
    automatic: boolean;
  };
  type UsualMovement = {
    kind?: string;
    boards?: number;
    copies?: number;
  };
  type Verdict = {
    id: string;
    status: "accepted" | "refused" | "held";
    code: string;
    reason: string;
    details: Record<string, string | number>;
    table: string;
  };
  type VictoryPointExplanation = {
    id: string;
    names: Record<string, NamedThroughout>;
    team: string;
    handicap: number;
    above: Place | null;
    place: Place | null;
    below: Place | null;
    lists: Record<string, Place>;
    tiebreaks?: TiebreakAccount[];
    method: string;
    ranked_by: "points" | "round_reached";
    carry_over: number;
    adjustments: Adjustment[];
    score: number;
    play: PlayExplanation;
    matches: PairsMatchAccount[];
  };
  type VictoryPointTable = {
    bands: Band[];
  };
  type Weighted = {
    score: number;
    percent: number;
    note: string;
  };
  type Welcome = {
    type: "welcome";
    role: "viewer" | "projector" | "table" | "director" | "system";
    table: string | null;
    time: number;
  };
  type WholeRanking = {
    final: boolean;
    lists: string[];
    standings: RankingRow[];
  };
  type WholeSeating = {
    sittings: SeatedBoards[];
  };
  type Winner = {
    people: PersonName[];
    team: string;
    field: string | null;
    score: number;
    percent: number | null;
  };
  type Withdraw = {
    id: string;
    seen: string[];
    type: "withdraw";
    entrant: string;
    from_round: number;
    results: "keep" | "cancel";
    opponents: "none" | "own_average" | "average" | "average_plus" | "average_minus" | null;
  };
  type WithdrawAnnouncement = {
    id: string;
    type: "withdraw_announcement";
    announcement: string;
  };
  type WithheldResult = {
    round: number;
    table: string;
    board: number;
    id: string;
    type: "submit_result";
    outcome: null;
    draw: string | null;
    replaces: string | null;
    ns: string[] | null;
    ew: string[] | null;
    accepted_before: boolean;
  };
  type Worth = {
    percent: number;
    imps: number;
  };
}
