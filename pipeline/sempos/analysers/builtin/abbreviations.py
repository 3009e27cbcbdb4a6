"""Lower-cased abbreviations whose period does not, by itself, end a sentence."""

ENGLISH_TITLES = frozenset(
    """mr mrs ms messrs dr drs prof rev hon gen sen rep gov lt col sgt capt cpl maj adm st mt ft
    vs cf e.g i.e approx vol pp figs eq""".split()
)
ENGLISH_WITH_PERIOD = ENGLISH_TITLES | frozenset(
    """jan feb apr aug sep sept oct nov dec tue tues thu thurs fri inc corp co ltd bros jr sr ph.d
    etc al ave blvd rd dept univ ext calif fla""".split()
)
CZECH_TITLES = frozenset(
    """např tzv tj tzn resp popř příp mj cca sv dr mudr judr phdr rndr paeddr mvdr ing mgr bc prof
    doc gen plk pplk mjr kpt por npor str odst písm č čl čj tel ul nám pí mr mrs st hl zn viz vč
    angl lat něm čes zák obr tab kap roč ev max""".split()
)
CZECH_ABBREVIATIONS = CZECH_TITLES | frozenset(
    """atd apod atp aj sb spol mil mld tis hod min stol kč zl inc corp co ltd jr ml csc ph př kr
    event""".split()
)
