// Written by `cargo test -p memtend-core bindings`. Do not edit.

export type Api = {
  /** What the shell of the window needs. Cheap: ask again on every change. */
  state: { input: null; output: State };
  overview: { input: null; output: Overview };
  /** The agents that the person has, whether or not they have saved anything. */
  own_agents: { input: null; output: Array<OwnAgent> };
  /** Reads every store, so ask for it apart from the overview. */
  findings: { input: null; output: Array<Finding> };
  /** Health's id for a finding, named by its position in `findings`. None if Health does not list it. */
  diagnosis_of: { input: number; output: Id | null };
  inbox: { input: InboxQuery; output: Inbox };
  inbox_targets: { input: InboxQuery; output: Array<Target> };
  /** One inbox item, with what this approval of it would do. */
  review: { input: Approval; output: Review };
  /** What is like an item of the inbox, with the model's help. Ask for it apart from the review, which never waits. */
  alike_by_meaning: { input: Approval; output: Array<Alike> };
  destinations: { input: Id; output: Array<Destination> };
  /** Chooses where suggestions go once they are approved. The choice outlasts the window. */
  retarget: { input: Retarget; output: null };
  /** The local branches of a store's project, the checked-out one first. */
  branches: { input: Id; output: Array<string> };
  todos: { input: TodoQuery; output: Todos };
  /** Rejects if nothing could be done. Otherwise `results` names any item that was refused. */
  act: { input: Action; output: Outcome };
  preview: { input: Action; output: Forecast };
  /** Typed text that is not saved yet, by any key that the page chooses. It survives a crash. */
  drafts: { input: null; output: Array<[string, string]> };
  set_draft: { input: Draft; output: null };
  /** Newest first. */
  activity: { input: ActivityQuery; output: Array<Operation> };
  operation: { input: number; output: OperationView };
  versions: { input: Id; output: Array<Version> };
  /** What Settings and the first launch show besides the places. */
  setup: { input: null; output: Setup };
  /** Policies and trust have calls of their own, and are left as they are. */
  set_preferences: { input: Preferences; output: null };
  hide_store: { input: HideStore; output: null };
  /** Takes a folder or file off the added and hidden lists. */
  remove_path: { input: Id; output: null };
  /** Every line that would change, what else could be ticked, and what would be left. */
  forget_preview: { input: ForgetRequest; output: Forgotten };
  /** Cannot be undone, so the request must carry the `shown` of its preview. */
  forget: { input: ForgetRequest; output: Forgotten };
  /** Whether nothing is left of an operation to show or undo. */
  is_forgotten: { input: number; output: boolean };
  /** Worst first. */
  health: { input: HealthQuery; output: HealthPage };
  /** The number beside Health. */
  health_issues: { input: null; output: number };
  examine: { input: Examined; output: Array<Examination> };
  twins: { input: Compared; output: Array<Twin> };
  /** The fixes that lose nothing, of the findings that a query lists. */
  safe_repairs: { input: HealthQuery; output: Array<HealthRepair> };
  preview_repairs: { input: Array<HealthRepair>; output: Forecast };
  repair: { input: Array<HealthRepair>; output: Outcome };
  open_diagnosis: { input: Id; output: null };
  /** Most doubtful first. The first call reads every store, and later ones only the projects that have changed. */
  checkup: { input: CheckupQuery; output: CheckupPage };
  /** The number beside Checkup. */
  doubt_count: { input: null; output: number };
  /** An item as HTML that is safe to insert, with its credentials masked. */
  doubted_text: { input: Id; output: string };
  settle: { input: Array<CheckupDecision>; output: Outcome };
  check_arrival: { input: Id; output: ArrivalCheck };
  /** The rows of the inbox that contradict something. */
  contradicting_arrivals: { input: InboxQuery; output: Array<Id> };
  approve_replacing: { input: Replacement; output: Outcome };
  auditors: { input: null; output: Array<Auditor> };
  plan_audit: { input: AuditRequest; output: AuditPlan };
  /** Answers when the audit has ended. It goes on if the window is closed meanwhile. */
  audit: { input: AuditRequest; output: AuditProgress };
  audit_progress: { input: null; output: AuditProgress | null };
  cancel_audit: { input: null; output: null };
  /** The stores that Budget can make room in, fullest first. */
  budgeted: { input: null; output: Array<Budgeted> };
  budget: { input: BudgetQuery; output: Budget };
  /** How full the store would be afterwards. */
  compaction_size: { input: Compaction; output: Fullness };
  compaction_preview: { input: Compaction; output: Forecast };
  compact: { input: Compaction; output: Outcome };
  pin: { input: Pinning; output: Outcome };
  /** Reads every note that a companion may have written. */
  timeline: { input: null; output: Timeline };
  tell: { input: Tidings; output: Outcome };
  /** The person's own agents whose view can be shown, or all of them if they have none. The default comes first. */
  context_agents: { input: null; output: Array<Recipient> };
  /** Every project that is not hidden, by name. Reads no store. */
  context_projects: { input: null; output: Array<Project> };
  /** All that an agent is given. */
  context: { input: ContextQuery; output: AgentView };
  /** What Memtend hands to other agents. */
  context_handed: { input: ContextQuery; output: AgentView };
  /** Lets agents be handed a store that lies in a project, or stops that. */
  trust_store: { input: TrustStore; output: null };
  graphs: { input: null; output: Array<GraphRow> };
  graph_entities: { input: EntityQuery; output: Page<EntityRow> };
  graph_entity: { input: NamedEntity; output: EntityView };
  /** Reads old versions of the file, so ask for it apart from the entity. */
  graph_first_seen: { input: NamedEntity; output: { [key in Id]: FirstSeen } };
  graph_picture: { input: PictureQuery; output: Picture };
  graph_repairs: { input: Id; output: Array<Repairable> };
  graph_act: { input: GraphAction; output: Outcome };
  graph_preview: { input: GraphAction; output: GraphForecast };
  places: { input: null; output: Array<Place> };
  place_rows: { input: null; output: Array<PlaceRow> };
  /** Of a project, or with null of what is global. */
  place_summary: { input: Id | null; output: PlaceSummary };
  library: { input: LibraryQuery; output: LibraryPage };
  item: { input: Id; output: ItemView };
  scratch: { input: null; output: Scratch };
  /** Opens an item in the editor, at its line. */
  open_item: { input: Id; output: null };
  /** Shows the folder of a store, project or item in the file manager. */
  open_folder: { input: Id; output: null };
  /** Only `http`, `https` and `mailto`. */
  open_link: { input: string; output: null };
  facets: { input: null; output: Facets };
  provenance: { input: Id; output: Provenance };
  note_form: { input: Id; output: NoteForm };
  link_names: { input: Id; output: Array<LinkName> };
  /** The gauges of an index, were it saved with this text. */
  index_gauges: { input: Typed; output: Array<Gauge> };
  /** Makes a note store in a project's folder. */
  init: { input: Id; output: Outcome };
  /** The other parts of an item that still say what an edit changes. */
  repeats: { input: Edit; output: Array<Repeat> };
  /** What saving `typed` over `current` would give. It writes nothing, and rejects with the conflict if there is one. */
  merge_text: { input: ThreeTexts; output: string };
  /** Some items, those like the first, and those that hold the wrong words. */
  spots: { input: SpotQuery; output: Spots };
  correct: { input: Correct; output: Outcome };
  move_destinations: { input: Array<Target>; output: Array<Destination> };
  move_preview: { input: Move; output: MoveForecast };
  move_items: { input: Move; output: Outcome };
  export_text: { input: Export; output: string };
  /** A week's log entries as Markdown, or null if it has none. */
  week_log: { input: Week; output: string | null };
  rule_draft: { input: Array<Target>; output: RuleDraft };
  rule_preview: { input: Promotion; output: RulePreview };
  promote: { input: Promotion; output: Outcome };
  /** An item's origin, uses and age. */
  why: { input: Id; output: Explanation };
  /** The agent and conversation behind those of some operations that a transcript shows. */
  authors: { input: Array<number>; output: { [key in number]: Origin } };
  /** The messages around one. */
  conversation: { input: MessageAddress; output: ConversationView };
  search_conversations: { input: ConversationQuery; output: FoundConversations };
  /** Turning it off deletes the index and every kept origin. */
  read_conversations: { input: boolean; output: null };
  conversations_status: { input: null; output: ConversationsStatus };
  search: { input: SearchQuery; output: Results };
  /** Call it once the window has painted, so that the first key press does not wait. */
  prepare_search: { input: null; output: null };
  model_status: { input: null; output: ModelStatus };
  /** Returns once the model is downloaded. Its vectors are then made in the background. */
  install_model: { input: null; output: null };
  cancel_model_install: { input: null; output: null };
  remove_model: { input: null; output: null };
  skills: { input: SkillQuery; output: Page<SkillRow> };
  skill_sources: { input: null; output: Array<SkillSource> };
  skill: { input: FileQuery; output: SkillView };
  act_on_skills: { input: SkillAction; output: Outcome };
  /** Opens one of a skill's files in the person's editor. */
  open_skill_file: { input: FileQuery; output: null };
  connections: { input: null; output: Connections };
  connect_preview: { input: Connecting; output: Forecast };
  connect: { input: Connecting; output: Outcome };
  set_policy: { input: SetPolicy; output: null };
  stranded: { input: null; output: Array<Stranded> };
  /** Looks through the disk, so ask once. */
  whereabouts: { input: Id; output: Array<Whereabouts> };
  preview_reattach: { input: Reattachment; output: Forecast };
  reattach: { input: Reattachment; output: Outcome };
  /** The system's dialog has already asked before replacing a file. */
  back_up: { input: Id; output: BackedUp };
  back_up_partly: { input: Id; output: BackedUp };
  preview_import: { input: ImportRequest; output: ImportPreview };
  import_backup: { input: ImportRequest; output: ImportReport };
  /** Frees the backup that was being shown. */
  close_backup: { input: null; output: null };
  transfer_progress: { input: null; output: Standing };
  cancel_transfer: { input: null; output: null };
  homes: { input: null; output: Array<HomeRow> };
  add_home: { input: NewHome; output: null };
  remove_home: { input: string; output: null };
  sync_status: { input: null; output: SyncStatus };
  /** Reaches the remote, so ask once. */
  preview_sync_setup: { input: SyncSetup; output: SyncReport };
  set_up_sync: { input: SyncSetup; output: null };
  sync_now: { input: null; output: SyncReport };
  turn_sync_off: { input: null; output: null };
  exclude_from_sync: { input: SyncExclusion; output: null };
  pair_for_sync: { input: SyncPairing; output: null };
  keep_both: { input: Target; output: Outcome };
  profiles: { input: null; output: Array<ProfileSettings> };
  configure_preview: { input: Configure; output: Forecast };
  configure: { input: Configure; output: Outcome };
  sync_conflicts: { input: Array<Id>; output: Array<SyncConflict> };
};

/**
 * The strictest first.
 */
export type Access = "read" | "propose" | "write";

/**
 * A wanted change, as plain data. In a batch, each item succeeds or is refused alone.
 */
export type Action = { "action": "approve", items: Array<Approval>, } | { "action": "reject", items: Array<Target>, } | { "action": "later", items: Array<Target>, } | { "action": "archive", items: Array<Target>, } | { "action": "restore", items: Array<Target>, to?: Id, } | { "action": "delete", items: Array<Target>, } | { "action": "add", store: Id, fields: Fields, } | { "action": "edit", items: Array<Edit>, } | { "action": "scratch", text: string, base?: string, } | { "action": "undo", operation?: number, prefer?: Side, } | { "action": "bring_back", operation: number, item: Id, } | { "action": "rewind", store: Id, operation: number, };

export type ActivityQuery = { actor?: Actor, store?: Id, project?: Id, 
/**
 * Routine operations too.
 */
routine?: boolean, 
/**
 * Only older operations than this one: the next page.
 */
before?: number, limit?: number, };

export type Actor = "person" | "agent" | "outside";

/**
 * The day on which an item was first written, as well as that is known.
 */
export type Age = { day: string, source: AgeSource, };

export type AgeSource = "stamp" | "origin" | "history" | "file";

export type AgentConversations = { id: string, name: string, conversations: number, 
/**
 * After how many days it deletes them, if it does.
 */
days_kept: number | null, };

export type AgentView = { 
/**
 * The text of each section, with its invisible characters spelled out.
 */
runs: Array<Array<Run>>, 
/**
 * The same of each instruction file, and of what the hook adds.
 */
instruction_runs: Array<Array<Run>>, hook_runs: Array<Run>, hook_size: Size, 
/**
 * To copy.
 */
whole: string, branches: Array<string>, 
/**
 * The agent's id.
 */
agent: string, project: Project | null, branch: string | null, profile: string | null, profiles: Array<string>, 
/**
 * Its memory: the sections, with a blank line between them.
 */
text: string, size: Size, sections: Array<Section>, left_out: Array<LeftOut>, 
/**
 * In the agent's own order.
 */
instructions: Array<InstructionFile>, 
/**
 * How full the agent's room for instruction files is, if that has an end.
 */
gauges: Array<Gauge>, 
/**
 * What Memtend's own hook adds.
 */
hook: string, 
/**
 * Of [`Context::whole`].
 */
total: Size, 
/**
 * What holds whatever the stores say: that logs are never given, when a change is seen.
 */
remarks: Array<Phrase>, };

export type Alike = { row: Row, 
/**
 * From 0 to 100.
 */
percent: number, 
/**
 * The part of it that is alike.
 */
passage: string, 
/**
 * It shares few words, and `percent` is the model's cosine, which opposites have too.
 */
by_meaning: boolean, };

export type Approval = { 
/**
 * What the person changed first.
 */
fields?: Fields, 
/**
 * What those changes started from, as in an [`Edit`].
 */
base?: { [key in ItemPart]?: string }, 
/**
 * Another store than the one suggested.
 */
to?: Id, 
/**
 * An outdated item to archive in the same operation.
 */
replaces?: Target, id: Id, version?: Id, };

/**
 * What a finding is about, in the order that they are shown.
 */
export type Area = "safety" | "files" | "index" | "notes" | "duplicates" | "projects";

export type Arg = number | string | Phrase;

/**
 * What speaks against an arrival, and what it would make needless.
 */
export type ArrivalCheck = { doubts: Array<DoubtRow>, 
/**
 * Items that say only what it contradicts or repeats, and whose agents would all be given it.
 */
replaces: Array<Row>, };

/**
 * One piece of evidence, which Memtend has checked.
 */
export type AuditEvidence = { 
/**
 * Words that stood in the file or item. None if the evidence is that there is no such file.
 */
quote: string | null, 
/**
 * From the project's folder.
 */
path: string | null, line: number | null, item: Id | null, 
/**
 * The evidence is that the quote stands nowhere in the code at `path`.
 */
absent: boolean, };

/**
 * Why an audit proposes a change.
 */
export type AuditGrounds = { verdict: AuditVerdict, evidence: Array<AuditEvidence>, };

export type AuditPlan = { agent: string, project: string, folder: string, 
/**
 * How many memories would be audited.
 */
left: number, 
/**
 * How many are passed over because they have had a verdict, and have not changed since.
 */
audited: number, 
/**
 * An estimate, of the memories alone.
 */
tokens: number, 
/**
 * What the agent is given and may do, and what is left out.
 */
terms: Array<Phrase>, warnings: Array<Phrase>, };

export type AuditProgress = { project: Id, 
/**
 * The agent's id.
 */
agent: string, state: AuditState, done: number, total: number, 
/**
 * How many memories were found at fault. Each has a proposal in the inbox.
 */
faults: number, 
/**
 * Why it ended early.
 */
problem: Phrase | null, };

export type AuditRequest = { project: Id, 
/**
 * An agent's id.
 */
agent: string, 
/**
 * Memories that have had a verdict get another.
 */
again: boolean, };

export type AuditState = "running" | "done" | "cancelled" | "signed_out" | "out_of_quota" | "slow" | "gave_up" | "failed";

export type AuditVerdict = "true" | "outdated" | "contradicts" | "finished" | "overlaps" | "unwanted";

/**
 * An installed agent that can audit.
 */
export type Auditor = { id: string, name: string, };

export type BackedUp = { path: string, stores: number, projects: number, files: number, 
/**
 * Of the archive.
 */
bytes: number, skipped: Array<Skipped>, 
/**
 * Some of `skipped` should be in it, and could not be read.
 */
is_partial: boolean, };

export type Budget = { store: Id, store_name: Phrase, place: Phrase, path: string, 
/**
 * The index, as an item to open.
 */
index: Id | null, now: Fullness, goals: Array<Goal>, lines: Array<Line>, cut_offs: Array<CutOff>, 
/**
 * In the order that they are best taken.
 */
candidates: Array<Candidate>, pinned: Array<Row>, };

export type BudgetQuery = { store: Id, lines?: number, 
/**
 * In bytes or characters, whichever the store's reader counts.
 */
size?: number, };

/**
 * A store whose size the model pays for.
 */
export type Budgeted = { store: Id, store_name: Phrase, place: Phrase, index: Id | null, gauge: Gauge | null, };

/**
 * Something that a person may do to an item.
 */
export type Can = "approve" | "reject" | "retarget" | "later" | "edit" | "set_branches" | "set_dsh_only" | "rename" | "move" | "archive" | "restore" | "enable" | "disable" | "delete" | "forget";

export type Candidate = { id: Id, step: CompactionStep, title: Phrase, 
/**
 * What a step of its kind does, and what that means for the agent.
 */
explanation: Phrase, reasons: Array<Phrase>, 
/**
 * The items that it takes away or changes.
 */
items: Array<Id>, 
/**
 * The lines of the file that it concerns, from 1.
 */
lines: Array<number>, 
/**
 * It is about the person, a standing rule or work in hand, so it comes last.
 */
precious: boolean, 
/**
 * It is part of the proposal.
 */
ticked: boolean, };

/**
 * What a thing is to the person, in the order that the Library shows them.
 */
export type Category = "about_you" | "facts" | "rules" | "logs" | "other";

export type CheckupAnswer = "still_true" | "later" | "first_is_true" | "second_is_true" | "rename" | "take_out" | "archive";

export type CheckupCounts = { 
/**
 * Notes and facts. All but `projects` are of the chosen project.
 */
memories: number, confirmed: number, doubtful: number, later: number, 
/**
 * The doubtful ones, by kind.
 */
kinds: Array<[DoubtKind, number]>, 
/**
 * Every project that has memory, by name.
 */
projects: Array<ProjectDoubts>, };

export type CheckupDecision = { doubt: Id, answer: CheckupAnswer, 
/**
 * Its items as the person saw them. The decision is refused if one has changed.
 */
seen: Array<Target>, };

export type CheckupFilter = "doubtful" | "all" | "later";

export type CheckupPage = { page: Page<DoubtRow>, counts: CheckupCounts, };

export type CheckupQuery = { filter?: CheckupFilter, project?: Id, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

/**
 * One note, todo or skill that says one thing here and another in the backup.
 */
export type Clash = { id: Id, place: Phrase, path: string, current: string, imported: string, 
/**
 * Absent until the person has chosen.
 */
keep: Keep | null, };

export type ClientRow = { client: string, title: string, installed: boolean, connected: boolean, 
/**
 * Connecting again would mend its entry.
 */
outdated: boolean, has_hooks: boolean, };

export type Commit = { 
/**
 * As git shortens it.
 */
hash: string, author: string, subject: string, };

/**
 * All of its steps are taken, or none: halfway through, an index can be larger than it was.
 */
export type Compaction = { store: Id, steps: Array<CompactionStep>, };

/**
 * One way of making room.
 */
export type CompactionStep = { "step": "shorten", item: Target, } | { "step": "extract", passage: Id, } | { "step": "overflow", bytes: number, end: Id, } | { "step": "merge", keep: Target, others: Array<Target>, } | { "step": "archive", items: Array<Target>, } | { "step": "split", item: Target, } | { "step": "tighten" };

export type Compared = { items: Array<Id>, keep: Id, };

export type Configure = { profile: string, 
/**
 * Of the settings as they were shown. With it, the change is refused if they have changed since.
 */
version?: Id, 
/**
 * As typed. An empty value means the default.
 */
changes: { [key in SettingKey]?: string }, };

/**
 * An entry that an agent's own sync could not merge. A side that deleted it is absent.
 */
export type ConflictDetails = { 
/**
 * The store that it belongs in, if Memtend knows that one.
 */
to: Id | null, };

/**
 * The two versions of one place. An empty one removed it.
 */
export type ConflictingLines = { mine: string, theirs: string, };

export type Connecting = { client: string, connected: boolean, };

export type Connections = { clients: Array<ClientRow>, stores: Array<StorePolicy>, writers: Array<string>, };

export type ContextQuery = { 
/**
 * Without one, only what is global is given.
 */
project?: Id, 
/**
 * An agent's id. The first of [`own_recipients`], if left out.
 */
agent?: string, 
/**
 * The checked-out one, if left out.
 */
branch?: string, 
/**
 * For an agent that has profiles. The usual one, if left out.
 */
profile?: string, };

export type ConversationHit = { agent: string, conversation: string, title: string, project: string | null, 
/**
 * Of the message that the snippet is from, which is in the latest turn that matches.
 */
time: string, speaker: Speaker, snippet: Array<Marked>, turn: MessageAddress, resume: string | null, };

export type ConversationQuery = { 
/**
 * Words, in any order and form, and "phrases in quotes".
 */
text: string, project?: Id, 
/**
 * An agent's id or name.
 */
agent?: string, since?: string, until?: string, 
/**
 * Every match, if left out.
 */
limit?: number, };

export type ConversationView = { agent: string, conversation: string, title: string, project: string | null, 
/**
 * Where a memory that is made of it belongs.
 */
project_id: Id | null, 
/**
 * How many messages it has in all.
 */
total: number, messages: Array<ShownMessage>, resume: string | null, expiry: Expiry | null, };

export type ConversationsStatus = { is_on: boolean, progress: Progress | null, 
/**
 * Those that have conversations in the index.
 */
agents: Array<AgentConversations>, 
/**
 * How many origins the history keeps.
 */
kept: number, };

/**
 * Mends a wrong memory in every place at once: some items are reworded, and others archived.
 */
export type Correct = { edits: Array<Edit>, archive: Array<Target>, };

/**
 * An item's credentials, which the page knows only masked.
 */
export type CredentialOf = { item: Target, 
/**
 * Only one, by its place among them.
 */
nth?: number, };

/**
 * Where a reader stops, and the entries that it therefore never sees.
 */
export type CutOff = { reader: string, 
/**
 * The first line that it does not load.
 */
line: number, 
/**
 * The line at which it goes on, if it leaves out only the middle.
 */
resumes: number | null, unloaded: Array<string>, };

/**
 * A store that an item can be sent to.
 */
export type Destination = { store: Id, role: Role, name: Phrase, project: Id | null, place: Phrase, 
/**
 * Its items can be limited to some branches.
 */
takes_branches: boolean, 
/**
 * False if writing there would create the folder of an agent that the person does not have.
 */
present: boolean, };

export type Details = { "of": "plain" } | { "of": "entry" } & Tags | { "of": "note" } & NoteDetails | { "of": "todo" } & TodoDetails | { "of": "suggestion" } & SuggestionDetails | { "of": "skill" } & SkillDetails | { "of": "entity" } & EntityDetails | { "of": "document" } & DocumentDetails | { "of": "part" } & PartDetails | { "of": "conflict" } & ConflictDetails;

/**
 * A finding with what can be done about it.
 */
export type Diagnosis = { 
/**
 * The same for as long as the same thing is wrong in the same place.
 */
id: Id, area: Area, 
/**
 * The items that it is about.
 */
items: Array<Id>, 
/**
 * The best first.
 */
remedies: Array<HealthRemedy>, 
/**
 * Making room in the store's index is the way out.
 */
needs_room: boolean, dismissed: boolean, kind: string, severity: Severity, path: string, line: number | null, store: Id | null, message: Phrase, };

/**
 * A set of changes, both ways of reading it.
 */
export type Diff = { items: Array<ItemDiff>, 
/**
 * Changed items beyond those given.
 */
more: number, files: Array<FileDiff>, };

export type DiffLine = { fate: Fate, 
/**
 * With invisible characters spelled out.
 */
text: string, 
/**
 * The same text with the words that differ marked, once [`mark_words`] has found the line's counterpart.
 */
runs?: Array<Run>, };

export type DocumentDetails = { description: string | null, category: string | null, 
/**
 * See [`Item::folder`].
 */
folder: string | null, schedule: Schedule | null, };

/**
 * The most doubtful first.
 */
export type DoubtKind = "conflict" | "expired" | "finished" | "gone" | "duplicate" | "unread" | "unconfirmed";

export type DoubtRow = { id: Id, kind: DoubtKind, title: string, place: Phrase, message: Phrase, sides: Array<ShownSide>, 
/**
 * Those that would change an item, and can be given.
 */
answers: Array<CheckupAnswer>, 
/**
 * Of a conflict: for each side, what calling it true would do to the other.
 */
outcomes: [Phrase | null, Phrase | null], 
/**
 * Of duplicates.
 */
group: Diagnosis | null, };

export type Draft = { key: string, 
/**
 * Null drops the draft.
 */
text: string | null, };

export type Edit = { fields: Fields, 
/**
 * What the edit started from. If the item has changed since, the two are merged, and the target's version only
 * says whether the person has seen that change.
 */
base?: { [key in ItemPart]?: string }, id: Id, version?: Id, };

/**
 * The person and someone else changed the same lines of one part of an item.
 *
 * To settle it, send one of the three outcomes as a new edit whose base is `current`. Whatever has changed again by
 * then is merged like any other change, so a choice never covers lines that the person did not see.
 */
export type EditConflict = { 
/**
 * The item, by the id that the edit gave.
 */
item: Id, part: ItemPart, 
/**
 * The whole part, as it is saved now.
 */
current: string, lines: Array<ConflictingLines>, 
/**
 * The whole part with both sides' other changes merged, and these lines as the person typed them.
 */
keeping_mine: string, keeping_theirs: string, 
/**
 * Absent for a name, title or type, of which an item has only one.
 */
keeping_both: string | null, };

export type Editor = { id: string, name: string, };

export type Entity = { name: string, entityType: string, observations: Array<string>, };

/**
 * An entity's title is its name, and its text is its observations, one to a line.
 */
export type EntityDetails = { entity_type: string, observations: number, };

export type EntityOrder = "connected" | "name" | "newest";

export type EntityQuery = { store: Id, 
/**
 * Words that the name, type or observations must all hold.
 */
text?: string, entity_type?: string, order?: EntityOrder, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

export type EntityRow = { 
/**
 * Its id as an item.
 */
id: Id, version: Id, 
/**
 * Its name.
 */
title: string, entity_type: string, 
/**
 * Its first observation, or the first that the search found.
 */
excerpt: string, observations: number, relations: number, 
/**
 * The file has it on several lines.
 */
repeated: boolean, 
/**
 * dsh-tool-memory would cut some text of it.
 */
cut: boolean, };

export type EntityView = { row: EntityRow, path: string, line: number, observations: Array<ObservationRow>, 
/**
 * Those that leave it, then those that reach it, by type. `row.relations` counts them all.
 */
relations: Array<RelationRow>, 
/**
 * What dsh-tool-memory would cut off, or a repeat in the file.
 */
warnings: Array<Phrase>, 
/**
 * What dsh-tool-memory leaves out when it reads the whole graph.
 */
asides: Array<Phrase>, };

export type Event = { row: Row, 
/**
 * Its name, less the day.
 */
title: string, day: string | null, };

/**
 * The lines of an item that a finding is about, with credentials masked.
 */
export type Examination = { row: Row, 
/**
 * Those before the line that is meant, that line, and those after it.
 */
passage: [Array<Run>, Array<Run>, Array<Run>], };

export type Examined = { items: Array<Id>, line: number | null, };

/**
 * When an agent will delete a transcript, unless the conversation goes on.
 */
export type Expiry = { agent: string, day: string, };

export type Explanation = { origin: Origin | null, 
/**
 * A later write, of which something is still in the item.
 */
changed: Origin | null, usage: Usage, age: Age | null, 
/**
 * The conversation that the item names, if there is no origin because that is no longer on disk.
 */
lost_conversation: string | null, 
/**
 * Of the origin's transcript.
 */
expiry: Expiry | null, 
/**
 * The shell command that takes the origin's conversation up again.
 */
resume: string | null, 
/**
 * False while the person has turned the reading of conversations off.
 */
reads_conversations: boolean, 
/**
 * A long reading is under way, so a conversation that is missing may yet turn up.
 */
is_still_reading: boolean, };

/**
 * Some items, or else everything in a store, a project or the home.
 */
export type Export = { format: ExportFormat, items?: Array<Id>, store?: Id, project?: Id, kind?: Kind, 
/**
 * The archives too.
 */
archived?: boolean, };

export type ExportFormat = "markdown" | "json";

/**
 * The values that a search can be narrowed to.
 */
export type Facets = { projects: Array<Project>, owners: Array<string>, kinds: Array<Kind>, types: Array<string>, branches: Array<string>, };

export type Fate = "same" | "added" | "removed";

/**
 * It is read from the arguments of the plugin's `memory` tool.
 */
export type Feedback = { positive: boolean, 
/**
 * The person asked for it to be recorded.
 */
manual: boolean, category: string | null, 
/**
 * What the person said.
 */
quote: string | null, 
/**
 * What the agent made of it.
 */
note: string | null, };

/**
 * The parts of an item that are being set. Those left out stay as they are.
 */
export type Fields = { text?: string, 
/**
 * A note's title in its index, or an entity's name.
 */
title?: string, 
/**
 * A note's description, or a fact's summary.
 */
description?: string, 
/**
 * A note's or entity's type.
 */
item_type?: string, 
/**
 * The person has seen the credential warning and wants the text saved all the same.
 */
allow_credential?: boolean, 
/**
 * What follows a note's title on its index line.
 */
hook?: string, 
/**
 * A note's file name, without `.md`. Changing it renames the note.
 */
name?: string, 
/**
 * A new note's "Why" and "How to apply", which go after its text under the store's own labels.
 */
why?: string, how?: string, 
/**
 * An empty list means every branch.
 */
branches?: Array<string>, dsh_only?: boolean, status?: Status, 
/**
 * `q1` to `q4`. An empty string clears this and the next two.
 */
quadrant?: string, due?: string, category?: string, 
/**
 * The same, by the project's id.
 */
project?: Id, 
/**
 * The day of a new fact or log entry, as `YYYY-MM-DD`, if it is not today.
 */
date?: string, };

/**
 * The lines that a file gains and loses.
 */
export type FileDiff = { path: string, store_name: Phrase | null, 
/**
 * Whether the file as a whole is created, changed (`same`) or deleted.
 */
fate: Fate, lines: Array<DiffLine>, 
/**
 * Changed lines beyond those given.
 */
more: number, 
/**
 * In a preview: the file has other names, which would keep its old text.
 */
hard_link: boolean, };

export type FileQuery = { skill: Id, 
/**
 * `SKILL.md`, if left out.
 */
file?: Id, };

/**
 * Something wrong with a store. Its message is `finding-<kind>`.
 */
export type Finding = { kind: string, severity: Severity, path: string, line: number | null, store: Id | null, message: Phrase, };

export type FirstSeen = { time: string, 
/**
 * The operation that brought it. None if it was already there at that time.
 */
operation: number | null, };

/**
 * A `file` is the hash of a path that the store lists.
 */
export type Fix = { "fix": "mend", note: Id, kind: string, subject: string, } | { "fix": "set_fields", note: Target, fields: Array<[string, string]>, } | { "fix": "rename", note: Target, } | { "fix": "bare_wikilink", note: Id, link: string, } | { "fix": "drop_repeats", note: Id, } | { "fix": "add_pointer", note: Id, } | { "fix": "repoint", store: Id, target: string, note: Id, } | { "fix": "remove_pointer", store: Id, target: string, } | { "fix": "build_index", store: Id, } | { "fix": "remove_link", store: Id, file: Id, } | { "fix": "respace", store: Id, file: Id, } | { "fix": "drop_line", store: Id, file: Id, version: Id, line: number, } | { "fix": "mend_skill", skill: Target, } | { "fix": "git_ignore", store: Id, } | { "fix": "redact", item: Target, nth: number, } | { "fix": "strip_invisible", item: Target, } | { "fix": "merge", keep: Target, others: Array<Target>, text?: string, 
/**
 * New words for the kept item's other parts, such as its description, where they repeated the old text.
 */
repeats?: Edit, to?: Id, } | { "fix": "act", action: Action, } | { "fix": "compact", compaction: Compaction, } | { "fix": "graph", action: GraphAction, } | { "fix": "dismiss", finding: Id, dismissed: boolean, };

/**
 * What an action would do.
 */
export type Forecast = { 
/**
 * Absent in a preview, and when nothing changed.
 */
operation: Operation | null, 
/**
 * One for each item of the action, in its order.
 */
results: Array<ItemResult>, 
/**
 * What the guard would have refused, had this not been putting old text back.
 */
warnings: Array<Refusal>, 
/**
 * When each agent concerned will see the change.
 */
seen: Array<Phrase>, items: Array<ItemDiff>, 
/**
 * Changed items beyond those given.
 */
more: number, files: Array<FileDiff>, };

/**
 * Something that changes only if it is ticked.
 */
export type ForgetChoice = { id: Id, effect: ForgetEffect, ticked: boolean, title: string, path: string | null, 
/**
 * The words with what stands around them, if only those would be blanked.
 */
lines: Array<string>, };

export type ForgetEffect = "remove_copy" | "remove_alike" | "remove_successor" | "blank" | "blank_history";

export type ForgetFile = { path: string, deleted: boolean, 
/**
 * All of them, however many.
 */
lines: Array<ForgetLine>, };

export type ForgetHolder = { id: Id, kind: Kind, store: Id, path: string, };

export type ForgetLeft = { path: string, reason: ForgetReason, };

export type ForgetLine = { added: boolean, 
/**
 * From 1: in the new file if it is added, else in the old.
 */
number: number, text: string, };

export type ForgetReason = "not_ticked" | "variant" | "syntax" | "read_only" | "hidden" | "other_file" | "file_name" | "hard_link" | "unreadable" | "git" | "old_history" | "sync_remote";

export type ForgetRequest = { 
/**
 * Items that are live, proposed, or known only to the history.
 */
items: Array<Target>, 
/**
 * The change in which the person saw those items. Words that it added or removed, and that an item no
 * longer has, are forgotten without the item.
 */
operation?: number, text?: string, credential?: CredentialOf, 
/**
 * The choices that the person ticked.
 */
also: Array<Id>, 
/**
 * Those that came ticked and that they unticked.
 */
keep: Array<Id>, 
/**
 * From the preview that they confirmed.
 */
shown?: Id, };

export type Forgotten = { 
/**
 * A hash of the changed lines. A request that carries it is refused if any others would change.
 */
shown: Id, 
/**
 * The items that are removed or changed.
 */
items: Array<ForgetHolder>, files: Array<ForgetFile>, 
/**
 * Lines that only the history still has, and that go from it.
 */
earlier_lines: Array<string>, 
/**
 * How many stored versions of files are rewritten or dropped.
 */
versions: number, 
/**
 * How many unsaved drafts are.
 */
drafts: number, 
/**
 * How many proposals that wait in the Inbox are.
 */
proposals: number, 
/**
 * The words are in nothing that Forget can change.
 */
found_nothing: boolean, choices: Array<ForgetChoice>, 
/**
 * What may still hold the words afterwards.
 */
left: Array<ForgetLeft>, };

/**
 * What was learned about one owner while looking for its stores.
 */
export type FoundAgent = { name: string, installed: boolean, looked_in: Array<string>, 
/**
 * Which of its writes bypass a queue, and where its review is turned on.
 */
advice: Array<Phrase>, };

export type FoundConversations = { 
/**
 * The newest first.
 */
hits: Array<ConversationHit>, 
/**
 * The limit left some out.
 */
has_more: boolean, };

/**
 * How full a file is, now or after a compaction.
 */
export type Fullness = { 
/**
 * None for a track that has no cap.
 */
gauges: Array<Gauge>, size: Size, 
/**
 * In the units of [`Budget::goals`], and their order.
 */
used: Array<number>, };

/**
 * An index against the caps of one reader, in that reader's units.
 */
export type Gauge = { id: Id, store: Id, path: string, reader: string, overflow: Overflow, state: GaugeState, measures: Array<Measure>, 
/**
 * The measure that is closest to its cap.
 */
binding: Measure, 
/**
 * The first line that the reader does not load, from 1.
 */
cut_at: number | null, 
/**
 * The first line after that which it loads whole, if what it leaves out is the middle.
 */
resumes_at: number | null, };

export type GaugeRow = { project: Id | null, place: Phrase, store_name: Phrase, 
/**
 * The index, as an item to open.
 */
item: Id | null, muted: boolean, 
/**
 * Global, or of a project used in the last 30 days.
 */
in_use: boolean, id: Id, store: Id, path: string, reader: string, overflow: Overflow, state: GaugeState, measures: Array<Measure>, 
/**
 * The measure that is closest to its cap.
 */
binding: Measure, 
/**
 * The first line that the reader does not load, from 1.
 */
cut_at: number | null, 
/**
 * The first line after that which it loads whole, if what it leaves out is the middle.
 */
resumes_at: number | null, };

export type GaugeState = "ok" | "near" | "full" | "over";

export type GitCommit = { hash: string, time: string, subject: string, };

export type Goal = { unit: Unit, used: number, target: number, 
/**
 * The target for a file that is short of room: 80% of the soft cap or, with no cap, of the present size.
 */
usual: number, soft: number | null, };

/**
 * What a person asks for. Unlike a [`ToolCall`], it is refused if something that it names is blank, taken or missing.
 */
export type GraphAction = { store: Id, change: GraphChange, 
/**
 * Entities by name, with the versions that were shown. If one has changed since, the action is refused.
 */
seen?: Array<[string, Id]>, allow_credential?: boolean, };

/**
 * The first six are the changing tools of the MCP memory server, with its names and arguments.
 */
export type GraphChange = { "change": "create_entities", entities: Array<Entity>, } | { "change": "create_relations", relations: Array<Relation>, } | { "change": "add_observations", observations: Array<ObservationAddition>, } | { "change": "delete_entities", entityNames: Array<string>, } | { "change": "delete_observations", deletions: Array<ObservationDeletion>, } | { "change": "delete_relations", relations: Array<Relation>, } | { "change": "rename", name: string, to: string, } | { "change": "retype", names: Array<string>, to: string, } | { "change": "merge", names: Array<string>, into: string, } | { "change": "edit_observation", name: string, old: string, new: string, } | { "change": "move_observations", from: string, to: string, observations: Array<string>, } | { "change": "edit_relation", relation: Relation, to: Relation, } | { "change": "copy", names: Array<string>, to: Id, } | { "change": "move", names: Array<string>, to: Id, } | { "change": "repair", fixes: Array<GraphRepair>, };

export type GraphCounts = { entities: number, relations: number, observations: number, };

export type GraphForecast = { 
/**
 * The first of the relations that go with the entities, and how many there are.
 */
cascade: [Array<Relation>, number], 
/**
 * Absent in a preview, and when nothing changed.
 */
operation: Operation | null, 
/**
 * One for each item of the action, in its order.
 */
results: Array<ItemResult>, 
/**
 * What the guard would have refused, had this not been putting old text back.
 */
warnings: Array<Refusal>, 
/**
 * When each agent concerned will see the change.
 */
seen: Array<Phrase>, items: Array<ItemDiff>, 
/**
 * Changed items beyond those given.
 */
more: number, files: Array<FileDiff>, };

export type GraphRepair = { "repair": "form" } | { "repair": "corrupt_lines" } | { "repair": "repeated_entities" } | { "repair": "repeated_relations" } | { "repair": "repeated_observations" } | { "repair": "missing_ends" } | { "repair": "names", keep: string, others: Array<string>, } | { "repair": "entity_types", keep: string, others: Array<string>, } | { "repair": "relation_types", keep: string, others: Array<string>, };

export type GraphRow = { id: Id, name: Phrase, place: Phrase, project: Id | null, path: string, present: boolean, 
/**
 * The programs that are set to read it.
 */
users: Array<string>, counts: GraphCounts, 
/**
 * With how often each is used, the commonest first.
 */
entity_types: Array<[string, number]>, relation_types: Array<[string, number]>, 
/**
 * dsh-tool-memory's limits apply.
 */
limited: boolean, 
/**
 * Why it cannot be shown.
 */
trouble: Refusal | null, };

export type HealthPage = { 
/**
 * How many of the findings listed are issues, and how many only worth knowing.
 */
issues: number, remarks: number, 
/**
 * How many of those listed have a safe fix.
 */
safe: number, dismissed: number, 
/**
 * The areas that have findings, with how many.
 */
areas: Array<[Area, number]>, total: number, offset: number, rows: Array<HealthRow>, 
/**
 * Where in the whole list the item of [`Span::find`] is.
 */
found: number | null, };

export type HealthQuery = { area?: Area, 
/**
 * Lists the dismissed findings instead.
 */
dismissed?: boolean, 
/**
 * Lists the findings that this row stands for, one by one.
 */
group?: Id, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

/**
 * One way to mend a finding.
 */
export type HealthRemedy = { label: Phrase, 
/**
 * It needs no choice and loses nothing.
 */
safe: boolean, fix: Fix, };

/**
 * A fix with the finding that it is for, which is the id of its step.
 */
export type HealthRepair = { finding: Id, fix: Fix, };

export type HealthRow = { 
/**
 * The title of its item, or else the name of its store or file.
 */
title: Phrase, place: Phrase | null, store_name: Phrase | null, 
/**
 * Set if the row stands for several like findings. It then shows the first, under an id of its own.
 */
group: LikeFindings | null, 
/**
 * The same for as long as the same thing is wrong in the same place.
 */
id: Id, area: Area, 
/**
 * The items that it is about.
 */
items: Array<Id>, 
/**
 * The best first.
 */
remedies: Array<HealthRemedy>, 
/**
 * Making room in the store's index is the way out.
 */
needs_room: boolean, dismissed: boolean, kind: string, severity: Severity, path: string, line: number | null, store: Id | null, message: Phrase, };

/**
 * What an import's report says of one such text.
 */
export type HeldBack = { 
/**
 * Its id in the inbox. Choosing `imported` for this id takes it at once. A skill has none.
 */
id: Id | null, path: string, why: Phrase, };

export type HideStore = { store: Id, hidden: boolean, };

export type Hit = { marked_title: Array<Marked>, snippet: Array<Marked>, match: Match, id: Id, version: Id, kind: Kind, store: Id, store_name: Phrase, project: Id | null, 
/**
 * The project's name, or "Global".
 */
place: Phrase, title: string, 
/**
 * The description or else the start of the text. Never the text to edit.
 */
excerpt: string, archived: boolean, date: string | null, time: string | null, can: Array<Can>, details: Details, 
/**
 * Of a log entry.
 */
feedback: Feedback | null, };

export type HomeRow = { name: string, folder: string, elsewhere: boolean, online: boolean, 
/**
 * When it was last checked, if it is polled.
 */
checked: string | null, 
/**
 * Those with files; while it is offline, those that it had.
 */
stores: number, };

/**
 * A hash that names a store, a project, an item or one version of an item: 16 hex digits.
 */
export type Id = string;

/**
 * What the person has decided about an import.
 */
export type ImportChoices = { 
/**
 * By the id of a conflict, or of a text that would otherwise be held back.
 */
each: { [key in Id]: Keep }, 
/**
 * For every other conflict.
 */
rest: Keep | null, 
/**
 * Leaves out the stores that go inside a project's folder where that folder is missing.
 */
no_new_folders: boolean, };

export type ImportPreview = { report: ImportReport, diff: Diff, };

export type ImportReport = { path: string, created: string, 
/**
 * False for a preview, and for an import that is waiting for answers.
 */
is_done: boolean, 
/**
 * What is new: "12 notes".
 */
added: Array<Phrase>, 
/**
 * How many items that are here already gain something or are replaced.
 */
changed: number, 
/**
 * The files that are written. None means that there is nothing to do.
 */
files: number, 
/**
 * Some skills are among what is new, and wait in the inbox.
 */
has_skills: boolean, prefixes: Array<ImportedPrefix>, projects: Array<ImportedProject>, conflicts: Array<Clash>, 
/**
 * Text that waits in the inbox instead of arriving.
 */
held_back: Array<HeldBack>, skipped: Array<Skipped>, 
/**
 * How many of `skipped` have a place here, and could not be written.
 */
failed: number, outcome: Outcome, };

export type ImportRequest = { file: Id, 
/**
 * From a prefix as the backup spells it, to a picked folder.
 */
map: { [key in string]: Id }, choices: ImportChoices, };

/**
 * A folder that projects were in, which the person may point somewhere else.
 */
export type ImportedPrefix = { id: Id, from: string, to: string, projects: number, 
/**
 * How many of those are on this machine.
 */
found: number, };

export type ImportedProject = { name: string, 
/**
 * Its folder where the backup was made, and here. Absent if no owner knew it.
 */
from: string | null, to: string | null, 
/**
 * The folder is on this machine.
 */
exists: boolean, 
/**
 * The import makes the folder, for a store that is kept inside it.
 */
made: boolean, 
/**
 * How many of its items are added or changed.
 */
items: number, };

export type Inbox = { page: Page<InboxRow>, groups: Array<InboxGroup>, 
/**
 * In the chosen project, as are the next two.
 */
waiting: Waiting, 
/**
 * How many the filter `redundant` would show.
 */
redundant: number, 
/**
 * How many of those the chosen filter shows.
 */
redundant_shown: number, };

export type InboxFilter = "all" | "suggestions" | "skills" | "saved" | "redundant" | "later";

/**
 * A run of rows that belong to one project.
 */
export type InboxGroup = { project: Id | null, place: Phrase, count: number, };

export type InboxQuery = { filter?: InboxFilter, project?: Id, 
/**
 * Of what the others let through, only what the filter `redundant` would too.
 */
redundant?: boolean, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

export type InboxRow = { why: Why, 
/**
 * Whose store it is in. Absent for an instruction file, which anyone may have changed.
 */
owner: string | null, 
/**
 * When it was saved or proposed. A suggestion has its own date.
 */
since: string | null, has_credential: boolean, 
/**
 * Set if what is suggested is a proposal, which no owner's queue holds.
 */
proposal: Proposed | null, 
/**
 * It is a conflict that can also be settled by keeping both sides.
 */
can_keep_both: boolean, 
/**
 * It was forgotten on another machine, and this one's history still holds it.
 */
asks_to_forget: boolean, known: boolean, 
/**
 * Rejected or removed before.
 */
came_back: boolean, later: boolean, 
/**
 * What happened to a note's index line, if the note itself is as it was. `same` means that it was reworded.
 */
line: Fate | null, 
/**
 * The commit that brought a change to an instruction file.
 */
commit: Commit | null, 
/**
 * The store that the person has chosen for a suggestion.
 */
to: Destination | null, id: Id, version: Id, kind: Kind, store: Id, store_name: Phrase, project: Id | null, 
/**
 * The project's name, or "Global".
 */
place: Phrase, title: string, 
/**
 * The description or else the start of the text. Never the text to edit.
 */
excerpt: string, archived: boolean, date: string | null, time: string | null, can: Array<Can>, details: Details, 
/**
 * Of a log entry.
 */
feedback: Feedback | null, };

/**
 * An `AGENTS.md` or `CLAUDE.md` that the agent loads beside its memory.
 */
export type InstructionFile = { 
/**
 * None for a file that is in no store, such as an imported `package.json`.
 */
item: Id | null, path: string, 
/**
 * What is loaded of it.
 */
text: string, size: Size, };

/**
 * What approving a proposal does to its item.
 */
export type Intent = "add" | "change" | "archive" | "delete";

/**
 * What happened to one item.
 */
export type ItemDiff = { 
/**
 * The item afterwards or, if it was removed, before.
 */
row: Row, 
/**
 * `same` here means that it was changed in place.
 */
fate: Fate, runs: Array<Run>, };

export type ItemOrder = "newest" | "oldest" | "most_used" | "used" | "not_seen_used";

/**
 * A part of an item that a person types. Each has the name of its place in [`Fields`].
 */
export type ItemPart = "text" | "description" | "title" | "hook" | "name" | "item_type";

export type ItemResult = { id: Id, 
/**
 * The item that it has become, if it has become one.
 */
now: Id | null, refusal: Refusal | null, };

export type ItemView = { row: Row, owner: string, path: string, line: number, text: string, 
/**
 * Safe to insert. A link has `data-item` (an id) or `data-url`, or the class `dead` or `outside`; none has `href`.
 * In an index, `<hr class="cut" data-reader>` marks where a reader stops loading.
 */
html: string, 
/**
 * Of an index.
 */
gauges: Array<Gauge>, skill_files: Array<SkillFile>, note: NoteView | null, };

export type Keep = "current" | "imported" | "both";

export type Kind = "note" | "fact" | "entity" | "document" | "skill" | "suggestion" | "todo" | "log" | "scratch" | "instructions" | "rule" | "index" | "index_text" | "relation";

export type Language = "en" | "zh-CN";

export type LastRound = { worked: string | null, 
/**
 * Why the latest round failed, if it did.
 */
failure: Phrase | null, 
/**
 * Of the latest that worked.
 */
report: SyncReport, };

/**
 * An entry, a line of an index or a whole store that the model is not given.
 */
export type LeftOut = { store: Id, store_name: Phrase, place: Phrase, item: Id | null, 
/**
 * Absent for a whole store.
 */
title: string | null, 
/**
 * Of an instruction file.
 */
path: string | null, reason: Omission, why: Phrase, };

export type LibraryPage = { page: Page<LibraryRow>, 
/**
 * How many rows each category has, of those that have any.
 */
categories: Array<[Category, number]>, 
/**
 * Those who keep something here, whichever is chosen.
 */
owners: Array<string>, };

export type LibraryQuery = { 
/**
 * Only what belongs to no project.
 */
global?: boolean, category?: Category, owner?: string, 
/**
 * By project and category, if left out.
 */
order?: ItemOrder, store?: Id, project?: Id, kind?: Kind, 
/**
 * The archive instead of what is live.
 */
archived?: boolean, 
/**
 * After each instruction file, its rules.
 */
rules?: boolean, 
/**
 * Nothing later than this day.
 */
until?: string, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

export type LibraryRow = { category: Category, 
/**
 * Absent for an instruction file, which several agents may read.
 */
owner: string | null, age: Age | null, usage: Usage, 
/**
 * Absent where it is not known, or has no meaning.
 */
loaded: Loaded | null, id: Id, version: Id, kind: Kind, store: Id, store_name: Phrase, project: Id | null, 
/**
 * The project's name, or "Global".
 */
place: Phrase, title: string, 
/**
 * The description or else the start of the text. Never the text to edit.
 */
excerpt: string, archived: boolean, date: string | null, time: string | null, can: Array<Can>, details: Details, 
/**
 * Of a log entry.
 */
feedback: Feedback | null, };

export type LikeFindings = { findings: Array<Id>, 
/**
 * How many have a safe fix.
 */
safe: number, 
/**
 * The title and message of the first few.
 */
first: Array<[Phrase, Phrase]>, };

/**
 * A line of an index, or an entry of a track.
 */
export type Line = { number: number, 
/**
 * With invisible characters spelled out.
 */
text: string, item: Id | null, };

/**
 * A note that a wikilink can reach.
 */
export type LinkName = { name: string, title: string, };

export type ListedPath = { id: Id, path: string, };

export type Loaded = { "how": "whole", agent: string, } | { "how": "line", agent: string, } | { "how": "on_demand", agent: string, } | { "how": "unlisted", agent: string, } | { "how": "left_out", agent: string, why: Phrase, };

export type Loss = { item: Id, title: string, what: Array<Phrase>, };

export type Manner = "turn" | "after_web" | "background";

export type Marked = { text: string, hit: boolean, };

/**
 * How an item was found.
 */
export type Match = "exact" | "partial" | "meaning";

export type Measure = { unit: Unit, used: number, cap: number, soft: number, state: GaugeState, };

export type MessageAddress = { transcript: Id, 
/**
 * From 0.
 */
message: number, };

export type ModelStage = "installing" | "indexing";

export type ModelState = "missing" | "ready" | "damaged";

export type ModelStatus = { state: ModelState, name: string, folder: string, 
/**
 * `MEMTEND_MODEL` names the folder.
 */
is_named: boolean, 
/**
 * Of the whole download.
 */
bytes: number, work: ModelWork | null, 
/**
 * Changes whenever the vectors do.
 */
version: Id | null, 
/**
 * What is wrong with the model, or why its vectors could not be made.
 */
trouble: Refusal | null, };

export type ModelWork = { stage: ModelStage, done: number, total: number, };

export type Move = { items: Array<Target>, to: Id, 
/**
 * Leave the items where they are as well.
 */
copy?: boolean, 
/**
 * The type for the notes that they become.
 */
note_type?: string, };

export type MoveForecast = { losses: Array<Loss>, 
/**
 * Absent in a preview, and when nothing changed.
 */
operation: Operation | null, 
/**
 * One for each item of the action, in its order.
 */
results: Array<ItemResult>, 
/**
 * What the guard would have refused, had this not been putting old text back.
 */
warnings: Array<Refusal>, 
/**
 * When each agent concerned will see the change.
 */
seen: Array<Phrase>, items: Array<ItemDiff>, 
/**
 * Changed items beyond those given.
 */
more: number, files: Array<FileDiff>, };

export type NamedEntity = { store: Id, name: string, 
/**
 * How many of its relations are wanted.
 */
relations?: number, };

export type NewHome = { name: string, folder: Id, elsewhere: boolean, };

export type NoteDetails = { description: string | null, note_type: string | null, scope: string | null, created: string | null, session: string | null, 
/**
 * The lines of its frontmatter that are none of the usual ones. The agent reads those too.
 */
other: Array<string>, };

export type NoteForm = { types: Array<string>, 
/**
 * The types whose notes must say why, and how to apply them.
 */
reasoned: Array<string>, };

export type NoteSource = { description: Array<Run>, note_type: Array<Run>, 
/**
 * Any further lines of its frontmatter.
 */
other: Array<Run>, text: Array<Run>, };

export type NoteView = { 
/**
 * Its file's name, without `.md`.
 */
name: string, 
/**
 * As its index line has them. Both are absent if it has none.
 */
title: string | null, hook: string | null, backlinks: Array<Row>, 
/**
 * Where an agent would not read it as it is shown.
 */
remarks: Array<Phrase>, };

export type ObservationAddition = { entityName: string, contents: Array<string>, };

export type ObservationDeletion = { entityName: string, observations: Array<string>, };

export type ObservationRow = { 
/**
 * The hash of its text.
 */
id: Id, text: string, 
/**
 * The text, as far as every reader keeps it.
 */
kept: Array<Run>, 
/**
 * The rest, which dsh-tool-memory would cut off.
 */
cut: Array<Run>, 
/**
 * dsh-tool-memory never shows it to the model.
 */
hidden: boolean, };

export type Omission = "other_branch" | "quoted_branch" | "summarised" | "past_cap" | "turned_off" | "unreadable" | "repeated" | "blocked" | "dsh_only" | "hidden" | "companion" | "untrusted" | "not_shared" | "no_room" | "on_demand" | "replaced" | "outside";

/**
 * A plan that was committed, or an outside change that was seen: a row of the history.
 */
export type Operation = { id: number, time: string, actor: Actor, summary: Phrase, 
/**
 * The title of the first item that it touched.
 */
sample: string, paths: Array<string>, stores: Array<Id>, weight: Weight, undoes: number | null, undone_by: number | null, };

export type OperationView = { operation: Operation, items: Array<ItemDiff>, 
/**
 * Changed items beyond those given.
 */
more: number, files: Array<FileDiff>, };

/**
 * A write that a transcript shows.
 */
export type Origin = { agent: string, time: string, 
/**
 * The agent's own id for the conversation.
 */
conversation: string, 
/**
 * The start of what the person had just said, with credentials masked.
 */
prompt: string | null, 
/**
 * The name of the project that the conversation was held in.
 */
project: string | null, manner: Manner, 
/**
 * Absent once the transcript has gone.
 */
turn: MessageAddress | null, };

/**
 * What an action came to, or in a preview would come to.
 */
export type Outcome = { 
/**
 * Absent in a preview, and when nothing changed.
 */
operation: Operation | null, 
/**
 * One for each item of the action, in its order.
 */
results: Array<ItemResult>, 
/**
 * What the guard would have refused, had this not been putting old text back.
 */
warnings: Array<Refusal>, 
/**
 * When each agent concerned will see the change.
 */
seen: Array<Phrase>, };

/**
 * What a reader does about an index that has no room left.
 */
export type Overflow = "refuses" | "cuts";

export type Overview = { 
/**
 * Fullest first.
 */
gauges: Array<GaugeRow>, waiting: Waiting, due_count: number, 
/**
 * The most pressing of the open todos that are due today or earlier.
 */
due: Array<Row>, };

/**
 * An agent that the person has, or a plugin that keeps memory for one.
 */
export type OwnAgent = { id: string, 
/**
 * As its stores name their owner.
 */
name: string, 
/**
 * The id of the agent whose model reads its memory: a plugin's host, or else its own.
 */
host: string, };

export type Page<T> = { total: number, offset: number, rows: Array<T>, 
/**
 * Where in the whole list the item of [`Span::find`] is.
 */
found: number | null, };

/**
 * Of index text or a relation.
 */
export type PartDetails = { 
/**
 * The note that an index line stands for, or the two ends of a relation. They need not exist.
 */
about: Array<Id>, 
/**
 * The ids of the headings that index text stands under, outermost first. Those that are only layout are left out.
 */
headings: Array<Id>, };

/**
 * A Fluent message with its arguments. The shell words it, in the person's language.
 */
export type Phrase = { key: string, args: { [key in string]: Arg }, };

export type Picture = { 
/**
 * It is the neighbourhood of its first node.
 */
focused: boolean, nodes: Array<PictureNode>, edges: Array<PictureEdge>, 
/**
 * How many entities the graph has.
 */
total: number, };

/**
 * Every relation from one node to another.
 */
export type PictureEdge = { 
/**
 * Places in `nodes`.
 */
from: number, to: number, types: Array<string>, };

export type PictureNode = { id: Id, name: string, 
/**
 * None for a name that only relations mention.
 */
entity_type: string | null, relations: number, 
/**
 * Its relations that lead out of the picture.
 */
more: number, };

export type PictureQuery = { 
/**
 * The entity whose neighbourhood is wanted. Without one, the best connected of those that pass the filter.
 */
focus?: string, 
/**
 * Names whose neighbours are wanted too. One that is given twice brings twice as many.
 */
expanded: Array<string>, store: Id, 
/**
 * Words that the name, type or observations must all hold.
 */
text?: string, entity_type?: string, order?: EntityOrder, };

/**
 * Keeps items out of every proposal, or lets them back in.
 */
export type Pinning = { items: Array<Id>, pinned: boolean, };

/**
 * Global, or one project, with the stores of every owner.
 */
export type Place = { project: Project | null, name: Phrase, stores: Array<StoreRow>, 
/**
 * How many live items about this project lie in stores that serve every project.
 */
shared: number, };

/**
 * Global, or a project, that has something to show.
 */
export type PlaceRow = { project: Id | null, name: Phrase, folder: string | null, 
/**
 * Its fullest.
 */
gauge: GaugeRow | null, 
/**
 * Global, and the projects that are short of room or were used last.
 */
in_sidebar: boolean, };

export type PlaceSummary = { 
/**
 * Those of the person's agents that are told anything here, the one that is told most first.
 */
told: Array<Told>, 
/**
 * Fullest first.
 */
gauges: Array<GaugeRow>, 
/**
 * The indexes of its notes, which a category lists only if they hold memory of their own.
 */
indexes: Array<Row>, };

export type Policy = { access: Access, 
/**
 * The one client that writes at once, while the others propose. A note store has to name one.
 */
writer: string | null, };

/**
 * What the page may set. It holds no path and no command, since the page shows hostile text.
 */
export type Preferences = { 
/**
 * None follows the system.
 */
language: Language | null, theme: Theme, 
/**
 * The window's zoom, in percent.
 */
zoom: number, 
/**
 * The id of an installed editor. None takes the first.
 */
editor: string | null, 
/**
 * Shortcuts of one key, which some people need to turn off.
 */
single_keys: boolean, notify_gauges: boolean, notify_arrivals: boolean, 
/**
 * Agents' transcripts are read, for origins, uses and search.
 */
conversations: boolean, 
/**
 * The person has been told so.
 */
conversations_announced: boolean, history_days: number, history_megabytes: number, 
/**
 * Gauges that the tray ignores.
 */
muted: Array<Id>, 
/**
 * Stores whose outside changes do not wait in the inbox.
 */
unreviewed: Array<Id>, 
/**
 * Stores in projects that the person lets agents be handed, by the ids of their real paths.
 */
trusted: Array<Id>, 
/**
 * What agents may do to a store over MCP, where that is not the usual.
 */
policies: { [key in Id]: Policy }, 
/**
 * The hook reminds the model to write its log at every so many prompts. Zero is never.
 */
remind_every: number, 
/**
 * The first launch has said what it found.
 */
welcomed: boolean, 
/**
 * The newest operation at the person's last visit to Activity.
 */
visited: number, };

export type ProfileSettings = { profile: string, 
/**
 * The file that a change goes into. Absent if none can be made.
 */
patch: string | null, version: Id, 
/**
 * Empty if the plugin is off.
 */
engramory: Array<Setting>, 
/**
 * Read-only. Empty if the plugin is off.
 */
evolve: Array<Setting>, 
/**
 * Why no change can be made, or when dsh sees one.
 */
remarks: Array<Phrase>, };

/**
 * Of indexing that takes long enough to be worth showing.
 */
export type Progress = { percent: number, conversations: number, };

/**
 * A folder that the person works in. It gathers the stores of every owner.
 */
export type Project = { id: Id, name: string, 
/**
 * Owners keep only a hash or a lossy key of this, so it is not always known.
 */
folder: string | null, };

export type ProjectDoubts = { project: Id, name: string, doubts: number, };

export type Promotion = { 
/**
 * The first gives the rule its words, and the others are its copies.
 */
items: Array<Target>, 
/**
 * If left out: the project that all the items belong to, or else everywhere.
 */
scope?: RuleScope, text?: string, heading?: string, 
/**
 * Leave the items in memory as well.
 */
keep?: boolean, 
/**
 * The person has seen that private or limited words would reach others, and wants that.
 */
widen?: boolean, allow_credential?: boolean, };

export type Proposed = { intent: Intent, client: string, reason: string | null, 
/**
 * `client` is another machine.
 */
by_sync?: boolean, 
/**
 * Sync asks whether a large deletion is to spread.
 */
is_wipe?: boolean, 
/**
 * The verdict and the evidence, if an audit proposes it.
 */
grounds?: AuditGrounds, };

/**
 * Where and when an item came from, as far as its file and the history say.
 */
export type Provenance = { written: string | null, 
/**
 * The agent's conversation.
 */
session: string | null, branch: string | null, 
/**
 * The operation that wrote it. Absent if it is older than the history, or was only brought here.
 */
first: Operation | null, 
/**
 * The latest other operation that touched it.
 */
last: Operation | null, };

/**
 * Important and urgent; important; urgent; neither.
 */
export type Quadrant = "q1" | "q2" | "q3" | "q4";

export type Reattachment = { project: Id, folder: Id, };

/**
 * An agent whose view can be shown.
 */
export type Recipient = { id: string, name: string, heeds_branch: boolean, };

/**
 * Why something was not done. Its message is `refusal-<code>`, with its fields as arguments.
 */
export type Refusal = { "code": "not_found", id: string, } | { "code": "changed" } | { "code": "conflict", path: string, wanted: string, current: string, } | { "code": "edit_conflict", conflict: EditConflict, } | { "code": "not_allowed", what: Can, } | { "code": "cannot_hold" } | { "code": "no_project" } | { "code": "no_store", name: string, } | { "code": "not_a_store", path: string, } | { "code": "empty" } | { "code": "delimiter" } | { "code": "injection", phrase: string, } | { "code": "credential", masked: string, } | { "code": "over_cap", path: string, reader: string, unit: Unit, used: number, cap: number, } | { "code": "invalid", why: Phrase, } | { "code": "exists", path: string, } | { "code": "outside_store", path: string, } | { "code": "too_large", path: string, limit: number, } | { "code": "not_utf8", path: string, } | { "code": "not_a_file", path: string, } | { "code": "remote", path: string, } | { "code": "offline", path: string, } | { "code": "busy", path: string, } | { "code": "disk_full", path: string, } | { "code": "read_only", path: string, } | { "code": "io", path: string, cause: string, } | { "code": "nothing_to_undo" } | { "code": "already_undone" } | { "code": "not_kept" } | { "code": "history", cause: string, } | { "code": "damaged_history" } | { "code": "newer_history", path: string, } | { "code": "no_editor" } | { "code": "launch", program: string, cause: string, } | { "code": "bad_request", cause: string, };

export type Relation = { from: string, to: string, relationType: string, };

export type RelationRow = { relation: Relation, outgoing: boolean, 
/**
 * The entity at its other end, with its type. None if it dangles.
 */
other: [Id, string] | null, 
/**
 * dsh-tool-memory would cut its type.
 */
cut: boolean, };

export type Repairable = { finding: Finding, fix: GraphAction, 
/**
 * What the fix does, for its button.
 */
label: Phrase, 
/**
 * False where the fix is a guess, which a person should see before it is made.
 */
sure: boolean, };

/**
 * A part that still has the old wording.
 */
export type Repeat = { part: ItemPart, saved: string, 
/**
 * With as much of the change as could be worked out, which may be none.
 */
proposed: string, 
/**
 * The proposal can be made without asking.
 */
sure: boolean, };

/**
 * Approves or keeps an arrival and archives what it replaces: all of it, or nothing.
 */
export type Replacement = { approval: Approval, outdated: Array<Target>, };

export type Results = { page: Page<Hit>, 
/**
 * Nothing matched as typed, so these are the results for this spelling.
 */
instead: string | null, 
/**
 * Why the model could not be used. The results are then by words alone.
 */
trouble: Refusal | null, };

export type Retarget = { items: Array<Id>, to: Id, };

export type Review = { row: InboxRow, path: string, 
/**
 * The text to edit. Everywhere else, credentials are masked.
 */
text: string, 
/**
 * The source text with invisible characters shown; for a changed item, as a diff by words.
 */
source: Array<Run>, 
/**
 * Of a note: the same, with its frontmatter set apart from its text.
 */
note?: NoteSource, 
/**
 * The index lines or relations that are kept or reverted along with it.
 */
parts: Array<ItemDiff>, 
/**
 * Where it would go.
 */
destination: Destination | null, 
/**
 * The exact change that approving would make.
 */
files: Array<FileDiff>, 
/**
 * "shop's facts: 14 → 15".
 */
sizes: Array<Phrase>, 
/**
 * Why approving would be refused.
 */
refusal: Refusal | null, warnings: Array<Phrase>, alike: Array<Alike>, 
/**
 * Of a conflict: what it says here, and on the other machine. A side that deleted it is absent.
 */
sides: [string | null, string | null] | null, 
/**
 * Every file of a skill, in full.
 */
skill_files: Array<SkillFile>, };

/**
 * What a store is for.
 *
 * Every store is recorded and searched. Whether it is reviewed ([`Role::is_curated`]), synced, or given to an agent is
 * each a `match` with no default, so a new role does not compile until all three are decided.
 */
export type Role = "about_you" | "global_facts" | "project_facts" | "notes" | "documents" | "injections" | "graph" | "project_log" | "daily_log" | "life_todos" | "work_todos" | "project_todos" | "daily_todos" | "todo_archive" | "suggestions" | "pending_skills" | "skills" | "instructions" | "prompts" | "canvas" | "generated" | "scratch" | "settings";

/**
 * An item as a list shows it.
 */
export type Row = { id: Id, version: Id, kind: Kind, store: Id, store_name: Phrase, project: Id | null, 
/**
 * The project's name, or "Global".
 */
place: Phrase, title: string, 
/**
 * The description or else the start of the text. Never the text to edit.
 */
excerpt: string, archived: boolean, date: string | null, time: string | null, can: Array<Can>, details: Details, 
/**
 * Of a log entry.
 */
feedback: Feedback | null, };

/**
 * What the dialog starts from.
 */
export type RuleDraft = { text: string, 
/**
 * The project that all the items belong to.
 */
project: Id | null, 
/**
 * Those of the items, by name.
 */
projects: Array<Project>, };

export type RulePreview = { scope: RuleScope, heading: string, 
/**
 * Those that the files have already.
 */
headings: Array<string>, 
/**
 * The agents that will load the rule.
 */
told: Array<string>, 
/**
 * What needs the person's consent.
 */
widenings: Array<Phrase>, remarks: Array<Phrase>, 
/**
 * What the rule stands in for: the chosen items that can be archived, and then their copies.
 */
replaced: Array<Row>, files: Array<FileDiff>, };

/**
 * Where a rule is to hold.
 */
export type RuleScope = { "to": "repo", project: Id, } | { "to": "everywhere" };

/**
 * A stretch of source text.
 */
export type Run = { fate: Fate, text: string, 
/**
 * `text` names a character that would not show, such as `U+200B`.
 */
invisible: boolean, };

/**
 * When an injection is put in the prompt.
 */
export type Schedule = { 
/**
 * How many more times. None means without end.
 */
times_left: number | null, 
/**
 * The turns from one time to the next.
 */
every: number, 
/**
 * The turns until the next time.
 */
countdown: number, };

export type Scratch = { store: Id, 
/**
 * Absent until something has been saved.
 */
item: Id | null, path: string, text: string, 
/**
 * In bytes of UTF-8.
 */
limit: number, present: boolean, 
/**
 * Why the file is not shown and cannot be saved.
 */
trouble: Phrase | null, };

export type SearchQuery = { 
/**
 * Words, in any order, and phrases in quotes. With none, the filters alone choose.
 */
text: string, project?: Id, owner?: string, 
/**
 * Only these stores.
 */
stores?: Array<Id>, kind?: Kind, 
/**
 * A note's or an entity's type.
 */
item_type?: string, 
/**
 * What is limited to this branch, or was written on it.
 */
branch?: string, since?: string, until?: string, 
/**
 * The archives too.
 */
archived?: boolean, 
/**
 * Only what holds every word as typed.
 */
exact?: boolean, 
/**
 * Whether to use the model, if there is one. Left out, it is waited for only if words find nothing.
 */
meaning?: boolean, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

/**
 * What one store gives.
 */
export type Section = { store: Id, owner: string, store_name: Phrase, place: Phrase, path: string, text: string, size: Size, };

export type SetPolicy = { store: Id, policy: Policy, };

export type Setting = { key: string, label: Phrase, 
/**
 * Null if it is not set and has no default.
 */
value: string | number | boolean | null, default: string | number | boolean | null, 
/**
 * dsh computes it when it starts, so `value` is only the default.
 */
unknown: boolean, };

/**
 * One of Engramory's settings, by the name that it has in the file.
 */
export type SettingKey = "maxLines" | "maxBytes" | "language" | "indexName" | "indexPath" | "injectIndex" | "companion" | "audience";

export type Setup = { agents: Array<FoundAgent>, added: Array<ListedPath>, hidden: Array<ListedPath>, polled: Array<string>, editors: Array<Editor>, home: string, data_folder: string, history_bytes: number, };

export type Severity = "issue" | "info";

export type ShownMessage = { number: number, speaker: Speaker, time: string, 
/**
 * Null if it was forgotten.
 */
text: string | null, };

/**
 * One side of a doubt, as it is shown.
 */
export type ShownSide = { row: Row, part: ItemPart, 
/**
 * All of the item is in doubt, and no one sentence.
 */
is_whole: boolean, 
/**
 * The sentence, in which `added` marks the words in doubt.
 */
runs: Array<Run>, 
/**
 * The item's text is more than this sentence.
 */
says_more: boolean, words: string, commit: GitCommit | null, renamed_to: string | null, 
/**
 * The day on which the item was first written, as far as that is known.
 */
written: string | null, 
/**
 * When the person last confirmed the item as it is now.
 */
confirmed: string | null, };

/**
 * Which side wins where an undo overlaps later work.
 */
export type Side = "wanted" | "current";

export type Size = { lines: number, bytes: number, characters: number, 
/**
 * An estimate: every model has its own tokenizer.
 */
tokens: number, };

export type SkillAction = { "action": "enable", items: Array<Target>, } | { "action": "disable", items: Array<Target>, } | { "action": "save", skill: Id, 
/**
 * `SKILL.md`, if left out.
 */
file?: Id, text: string, base?: string, allow_credential?: boolean, } | { "action": "remove_folder", store: Id, };

export type SkillDetails = { folder: string, description: string | null, pending: boolean, disabled: boolean, 
/**
 * Why an agent would skip it.
 */
flaw: Phrase | null, };

export type SkillFile = { name: string, source: Array<Run>, 
/**
 * Why it is not shown as text, or that it can be run.
 */
remark: Phrase | null, };

export type SkillFilter = "all" | "on" | "off" | "trouble";

export type SkillQuery = { text?: string, store?: Id, 
/**
 * The skills that an agent has there: the project's own, and the global ones.
 */
project?: Id, filter?: SkillFilter, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

export type SkillRow = { id: Id, version: Id, kind: Kind, store: Id, store_name: Phrase, project: Id | null, 
/**
 * The project's name, or "Global".
 */
place: Phrase, title: string, 
/**
 * The description or else the start of the text. Never the text to edit.
 */
excerpt: string, archived: boolean, date: string | null, time: string | null, can: Array<Can>, details: Details, 
/**
 * Of a log entry.
 */
feedback: Feedback | null, state: SkillState, 
/**
 * Why this or another agent would not load it as it is meant.
 */
warnings: Array<Phrase>, 
/**
 * Where it is not used although all is well with it.
 */
remarks: Array<Phrase>, shadowed_by: Id | null, };

/**
 * A folder that an agent loads skills from.
 */
export type SkillSource = { store: Id, owner: string, name: Phrase, place: Phrase, path: string, count: number, 
/**
 * It can be taken off its agent's list.
 */
custom: boolean, 
/**
 * A custom folder can be added beside it. True of one source for each agent and profile.
 */
takes_folders: boolean, };

/**
 * What its agent does with a skill.
 */
export type SkillState = "on" | "off" | "skipped" | "shadowed";

export type SkillView = { skill: Id, 
/**
 * The id and name of each, `SKILL.md` first.
 */
files: Array<[Id, string]>, 
/**
 * The one that the rest is about.
 */
file: Id, path: string, 
/**
 * Absent if it is not text.
 */
text: string | null, editable: boolean, 
/**
 * The text with its invisible characters shown.
 */
source: Array<Run>, 
/**
 * The instructions of `SKILL.md`, rendered.
 */
html: string | null, 
/**
 * Why it is not shown as text, or that it can be run.
 */
remark: Phrase | null, };

/**
 * Something that a backup, an import or a re-attachment does not carry.
 */
export type Skipped = { path: string, why: Phrase, };

export type Speaker = "person" | "agent";

/**
 * An item with each of its parts that an agent reads.
 */
export type Spot = { 
/**
 * The id that the query knows it by. A fact that an agent has changed since has another in its row.
 */
id: Id, row: Row, 
/**
 * How alike it is. Absent for a chosen item, and for one that only holds the words.
 */
percent: number | null, parts: Array<SpotPart>, };

export type SpotPart = { part: ItemPart, saved: string, 
/**
 * With the right words in place of the wrong ones.
 */
corrected: string, };

export type SpotQuery = { 
/**
 * The items that the person chose.
 */
items: Array<Id>, 
/**
 * Others that they have typed into, which stay whatever the words are.
 */
edited: Array<Id>, wrong: string, right: string, 
/**
 * How many other items to give. All, if null.
 */
limit: number | null, };

export type Spots = { spots: Array<Spot>, 
/**
 * How many items past the limit are alike or hold the words.
 */
more: number, };

export type Stage = "idle" | "reading" | "packing" | "unpacking" | "comparing" | "writing" | "undoing";

export type Standing = { stage: Stage, done: number, total: number, };

export type State = { preferences: Preferences, 
/**
 * The person's choice, or else the system's.
 */
language: Language, home: string, waiting: Waiting, due: number, 
/**
 * The ids of the agents that the person has. The window shows nothing of any other.
 */
agents: Array<string>, 
/**
 * Changes by others since the last visit to Activity, not counting routine ones.
 */
unseen: number, 
/**
 * The newest operation, for `preferences.visited`.
 */
latest: number, 
/**
 * The kinds of item that the person's agents keep. Screens for the others are tucked away.
 */
kinds: Array<Kind>, 
/**
 * What the whole window should say: that it is read-only, or that folders are polled.
 */
banners: Array<Phrase>, };

export type Status = "pending" | "doing" | "done" | "blocked" | "cancelled";

export type StorePolicy = { policy: Policy, 
/**
 * Only one client at a time may write there at once.
 */
needs_writer: boolean, store: Id, role: Role, name: Phrase, project: Id | null, place: Phrase, 
/**
 * Its items can be limited to some branches.
 */
takes_branches: boolean, 
/**
 * False if writing there would create the folder of an agent that the person does not have.
 */
present: boolean, };

export type StoreRow = { id: Id, owner: string, role: Role, kind: Kind, name: Phrase, path: string, items: number, archived: number, 
/**
 * It has a file on disk. Other stores are only places to put things.
 */
exists: boolean, present: boolean, hidden: boolean, 
/**
 * Whether agents may be handed it; absent where that needs no trust.
 */
trusted: boolean | null, read_only: Refusal | null, 
/**
 * Whether its outside changes wait in the inbox; absent where they never do.
 */
reviewed: boolean | null, };

/**
 * A project whose memory no agent will be given: its folder is gone or is not the real one, or nobody knows which it was.
 */
export type Stranded = { items: number, 
/**
 * Its folder is here with nothing in it but notes, as an import makes it.
 */
only_notes: boolean, id: Id, name: string, 
/**
 * Owners keep only a hash or a lossy key of this, so it is not always known.
 */
folder: string | null, };

export type SuggestionDetails = { 
/**
 * The sort of store that the agent meant it for, if Memtend knows that sort.
 */
target: Role | null, 
/**
 * The project that the agent was working in.
 */
project: Project | null, reason: string | null, hits: number, session: string | null, tags: Tags, };

export type SyncConflict = { 
/**
 * The file that lists it.
 */
path: string, 
/**
 * The file that the entry belongs in.
 */
file: string, reason: string, 
/**
 * Each is absent where that side has no such entry.
 */
base: string | null, ours: string | null, theirs: string | null, };

export type SyncExclusion = { folder: string, excluded: boolean, };

export type SyncPairing = { project: Id, name: string, };

/**
 * What a round did, or in a preview would do.
 */
export type SyncReport = { sent: number, received: number, 
/**
 * How many things wait in the inbox for sync's sake.
 */
waiting: number, 
/**
 * Whether it made a commit.
 */
pushed: boolean, operation: number | null, stores: Array<SyncedStore>, stays: Array<SyncStay>, unpaired: Array<UnpairedProject>, 
/**
 * The names of the projects on the remote that are not on this machine yet.
 */
absent_projects: Array<string>, 
/**
 * The remote's other folders that have no place here yet.
 */
absent_stores: Array<string>, 
/**
 * The remote has something that was hidden after it had left.
 */
has_hidden: boolean, warnings: Array<Phrase>, };

export type SyncSetup = { remote: string, 
/**
 * What the other machines call this one. Empty takes the system's name for it.
 */
machine: string, 
/**
 * Folders of the remote that are to be left alone. Absent keeps those that were chosen before.
 */
excluded: Array<string> | null, };

export type SyncStatus = { 
/**
 * None while sync is off.
 */
remote: string | null, machine: string, excluded: Array<string>, last: LastRound, 
/**
 * One line for the window and the tray: when it last worked, or why it does not.
 */
summary: Phrase | null, };

/**
 * Something that does not cross, and why.
 */
export type SyncStay = { path: string, why: Phrase, };

/**
 * A store that has memory on this machine or on the remote. Hidden ones are not named.
 */
export type SyncedStore = { 
/**
 * Its folder on the remote, by which it is excluded.
 */
folder: string, 
/**
 * The folder of its project, by which all of that is excluded.
 */
project_folder: string | null, name: Phrase, place: Phrase, excluded: boolean, 
/**
 * Why it does not sync now, if it is not excluded.
 */
hindrance: Phrase | null, 
/**
 * It ought to sync, and cannot until something is mended or answered.
 */
is_stuck: boolean, 
/**
 * How many of its items leave this machine, and how many arrive.
 */
sent: number, received: number, };

/**
 * The tags at the head of a fact or log entry.
 */
export type Tags = { 
/**
 * The branches that it applies to. None means all.
 */
branches: Array<string>, dsh_only: boolean, summary: string | null, 
/**
 * The branch that it was written on.
 */
git: string | null, 
/**
 * The project that a daily log entry is about.
 */
label: string | null, 
/**
 * The heading that it stands under.
 */
section?: string, 
/**
 * See [`Item::folder`].
 */
folder?: string, };

/**
 * An item to act on. With a `version`, the action is refused if the item has changed since.
 */
export type Target = { id: Id, version?: Id, };

export type Theme = "system" | "light" | "dark";

export type ThreeTexts = { item: Id, base: string, typed: string, current: string, };

/**
 * What a person tells of an event.
 */
export type Tidings = { item: Target, 
/**
 * How it went. This makes a `moment` of an `upcoming`.
 */
outcome?: string, 
/**
 * Its day, where that was wrong or not yet known.
 */
day?: string, };

export type Timeline = { 
/**
 * Their day has passed, and nobody has said how they went. Oldest first.
 */
past_due: Array<Event>, 
/**
 * Soonest first, then those with no day yet.
 */
upcoming: Array<Event>, 
/**
 * Newest first, those that were folded into the archive included.
 */
moments: Array<Event>, selves: Array<Event>, };

export type TodoDetails = { 
/**
 * The eight hex digits by which the agent knows it.
 */
todo_id: string | null, status: Status, quadrant: Quadrant | null, due: string | null, category: string | null, done_at: string | null, 
/**
 * The day whose list a daily todo is on.
 */
day: string | null, };

export type TodoQuery = { view?: TodoView, 
/**
 * All four lists, if left out.
 */
lists?: Array<Role>, 
/**
 * Leaves out the todos of other projects.
 */
project?: Id, status?: Status, 
/**
 * `q1` to `q4`, or an empty string for those with none.
 */
quadrant?: string, 
/**
 * Part of a category, in any case.
 */
category?: string, 
/**
 * Only what is due today or earlier.
 */
due?: boolean, 
/**
 * Todos that the person has just changed. They stay listed, though the filters above may no longer let them through.
 */
keep?: Array<Id>, 
/**
 * One quadrant of the board, named as in `quadrant`. Not even a kept todo is listed in another.
 */
cell?: string, offset?: number, 
/**
 * Everything, if left out.
 */
limit?: number, 
/**
 * An item whose position is wanted, so that a selection can follow it.
 */
find?: Id, };

export type TodoView = "smart" | "open" | "all" | "past" | "expired";

export type Todos = { page: Page<Row>, today: string, 
/**
 * Where a todo can be added.
 */
lists: Array<Destination>, categories: Array<string>, };

/**
 * What one agent is given at the start of every conversation.
 */
export type Told = { agent: Recipient, 
/**
 * An estimate, as are those of the parts.
 */
tokens: number, 
/**
 * The dearest first.
 */
parts: Array<ToldPart>, 
/**
 * How many entries and files do not fit.
 */
past_limit: number, };

/**
 * One file or store of all that an agent is told.
 */
export type ToldPart = { name: Phrase, 
/**
 * Absent for what lies in no store.
 */
place: Phrase | null, tokens: number, };

export type TrustStore = { store: Id, trusted: boolean, };

/**
 * One of several alike items, as it stands beside the one that would be kept.
 */
export type Twin = { row: Row, text: string, 
/**
 * Of the one that is kept: its text with what only the others say.
 */
combined: string | null, 
/**
 * Its text, in which `added` marks the words that the one beside it lacks.
 */
runs: Array<Run>, 
/**
 * Who would no longer be told this, were it archived.
 */
caution: Phrase | null, };

export type Typed = { item: Id, text: string, };

export type Unit = "lines" | "bytes" | "utf16_units" | "characters";

/**
 * A project here with no git remote. Its memory stays until it is paired by hand.
 */
export type UnpairedProject = { id: Id, name: string, };

/**
 * An item's uses, counted.
 */
export type Usage = { loaded: number, recalled: number, read: number, cited: number, last: string | null, 
/**
 * How many conversations on disk could have used it. With none, there is no evidence either way.
 */
conversations: number, };

/**
 * One change to an item. The action `bring_back`, with this operation and `diff.row.id`, restores what it replaced.
 */
export type Version = { operation: Operation, diff: ItemDiff, };

export type Waiting = { 
/**
 * The sum of the next three.
 */
total: number, suggestions: number, skills: number, saved: number, later: number, };

export type Week = { day: string, project: Id | null, };

/**
 * How much attention an operation deserves.
 */
export type Weight = "routine" | "ordinary" | "alarming";

/**
 * A folder that a project may have moved to.
 */
export type Whereabouts = { id: Id, folder: string, same_name: boolean, same_remote: boolean, };

export type Why = "suggested" | "conflict" | "added" | "changed" | "renamed" | "archived" | "deleted";
