"""A statement's verdict: each of its claims judged by the model that suits it, then quoted with its context."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from clausewise.agents.verifying.cast import Cast
from clausewise.agents.verifying.claim import STATED, Claim, read_claims
from clausewise.agents.verifying.common import Recognition, expand, recognise
from clausewise.agents.verifying.comparison import Comparison
from clausewise.agents.verifying.entailment import Entailment
from clausewise.agents.verifying.general import judge_general
from clausewise.agents.verifying.nda import judge_common
from clausewise.agents.verifying.nda_features import NdaPassages, is_nda
from clausewise.agents.verifying.quoting import cautions, quote_evidence
from clausewise.agents.verifying.search import Search
from clausewise.agents.verifying.verdict import STATUSES, Chances, Judgement, Verdict
from clausewise.agents.verifying.weights import Weights, load_weights
from clausewise.document.geometry import Span
from clausewise.inference.catalogue import ENTAILMENT_MODEL
from clausewise.rules.parties import Party
from clausewise.rules.provisions import Survey

SURE = 0.75
_TRAINED_LANGUAGE = "en"
_BY_EXCEPTION = "An NDA often settles such a point in an exception or a definition, which may have been missed."
_SECOND_LOOKS = 3
_EITHER_WAY: Chances = (0.45, 0.05, 0.5)
_WORTH_AN_OPINION = 0.2  # coverage
_OPINION_CHARACTERS = 900
_PARAPHRASE = 0.8
_BINDS_TO_SECRECY = r"{not}[^.;]{0,80}(?:{disclose}|\buse\b)|(?:keep|hold|treat|maintain)[^.;]{0,80}confiden"


class Verifier:
    """One contract, read once, for any number of statements."""

    def __init__(
        self, survey: Survey, us: Party | None, entailment: Entailment | None, weights: Weights | None = None
    ) -> None:
        self._survey, self._document, self._entailment = survey, survey.document, entailment
        self._weights = weights
        self.cast = Cast(survey, us)

    def judge(self, statement: str, suggested: Sequence[Span] = (), *, general_only: bool = False) -> Verdict:
        weights = self._weights or load_weights()
        judgements = []
        for claim in read_claims(statement, self.cast):
            if not general_only and (recognised := self.recognise(claim)):
                judgements.append(judge_common(recognised, self._passages, weights))
                continue
            for each in self._for_each_party(claim):
                judgement = self._judge_any(each, suggested, weights)
                if not claim.figures and is_nda(self._document):
                    judgement = replace(judgement, doubts=(*judgement.doubts, _BY_EXCEPTION))
                judgements.append(judgement)
        whole = _together(judgements)
        unsure = ["This is a close call; read the contract before relying on it."] * (max(whole.chances) < SURE)
        doubts = (*cautions(self._document, statement, self.cast, whole), *whole.doubts, *unsure)
        failure = self._entailment and self._entailment.failure
        return Verdict(
            status=whole.status,
            probabilities={status: round(chance, 3) for status, chance in zip(STATUSES, whole.chances, strict=True)},
            reason=whole.reason,
            doubts=tuple(dict.fromkeys(doubts)),
            citations=quote_evidence(self._survey.graph, whole.evidence),
            notices=(f"Judged by rules alone, which miss more rewordings: {failure}.",) if failure else (),
        )

    def recognise(self, claim: Claim) -> Recognition | None:
        if self._document.language.code != _TRAINED_LANGUAGE or not self._passages.sentences:
            return None
        # Outside an NDA, "may make copies" is about confidential information only if it says so.
        on_secrecy = "confidential" in claim.keys or claim.actor == {self.cast.recipient}
        found = recognise(claim, self.cast, self._recipients) if self._passages.is_nda or on_secrecy else None
        return found if found and (found.exact or self._adds_nothing(claim, found)) else None

    def comparisons(self, claim: Claim, suggested: Sequence[Span] = ()) -> list[Comparison]:
        sentences = [sentence for span in suggested for sentence in self._document.sentences_in(span)]
        return self._search.comparisons(claim, self.cast, sentences)

    def opinion(self, claim: Claim, found: Sequence[Comparison]) -> Chances | None:
        readable = {claim.language.code, self._document.language.code} <= set(ENTAILMENT_MODEL.languages)
        if not (self._entailment and readable and found and found[0].coverage >= _WORTH_AN_OPINION):
            return None
        return self._entailment.opinion(found[0].reading.source[:_OPINION_CHARACTERS], _in_its_names(claim, {}))

    def _judge_any(self, claim: Claim, suggested: Sequence[Span], weights: Weights) -> Judgement:
        found = self.comparisons(claim, suggested)
        judgement = judge_general(claim, found, self.opinion(claim, found), weights)
        if judgement.status != "not_mentioned":
            return judgement
        # Before calling it absent, look for a clause that says it in words that the table does not know.
        offered = [other for other in found if any(other.sentence.span.overlaps(span) for span in suggested)]
        for other in (*found[:_SECOND_LOOKS], *offered[:_SECOND_LOOKS]):
            opinion = self.opinion(claim, [other]) if other.point == "agrees" else None
            if opinion and opinion[0] > _PARAPHRASE:
                doubts = (*judgement.doubts, "The clause quoted may say this in other words.")
                return Judgement(_EITHER_WAY, (other.sentence,), "", doubts)
        return judgement

    def _adds_nothing(self, claim: Claim, found: Recognition) -> bool:
        """Further words are harmless if the common statement entails the one that has them."""
        if found.denied or not self._entailment or claim.language.code not in ENTAILMENT_MODEL.languages:
            return False
        names = {self.cast.recipient: "the recipient", self.cast.discloser: "the discloser"}
        opinion = self._entailment.opinion(found.statement.text, _in_its_names(claim, names))
        return bool(opinion and opinion[0] > _PARAPHRASE)

    def _for_each_party(self, claim: Claim) -> Iterator[Claim]:
        """ "Either party may" holds only if each may, which two clauses can say between them."""
        if claim.actor == self.cast.everyone and len(self.cast.parties) == 2 and claim.force not in STATED:
            yield from (replace(claim, actor=frozenset({party})) for party in self.cast.parties)
        else:
            yield claim

    @cached_property
    def _search(self) -> Search:
        return Search(self._document)

    @cached_property
    def _passages(self) -> NdaPassages:
        return NdaPassages(self._document)

    @cached_property
    def _recipients(self) -> frozenset[Party]:
        """Whoever is defined as the recipient or, failing that, is bound to secrecy."""
        cast, passages = self.cast, self._passages
        if cast.recipient not in cast.open_roles:
            return frozenset({cast.recipient})
        bound = {cast.recipient}
        for sentence, text in zip(passages.sentences, passages.texts, strict=True):
            if expand(_BINDS_TO_SECRECY).search(text):
                bound.update(party for binding in self._survey.bindings(sentence) for party in binding.parties)
        return frozenset(bound - {cast.discloser})


def _in_its_names(claim: Claim, names: Mapping[Party, str]) -> str:
    """The statement with each party as `names` or, failing that, the contract calls it."""
    words, position = "", 0
    for _, mention in claim.mentions:
        if len(mention.parties) == 1:
            (party,) = mention.parties
            words += claim.words[position : mention.span.start] + names.get(party, party.label)
            position = mention.span.end
    return f"{words}{claim.words[position:]}."


def _together(judgements: Sequence[Judgement]) -> Judgement:
    """One contradicted part contradicts the whole, and the whole is supported only if each part is."""
    order = ("contradicted", "not_mentioned", "supported")
    ranked = sorted(judgements, key=lambda judgement: (order.index(judgement.status), judgement.chances[0]))
    deciding = ranked[0]
    partly = deciding.status != ranked[-1].status == "supported"
    return Judgement(
        deciding.chances,
        tuple(dict.fromkeys(sentence for judgement in ranked for sentence in judgement.evidence)),
        " ".join(filter(None, ("Only part of the statement is supported." * partly, deciding.reason))),
        tuple(doubt for judgement in ranked if judgement.status == deciding.status for doubt in judgement.doubts),
    )
