"""Judge a common NDA statement with the models trained for it."""

import numpy as np

from clausewise.agents.verifying.common import Recognition, common_statements
from clausewise.agents.verifying.nda_features import NdaPassages, document_features, word_weight
from clausewise.agents.verifying.verdict import Judgement
from clausewise.agents.verifying.weights import Array, Weights, chances

_MOST_EVIDENCE = 3
_SIDE_BONUS = 3.0  # log-odds, for a passage whose cue is on the side of the verdict


def evidence_scores(passages: NdaPassages, model: Array) -> Array:
    """The log-odds, by its words alone, that each passage is evidence."""
    return np.array([model[buckets].sum() * word_weight(buckets) + model[-1] for buckets in passages.buckets])


def judge_common(recognised: Recognition, passages: NdaPassages, weights: Weights) -> Judgement:
    statement = recognised.statement
    index = list(common_statements()).index(statement.key)
    cues = passages.cues(statement)
    scores = evidence_scores(passages, weights.evidence[index])
    features = document_features(cues, scores)
    holds, fails, silent = chances(weights.common[index], features, features)
    odds = (fails, holds, silent) if recognised.denied else (holds, fails, silent)
    reading = f"Read as {'the denial of ' * recognised.denied}“{statement.text}”"
    if silent >= max(holds, fails):
        return Judgement(odds, (), reading)
    on_side = (cues[:, :2] if holds > fails else cues[:, 2:]) @ (1, 0.5)
    ranked = scores + _SIDE_BONUS * on_side
    best = np.argsort(-ranked, kind="stable")[:_MOST_EVIDENCE]
    evidence = tuple(passages.sentences[at] for at in best if at == best[0] or ranked[at] > 0)
    doubts = () if on_side.any() else ("The clause is on this subject, but does not say it in the usual words.",)
    return Judgement(
        odds, evidence, f"{reading} {statement.caveat}" if statement.caveat and holds > fails else reading, doubts
    )
