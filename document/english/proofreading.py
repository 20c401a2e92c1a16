"""What a proofreader of English contracts looks for."""

import re

from clausewise.document.forms.proofreading import ProofreadingForms
from clausewise.document.forms.values import BLANK

_WORD = r"[A-Z][A-Za-z]*(?:-[A-Za-z]+)*"


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Any of these makes a phrase the name of something that exists outside the contract, or of a part of the contract.
_NAMING = _words(
    """act acts code statute statutes convention treaty directive rule rules regulation court courts association
    commission administration department bureau ministry council chamber institute university college school
    inc corp corporation co ltd llc llp lp plc gmbh limited bank exchange journal office service's secretary
    president officer director directors manager counsel chairman treasurer attorney attention board vice chief
    states state united kingdom republic union commonwealth county city district province street avenue road
    suite drive federal national international american european america europe new internet web
    section sections article articles clause clauses paragraph paragraphs exhibit exhibits schedule schedules annex
    appendix attachment part form chapter title table page recital recitals preamble item no
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday eastern pacific central english dollar dollars
    one two three four five six seven eight nine ten twenty thirty fifty hundred thousand million percent god"""
)
# These explain themselves, and many drafters capitalise them from habit.
_PLAIN = _words("agreement party contract amendment addendum")
_ENDINGS = _words(
    """acceptance account activity advisor affiliate agency agent agreement amount application approval area asset
    assistance authority batch brand breach budget business buyer candidate cap capacity cause certificate change
    channel charge claim client closing collaborator commercialization commitment committee company compensation
    competitor component compound condition confidentiality consideration consultant consumer content contractor
    control copyright cost country credit criteria customer damage data database date day dealer default defect
    deliverable delivery deposit design development device discount dispute distributor document documentation domain
    effort employee enhancement entity equipment error event exclusivity expense facility failure feature fee field
    forecast franchise franchisee fund good goal group guarantee guideline hardware hour improvement income
    indemnitee indemnitor indication information infringement instruction interest invention inventory invoice ip
    item know-how law level liability license licence licensee licensor lien line link list location logo loss majeure
    manual manufacture manufacturer margin mark market material member method milestone minimum model month name
    network notice obligation offer offering operation option order owner package packaging page participant partner
    party patent payment percentage period permit person personnel phase plan platform point policy portal practice
    premise price principle procedure proceed process product profit program programme project promotion property
    proposal provider purchase purchaser purpose quantity quarter rate recipient record region registration release
    report representative request requirement reseller result revenue right royalty sale sample secret security
    seller server service share shipment site software solution specification sponsor standard statement stock store
    study subcontractor sublicense sublicensee subscriber subsidiary supplier supply support system target tax team
    technology term termination territory test threshold time tool trademark training transaction transfer trial unit
    update upgrade use user value vendor version volume warranty website work year"""
)


def _singular(word: str) -> str:
    word = word.lower()
    return re.sub(r"ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<=ss|ch|.x)es$|(?<!s)s$", "", word)


def _is_name(phrase: str) -> bool:
    shouted = phrase.isupper() and " " in phrase
    return shouted or _singular(phrase) in _PLAIN or not _NAMING.isdisjoint(phrase.lower().split())


def _is_term(phrase: str) -> bool:
    return _singular(phrase.rpartition(" ")[2]) in _ENDINGS


PROOFREADING = ProofreadingForms(
    term_like=re.compile(
        r"[ \n(](?:(?P<determiner>[Tt]he|[Aa]ny|[Aa]ll|[Ss]uch|[Ee]ach|[Aa]n?|its|their|your|our|\w++[’']s)"
        rf"|[a-z/]++,?|[^ \n,]++,) (?=(?P<term>{_WORD}(?: (?:of )?{_WORD}){{0,6}}+)(?![\w&]|\.\w))"
    ),
    is_name=_is_name,
    is_term=_is_term,
    informal_term=re.compile(r".* Agreement|Term|Phase|.*-by-.*|Force Majeure"),
    name_head=re.compile(r"(?:\b[Tt]his|[“\"][\w ]*|\b[A-Z]\w+ (?:for|on|of)|(?:Attention|Attn):.*) $"),
    joined_before=re.compile(r"\b[A-Z][\w-]+(?P<and> and )$"),
    joined_after=re.compile(r"(?: and |/)(?=[A-Z])"),
    name_tail=re.compile(
        r",? (?:Inc|LLC|Ltd|Corp|L\.?P)\b|[™®]|/[A-Z]|\(s\) of|,?[”\"]| (?:#|www|http|No\.)| (?:&|for) [A-Z]"
        r"| (?:and|of|on) (?:[A-Z][a-z]+ ){0,4}(?:Act|Code|Restated|Customs)\b"
    ),
    explanation=re.compile(
        r",? \(?(?:as )?(?:(?:such term is |that term is )?defined (?:in|by|under)"
        r"|(?:shall |will )?means?\b|dated\b"
        r"|(?:set (?:forth|out)|listed|described|specified|identified) (?:in|on) "
        r"(?:the attached )?(?:Exhibit|Schedule|Annex|Appendix)"
        r"|ha(?:s|ve) the meaning|includes\b|described in|(?:which )?shall be (?:the|calculated)"
        r"|of [a-z-]+ percent"
        r"|attached\b|(?:by and )?between\b"
        r"|(?<=\()(?:the |an? )?[“\"]|(?:shall|will) (?:be defined|consist of|commence|begin))"
    ),
    promise=re.compile(r",? \(?as (?:defined (?:below|herein|hereinafter|above)|hereinafter defined)"),
    label=re.compile(
        r"[A-Za-z.,]{2} \((?:the )?_s?\)|[\n\t]_s?(?::.|\t)|(?:\n|\. |\d |The "
        r"|A )_s? (?:(?:shall )?means?|is (?:a|the)) "
        r"|\.\d+ _s? [a-z]"
    ),
    defining_verb=re.compile(r"[,.]? ?[”\"]?:?\s?(?:shall |will )?(?:means?|ha(?:s|ve) the meaning)\b"),
    naming_bracket=re.compile(r"\((?:(?:each|collectively|together|hereinafter),? )?(?:the |an? )?[“\"]$"),
    borrows_terms=re.compile(
        r"(?i) (?:terms?|words|expressions)\b(?<! the term)[^.]{0,30}?\b(?:used|defined)\b"
        r"[^.]{0,160}\b(?:meanings?|defined|definitions?)\b[^.]{0,80}"
        r"\b(?:in|under|by) (?:the|that certain) (?!preamble|recital|section|text|body|singular|plural|context)"
        r"(?!agreement|exhibit|schedule|appendix|annex|glossary|definition)(?-i:[A-Z])"
    ),
    local_meaning=re.compile(
        r"(?i)(?:purposes? of|used in|in) this (?:sub)?(?:section|clause|article|paragraph|definition)|\binclude"
    ),
    blank=re.compile(
        rf"(?=[_\[{{【])(?:{BLANK}|\{{\{{?\w[^{{}}\n]{{1,40}}\}}\}}?|\[(?i:insert|enter|specify|name|date|address|amount|number"
        r"|tbd|tbc|to be (?:agreed|confirmed|determined|inserted|completed))\b(?! (?:removed|redacted|omitted))"
        r"[^\]\n]{0,60}\])"
    ),
    figure_blank=re.compile(
        r"(?:[$£€]|USD|EUR|GBP) ?_|_\)? ?(?:%|(?i:percent|dollars|(?:business |calendar )?(?:days|months|years))\b)"
    ),
    form_line=re.compile(
        r"(?i)(?:\b(?:by|name|title|its|dated?|signature|signed|witness|attest|initials?)|/s/)\W{0,3}$|initial+ed"
    ),
    specimen=re.compile(r"(?i)\bform\b|template|specimen|sample|example|certificate|pro forma"),
)
