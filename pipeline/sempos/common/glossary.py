"""A plain phrase for each name that the report and `explain` show."""

from __future__ import annotations


def _entries(text: str) -> dict[str, str]:
    pairs = (entry.split(":", 1) for entry in text.split(";"))
    return {name.strip(): " ".join(meaning.split()) for name, meaning in pairs}


KINDS = _entries(
    """ negation: a negation lost or added; antonym: the opposite word;
    number: another number; unit: another unit or currency; date: another date or time;
    name: another person, place or organisation; roles: who does what to whom is reversed;
    tense: past, present and future mixed up; modality: must, may and the like mixed up;
    pronoun: another person; quantifier: all, some and the like mixed up;
    omission: something left out; addition: something made up;
    untranslated: words left in the source's language; wrong-word: a word that does not fit;
    markup: a tag or placeholder lost or changed; grammar: a wrong form or word order;
    spelling: a word that is not in the dictionary; register: familiar and polite address mixed up;
    term: not the glossary's term; consistency: unlike the rest of its file;
    empty: no output; wrong-language: the line is in another language;
    chatter: a preamble, a note or a refusal; truncated: the line is cut off;
    repetition: the output repeats itself; misaligned: it translates something else"""
)
TERMS = _entries(
    """missing letters: the reference's letter sequences that are not there;
    added letters: letter sequences that the reference lacks; brevity: shorter than the reference;
    syntax: grammatical relations that the reference lacks;
    inflection: word forms and function words that differ; punctuation: marks that differ;
    fluency: less usual word order than the reference's; agreement: words that do not agree;
    missing content: the reference's content words with no partner;
    added content: content words with no partner in the reference;
    gist: the distance between the two lines' overall meanings;
    parents: words that depend on another word; functors: words in another role;
    order: content words in another order; missing verbs: fewer verbs than the reference;
    missing names: names with no partner; negation: a negation lost or added;
    numbers: numbers that differ; names: names that differ; roles: actor and object changed places;
    modality: must, may and the like differ; padding: much longer than the reference;
    blank: no output, or no reference; wording: words that a neural network doubts;
    overlap: letters, words, structure and length that differ;
    errors: the penalty for likely errors"""
)
CLASSES = _entries(
    """n: noun; adj: adjective; adv: adverb; v: verb; all: any content word; n.denot: noun;
    n.denot.neg: noun made from a verb or an adjective; n.pron.def.demon: this or that, as a noun;
    n.pron.def.pers: personal pronoun; n.pron.indef: who, something and the like;
    n.quant.def: number, as a noun; adj.denot: adjective; adj.pron.def.demon: this, such;
    adj.pron.indef: which, some, every; adj.quant.def: number; adj.quant.indef: how many, several;
    adj.quant.grad: many, few; adv.denot.grad.nneg: gradable adverb; adv.denot.ngrad.nneg: adverb;
    adv.denot.grad.neg: gradable adverb that can be negated;
    adv.denot.ngrad.neg: adverb that can be negated; adv.pron.def: here, then, so;
    adv.pron.indef: where, when, never"""
)
FUNCTORS = _entries(
    """ACT: actor; PAT: patient, the thing affected; ADDR: addressee; EFF: result; ORIG: origin;
    ACMP: with whom or what; AIM: purpose; APP: owner; AUTH: author; BEN: for whom; CAUS: cause;
    CNCS: despite what; COMPL: as what; COND: condition; CONTRD: whereas;
    CPHR: noun of a compound verb;
    CPR: comparison; CRIT: according to what; DENOM: head of a verbless phrase; DESCR: description;
    DIFF: by how much; DIR1: from where; DIR2: which way; DIR3: to where; DPHR: part of an idiom;
    EXT: extent; FPHR: foreign word; HER: after whom; ID: title or label; INTT: intention;
    LOC: where; MANN: how; MAT: content of a container; MEANS: by what means; NE: part of a name;
    PAR: aside; PRED: main verb; REG: with regard to what; RESL: with what result;
    RESTR: exception; RSTR: attribute; SM: sentence modifier; SUBS: instead of what;
    TFHL: for how long; TFRWH: from when; THL: how long; THO: how often; TOWH: to when;
    TPAR: during what; TSIN: since when; TTILL: until when; TWHEN: when; VOCAT: the one addressed;
    ADVS: but; APPS: apposition; CONFR: confrontation; CONJ: and; CONTRA: versus; CSQ: and so;
    DISJ: or; GRAD: and even; OPER: range or arithmetic; REAS: for; ATT: the speaker's attitude;
    CM: part of a conjunction; INTF: intensifier; MOD: probability; PARTL: interjection;
    PREC: link to what went before; RHEM: not, only, even"""
)
LEMMAS = _entries(
    """#PersPron: a personal pronoun, often one that is only implied;
    #Gen: people or things in general, not named; #Cor: the one that the verb above speaks of;
    #Neg: not; #Comma: a comma that joins; #Dash: a dash that joins; #Colon: a colon that joins;
    #Bracket: a bracket that joins; #Slash: a slash that joins; #Percnt: per cent;
    #Amp: an ampersand; #EmpVerb: a verb that was left out; #EmpNoun: a noun that was left out"""
)
METRICS = _entries(
    """sempos: content words shared with the reference, by part of speech;
    functor: content words shared, by their role; void: content words shared;
    sempos-tuned: weighted overlap of letters, words and structure;
    sempos-deep: meaning and wording, by a neural network and the sentences' structure;
    bleu: word sequences shared;
    chrf: letter sequences shared; chrf++: letter and word sequences shared;
    ter: edits needed, so lower is better; per: words wrong, so lower is better;
    nist: informative word sequences shared; gtm: words shared"""
)
