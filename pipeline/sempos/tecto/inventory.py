"""The values that sempos, functor and the grammatemes can take."""

SEMPOS = tuple(
    """n.denot n.denot.neg n.pron.def.demon n.pron.def.pers n.pron.indef n.quant.def adj.denot
    adj.pron.def.demon adj.pron.indef adj.quant.def adj.quant.indef adj.quant.grad
    adv.denot.grad.nneg adv.denot.ngrad.nneg adv.denot.grad.neg adv.denot.ngrad.neg adv.pron.def
    adv.pron.indef v""".split()
)
COARSE_SEMPOS = ("n", "adj", "adv", "v")
ACTANTS = ("ACT", "PAT", "ADDR", "EFF", "ORIG")
"""A verb has at most one of each."""
COORDINATING_FUNCTORS = tuple("ADVS APPS CONFR CONJ CONTRA CSQ DISJ GRAD OPER REAS".split())
ATOMIC_FUNCTORS = tuple("ATT CM INTF MOD PARTL PREC RHEM".split())
"""Of particles and the like, which have no sempos."""
FUNCTORS = (
    *"""ACT PAT ADDR EFF ORIG ACMP AIM APP AUTH BEN CAUS CNCS COMPL COND CONTRD CPHR CPR CRIT
    DENOM DESCR DIFF DIR1 DIR2 DIR3 DPHR EXT FPHR HER ID INTT LOC MANN MAT MEANS NE PAR PRED
    REG RESL RESTR RSTR SM SUBS TFHL TFRWH THL THO TOWH TPAR TSIN TTILL TWHEN VOCAT""".split(),
    *COORDINATING_FUNCTORS,
    *ATOMIC_FUNCTORS,
)
GRAMMATEME_VALUES = {
    "negation": ("neg1",),
    "tense": ("ant", "sim", "post", "nil"),
    "verbmod": ("ind", "imp", "cdn"),
    "deontmod": ("deb", "hrt", "vol", "poss", "perm", "fac"),
    "number": ("sg", "pl"),
    "person": ("1", "2", "3"),
    "degcmp": ("comp", "sup"),
    "aspect": ("proc", "cpl"),
    "gender": ("anim", "inan", "fem", "neut"),
}
