"""The word lists of `english_rules.py`. Model-written."""

from sempos.languages.meanings import table

CONJUNCTIONS = table(
    "DISJ: or; ADVS: but yet whereas; CSQ: so; REAS: for; OPER: to / + x; CONTRA: versus vs. vs v."
)
PARTICLES = table(
    """RHEM: even only also just too merely solely either neither both mainly especially
    at_least as_well;
    PREC: however nevertheless nonetheless thus therefore moreover furthermore meanwhile
    besides hence so anyway otherwise indeed consequently additionally likewise;
    MOD: probably perhaps maybe possibly certainly apparently surely presumably likely;
    ATT: actually really fortunately unfortunately obviously frankly hopefully of_course
    virtually clearly simply basically honestly"""
)
"""Adverbs that are nodes without a sempos."""
ADVERBS = table(
    """TWHEN: now then once already still soon recently currently previously formerly today
    yesterday tomorrow later late early earlier ago when never ever yet finally eventually
    immediately before after afterwards lately initially originally ultimately sooner
    first;
    THO: again often always usually sometimes frequently rarely seldom twice daily annually
    typically regularly occasionally repeatedly generally;
    THL: long briefly temporarily forever permanently;
    LOC: here there where abroad overseas everywhere elsewhere somewhere anywhere nowhere
    nearby outside inside worldwide;
    DIR3: back away home up down forward out ahead;
    CAUS: why;
    EXT: very too so quite rather almost nearly about approximately roughly much far more
    most less least enough slightly highly fully completely partly largely entirely
    extremely relatively somewhat particularly substantially significantly considerably
    heavily around"""
)
ADJECTIVES = table(
    """TWHEN: recent latest current future previous former earlier later subsequent upcoming;
    THO: annual yearly quarterly monthly weekly daily hourly nightly frequent occasional;
    THL: brief temporary permanent lengthy"""
)
"""Attributes that keep the functor of their adverb."""
PREPOSITIONS = table(
    """LOC: in at on among under within near over above below behind between around outside
    inside beside along throughout beyond across;
    DIR1: from out_of off of;
    DIR2: through via past;
    DIR3: to into onto toward towards;
    ACMP: with without along_with together_with;
    BEN: for against on_behalf_of;
    MEANS: by;
    COMPL: as;
    CPR: than like unlike compare_with compare_to such_as;
    REG: about regard concern as_for as_to;
    CAUS: because_of due_to thanks_to;
    CNCS: despite;
    CRIT: accord_to according_to base_on;
    RESTR: include except besides exclude;
    SUBS: instead_of;
    TWHEN: after before ago upon follow prior_to;
    TPAR: during amid;
    TSIN: since;
    TTILL: until till"""
)
TIME_PREPOSITIONS = table(
    """THL: for over throughout; TSIN: since; TFRWH: from; TTILL: by until till to through;
    TPAR: during; THO: per; CPR: than compare_with"""
)
SUBORDINATORS = table(
    """COND: if unless provide as_long_as;
    CAUS: because since;
    CNCS: although though despite;
    TWHEN: when after before once as upon;
    TPAR: while;
    TTILL: until till;
    CONTRD: whereas;
    AIM: to in_order in_order_to so so_that for for_to;
    CPR: than like as_if as_though;
    MEANS: by through;
    ACMP: with without;
    LOC: where in;
    SUBS: instead_of rather_than;
    REG: about on whether"""
)
DATES = frozenset(
    """morning afternoon evening night noon midnight weekend today tonight yesterday tomorrow monday
    tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december jan. feb. aug. sept. oct. nov. dec. spring summer
    autumn winter""".split()
)
"""Nouns that say when, even as an attribute."""
TIME_NOUNS = DATES | frozenset(
    """year month week day hour minute second decade century time period quarter season moment date
    past future end beginning""".split()
)
CONTAINERS = frozenset(
    """group team number amount lot part percentage % percent majority half pair series set cup
    glass bottle piece bag box ton pound barrel dozen hundred thousand million billion
    couple variety range rest bit share portion""".split()
)
SAYING_VERBS = frozenset("say tell add write ask declare note state".split())
CHANGE_VERBS = frozenset(
    """rise fall increase decrease drop grow climb decline jump slip raise cut reduce lower change
    gain lose surge slide plunge boost ease advance soar shrink expand widen narrow double triple
    halve slash trim tumble dip sink plummet swell improve extend shorten""".split()
)
GIVING_VERBS = frozenset(
    """give sell offer send pay tell say show lend provide explain report speak talk forward mail
    email write describe mention announce recommend suggest propose promise present introduce
    reveal admit confess complain apologize apologise whisper teach read hand donate grant award
    assign distribute submit serve owe rent lease""".split()
)
DIRECTING_VERBS = frozenset(
    """tell ask urge allow permit enable force compel oblige order instruct require advise encourage
    persuade convince invite remind warn teach help forbid authorize assure inform""".split()
)
"""With a clause, their object is who is to act or know."""
NAMING_VERBS = frozenset("name call make elect appoint consider find keep".split())
GOVERNED_PREPOSITIONS = frozenset(
    """look_at look_for depend_on rely_on focus_on wait_for ask_for call_for pay_for search_for
    account_for apply_for deal_with agree_with agree_to agree_on comply_with believe_in invest_in
    result_in participate_in succeed_in engage_in lead_to refer_to belong_to listen_to respond_to
    contribute_to relate_to suffer_from benefit_from consist_of think_of think_about talk_about
    speak_about know_about worry_about care_about hear_about comment_on insist_on base_on
    interest_in demand_for need_for effect_on impact_on access_to""".replace("_", "+").split()
)
"""Words with the preposition that marks their patient."""
AGENT_NOUNS = frozenset(
    """maker producer manufacturer builder developer designer supplier provider operator owner
    holder manager director buyer seller dealer trader retailer distributor importer exporter driver
    player reader writer publisher user lover collector grower cleaner""".split()
)
"""The noun before them is what they make, run or use."""
MOVING_VERBS = frozenset("rise fall drop climb jump decline slip grow".split())
"""An amount as their object says by how much."""
COMPANY = frozenset(
    """friend family wife husband child son daughter mother father sister brother colleague team
    people
    man woman partner company customer other government group help exception""".split()
)
"""After *with*, these are no instrument."""
TOOL_VERBS = frozenset(
    """cut open clean wipe hit write pay fix wash cover fill attach secure tighten eat stir paint
    measure lock unlock kill stab shoot draw dry rinse sign treat remove break slice tie""".split()
)
